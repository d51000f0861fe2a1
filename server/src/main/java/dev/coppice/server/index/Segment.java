package dev.coppice.server.index;

import dev.coppice.worker.facts.Mentions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The files of 256 consecutive ids, with a table from declaration keys to them. Snapshots share the
 * segments that did not change, so a save renews one small table and not one for the workspace.
 */
public final class Segment {
  static final int BITS = 8;
  static final int SIZE = 1 << BITS;
  static final int SLOT = SIZE - 1;
  private static final int MANY_KEYS = 16_384;
  private static final char[] NO_MENTIONS = new char[1];

  /** Filled by one editor, and never changed once its snapshot is built. */
  final @Nullable SourceFile[] files;

  /**
   * Which files may have a key.
   *
   * @param entries open-addressed; an entry is a key's low byte, then a file's slot
   * @param large the files that have too many keys to be entered, and are each asked
   */
  private record KeyTable(char[] entries, List<SourceFile> large) {}

  /** Built on first use. */
  private volatile @Nullable KeyTable table;

  /**
   * Each file's table of mentions, kept here to save three cache misses a file. Built on first use.
   */
  private volatile char @Nullable [][] mentions;

  private final Memo memo = new Memo();

  Segment(@Nullable SourceFile[] files) {
    this.files = files;
  }

  public List<SourceFile> files() {
    List<SourceFile> present = new ArrayList<>(SIZE);
    for (SourceFile file : files) {
      if (file != null) {
        present.add(file);
      }
    }
    return present;
  }

  /** Holds what is derived from these files alone. */
  public Memo memo() {
    return memo;
  }

  void collect(int key, List<SourceFile> found) {
    KeyTable known = table;
    if (known == null) {
      known = build();
      table = known;
    }
    char[] entries = known.entries;
    int first = found.size();
    for (int at = home(key, entries); entries[at] != 0; at = after(at, entries)) {
      SourceFile file = (entries[at] & ~SLOT) == tag(key) ? files[entries[at] & SLOT] : null;
      if (file != null
          && !found.subList(first, found.size()).contains(file)
          && file.summary().hasKey(key)) {
        found.add(file);
      }
    }
    for (int i = 0; i < known.large.size(); i++) {
      if (known.large.get(i).summary().hasKey(key)) {
        found.add(known.large.get(i));
      }
    }
  }

  void collectMentions(int nameHash, List<SourceFile> found) {
    char[][] tables = mentions;
    if (tables == null) {
      tables = new char[SIZE][];
      for (int slot = 0; slot < SIZE; slot++) {
        SourceFile file = files[slot];
        tables[slot] = file == null ? NO_MENTIONS : file.summary().mentions().slots();
      }
      mentions = tables;
    }
    // In a loop without branches, the processor waits for many cache misses at once.
    char[] firsts = new char[SIZE];
    for (int slot = 0; slot < SIZE; slot++) {
      firsts[slot] = Mentions.firstTried(tables[slot], nameHash);
    }
    for (int slot = 0; slot < SIZE; slot++) {
      SourceFile file =
          firsts[slot] != 0 && Mentions.mayHold(tables[slot], nameHash) ? files[slot] : null;
      if (file != null) {
        found.add(file);
      }
    }
  }

  private KeyTable build() {
    int[][] entered = new int[SIZE][0];
    List<SourceFile> large = new ArrayList<>();
    int count = 0;
    for (int slot = 0; slot < SIZE; slot++) {
      SourceFile file = files[slot];
      if (file != null && file.summary().keys().length < MANY_KEYS) {
        entered[slot] = file.summary().keys();
        count += entered[slot].length;
      } else if (file != null) {
        large.add(file);
      }
    }
    char[] entries = new char[count * 3 / 2 + 1];
    for (int slot = 0; slot < SIZE; slot++) {
      for (int key : entered[slot]) {
        int entry = tag(key) | slot;
        int at = home(key, entries);
        while (entries[at] != 0 && entries[at] != entry) {
          at = after(at, entries);
        }
        entries[at] = (char) entry;
      }
    }
    return new KeyTable(entries, large);
  }

  private static int tag(int key) {
    return Math.max(key & 0xff, 1) << BITS;
  }

  private static int home(int key, char[] entries) {
    return (int) (((key & 0xffffffffL) * entries.length) >>> 32);
  }

  private static int after(int at, char[] entries) {
    return at + 1 == entries.length ? 0 : at + 1;
  }
}

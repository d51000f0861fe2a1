package dev.coppice.server.bind.rename;

import com.google.common.collect.MapMaker;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.workspace.Stamp;
import dev.coppice.worker.facts.Mentions;
import dev.coppice.worker.text.Bytes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ConcurrentMap;

/**
 * Tells which files may hold a word anywhere, in strings and templates too, which facts do not. A
 * file is read when a rename first asks, and its filter is kept as long as that version of it is.
 */
public final class WordIndex {
  /** The one operator that counts as a word, since it makes names. */
  public static final String PASTE = "##";

  private record Stamped(long identity, Mentions words) {}

  private static final ConcurrentMap<SourceFile, Mentions> SOURCES =
      new MapMaker().weakKeys().makeMap();
  private static final ConcurrentMap<Path, Stamped> OTHERS = new MapMaker().weakKeys().makeMap();

  private WordIndex() {}

  /** Those of some indexed files that may hold a name, by path. */
  public static List<SourceFile> holding(
      Binder binder, List<SourceFile> files, String name, boolean ignoreCase) {
    List<SourceFile> unread = new ArrayList<>();
    List<SourceFile> found = new ArrayList<>();
    int hash = hashOf(name, ignoreCase);
    for (SourceFile file : files) {
      Mentions words = SOURCES.get(file);
      if (words == null) {
        unread.add(file);
      } else if (words.mayHold(hash)) {
        found.add(file);
      }
    }
    found.addAll(
        unread.parallelStream().filter(file -> readHolds(binder, file, hash, ignoreCase)).toList());
    found.sort(Snapshot.BY_PATH);
    return found;
  }

  /** Whether a file that is not indexed may hold a name. */
  public static boolean holds(Snapshot snapshot, Path file, String name) {
    try {
      Stamp stamp = Stamp.of(file);
      Stamped known = OTHERS.get(file);
      if (known == null || !stamp.vouchesFor(known.identity)) {
        String text = stamp.type() == Stamp.Type.FILE ? snapshot.sources().text(file) : null;
        known = new Stamped(stamp.identity(), wordsOf(text == null ? "" : text, false));
        OTHERS.put(file, known);
      }
      return known.words.mayHold(hashOf(name, false));
    } catch (IOException e) {
      return false; // It is gone.
    }
  }

  private static boolean readHolds(Binder binder, SourceFile file, int hash, boolean ignoreCase) {
    binder.budget().check();
    String text = binder.snapshot().sources().text(file.path());
    if (text == null) {
      return true;
    }
    Mentions words = wordsOf(text, ignoreCase);
    SOURCES.put(file, words);
    return words.mayHold(hash);
  }

  private static Mentions wordsOf(String text, boolean ignoreCase) {
    int[] hashes = new int[256];
    int[] slots = new int[1024];
    int count = 0;
    for (int at = 0; at < text.length(); at++) {
      int hash = 0;
      for (; at < text.length() && isPart(text.charAt(at)); at++) {
        hash = add(hash, text.charAt(at), ignoreCase);
      }
      if (hash != 0 && enter(slots, spread(hash))) {
        hashes[count++] = spread(hash);
        if (count == hashes.length) {
          hashes = Arrays.copyOf(hashes, count * 2);
          slots = new int[count * 8];
          for (int i = 0; i < count; i++) {
            enter(slots, hashes[i]);
          }
        }
      }
    }
    if (text.contains(PASTE)) {
      hashes[count++] = hashOf(PASTE, ignoreCase);
    }
    return Mentions.of(hashes, count);
  }

  private static boolean enter(int[] slots, int hash) {
    int slot = hash & (slots.length - 1);
    while (slots[slot] != 0 && slots[slot] != hash) {
      slot = (slot + 1) & (slots.length - 1);
    }
    boolean isNew = slots[slot] == 0;
    slots[slot] = hash;
    return isNew;
  }

  /** The hash of a name's longest word, as a name may have a sigil or a hyphen. */
  private static int hashOf(String name, boolean ignoreCase) {
    int longest = 0;
    int best = 0;
    for (int at = 0; at < name.length(); at++) {
      int start = at;
      int hash = 0;
      for (; at < name.length() && isPart(name.charAt(at)); at++) {
        hash = add(hash, name.charAt(at), ignoreCase);
      }
      best = at - start > longest ? hash : best;
      longest = Math.max(longest, at - start);
    }
    return spread(best);
  }

  private static boolean isPart(char each) {
    return each < 0x80 ? Bytes.isWordByte(each) : SourceText.isWordPart(each);
  }

  private static int add(int hash, char each, boolean ignoreCase) {
    return hash * 131 + (ignoreCase ? each | 0x20 : each);
  }

  private static int spread(int hash) {
    int mixed = hash * 0x9e3779b9;
    return mixed ^ (mixed >>> 16);
  }
}

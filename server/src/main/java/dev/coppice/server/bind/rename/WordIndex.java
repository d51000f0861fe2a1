package dev.coppice.server.bind.rename;

import com.google.common.collect.MapMaker;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.workspace.Stamp;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Mentions;
import dev.coppice.worker.text.Bytes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/**
 * Tells which files may hold a word anywhere, in strings and templates too, which facts do not. A
 * file is read when a rename first asks, and its filter is kept as long as that version of it is.
 */
public final class WordIndex {
  /** The one operator that counts as a word, since it makes names. */
  public static final String PASTE = "##";

  /** Its words are null if it cannot be read. */
  private record Filter(SourceFile file, @Nullable Mentions words) {}

  private static final class Known {
    final Map<Language, List<Filter>> filters = new ConcurrentHashMap<>();
  }

  private record Stamped(long identity, Mentions words) {}

  private static final ConcurrentMap<SourceFile, Mentions> SOURCES =
      new MapMaker().weakKeys().makeMap();
  private static final ConcurrentMap<Path, Stamped> OTHERS = new MapMaker().weakKeys().makeMap();

  private WordIndex() {}

  /** The files of a language and its kin that may hold a name, in no order. */
  public static List<SourceFile> holding(
      Binder binder, Language language, String name, boolean ignoreCase) {
    Map<Language, List<Filter>> known =
        binder.snapshot().memo().get(Known.class, Known::new).filters;
    List<Filter> filters = known.get(language);
    if (filters == null) {
      filters =
          binder.snapshot().files().parallelStream()
              .filter(file -> language.isKin(file.language()))
              .map(file -> new Filter(file, wordsOf(binder, file, ignoreCase)))
              .toList();
      known.put(language, filters);
    }
    int hash = hashOf(name, ignoreCase);
    int mention = Keys.hash(name);
    List<SourceFile> found = new ArrayList<>();
    for (Filter each : filters) {
      // A reference may be spelt in another way, as a tag with hyphens is.
      if (each.words == null
          || each.words.mayHold(hash)
          || each.file.summary().mentions().mayHold(mention)) {
        found.add(each.file);
      }
    }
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

  private static @Nullable Mentions wordsOf(Binder binder, SourceFile file, boolean ignoreCase) {
    Mentions words = SOURCES.get(file);
    if (words == null) {
      binder.budget().check();
      String text = binder.snapshot().sources().text(file.path());
      if (text != null) {
        words = wordsOf(text, ignoreCase);
        SOURCES.put(file, words);
      }
    }
    return words;
  }

  private static Mentions wordsOf(String text, boolean ignoreCase) {
    int[] hashes = new int[256];
    int[] slots = new int[1024];
    int count = 0;
    char[] chars = text.toCharArray();
    for (int at = 0; at < chars.length; at++) {
      int hash = 0;
      for (; at < chars.length && isPart(chars[at]); at++) {
        hash = add(hash, chars[at], ignoreCase);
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

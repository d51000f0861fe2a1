package dev.coppice.server.language.php;

import com.google.common.base.Strings;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import dev.coppice.server.index.Disk;
import dev.coppice.server.resolve.PathProbe;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which files may declare a name, from a look at the text of PHP files. They are never run, and
 * only a parse says whether a file does declare it. Names are in lower case. Immutable once made.
 */
final class NameMap {
  /** A line of a generated map, such as {@code 'A\\B' => $vendorDir . '/a/B.php'}. */
  private static final Pattern ENTRY =
      Pattern.compile("'([^'\n]++)' => (?:\\$vendorDir \\. '/|')([^'\n]++)'");

  private static final Pattern DECLARATION =
      Pattern.compile(
          "\\b(?:function\\s++&?|(?:class|interface|trait|enum|const)\\s++|define\\(\\s*+['\"])(\\w++)");

  private static final Pattern INCLUDE =
      Pattern.compile(
          "\\b(?:require|include)(?:_once)?[\\s(]*+__DIR__\\s*+\\.\\s*+['\"]/([^'\"\n]++)");

  private final SetMultimap<String, Path> files = LinkedHashMultimap.create();
  private final Set<String> spellings = new TreeSet<>();

  private NameMap() {}

  /** Reads a generated map of full names to paths below a folder. */
  static NameMap ofTable(Disk disk, Path table, Path folder) {
    NameMap map = new NameMap();
    for (Matcher entry = ENTRY.matcher(Strings.nullToEmpty(disk.consult(table))); entry.find(); ) {
      map.add(entry.group(1).replace("\\\\", "\\"), PathProbe.join(folder, entry.group(2)));
    }
    return map;
  }

  /** Finds the simple names in some files, and in the readable ones that they include. */
  static NameMap ofSources(Disk disk, List<Path> sources, Predicate<Path> readable) {
    NameMap map = new NameMap();
    Set<Path> seen = new HashSet<>();
    for (Deque<Path> open = new ArrayDeque<>(sources); !open.isEmpty(); ) {
      Path file = disk.real(open.remove());
      if (file == null || !seen.add(file) || !readable.test(file)) {
        continue;
      }
      String text = Strings.nullToEmpty(disk.consult(file));
      for (Matcher declaration = DECLARATION.matcher(text); declaration.find(); ) {
        map.add(declaration.group(1), file);
      }
      for (Matcher include = INCLUDE.matcher(text); include.find(); ) {
        Path included = PathProbe.join(file, "../" + include.group(1));
        if (included != null) {
          open.add(included);
        }
      }
    }
    return map;
  }

  List<Path> files(String name) {
    return List.copyOf(files.get(name.toLowerCase(Locale.ROOT)));
  }

  /** The next parts of the names that start with a namespace, as they are spelt. */
  Stream<String> namesIn(String namespace) {
    return spellings.stream()
        .filter(name -> name.startsWith(namespace))
        .map(
            name ->
                name.substring(
                    namespace.length(), (name + "\\").indexOf('\\', namespace.length())));
  }

  private void add(String name, @Nullable Path file) {
    if (file != null) {
      files.put(name.toLowerCase(Locale.ROOT), file);
      spellings.add(name);
    }
  }
}

package dev.coppice.server.language.jvm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells which Kotlin files to parse for a name, since a file's path gives neither its package nor
 * what it declares. It only skims the text, and errs towards more files.
 *
 * @param <F> what a file is known by
 */
final class KotlinSources<F> {
  private static final Pattern PACKAGE =
      Pattern.compile("^[ \\t]*+package[ \\t]++([^\\s;/]++)", Pattern.MULTILINE);
  private static final Set<String> TYPE_WORDS = Set.of("class", "interface", "object", "typealias");
  private static final Set<String> VALUE_WORDS = Set.of("fun", "val", "var");

  private record Skimmed<F>(F file, Set<String> types, Set<String> values) {}

  private final Map<String, List<Skimmed<F>>> packages = new HashMap<>();

  /** The package that a Java or Kotlin text declares, as a folder. */
  static String packageOf(String text) {
    Matcher declared = PACKAGE.matcher(text);
    return declared.find() ? declared.group(1).replace("`", "").replace('.', '/') : "";
  }

  void add(F file, String text) {
    Skimmed<F> skimmed = new Skimmed<>(file, new HashSet<>(), new HashSet<>());
    text.lines()
        .map(String::strip)
        .filter(line -> !line.startsWith("*") && !line.startsWith("//"))
        .forEach(line -> skim(line, skimmed));
    packages.computeIfAbsent(packageOf(text), unused -> new ArrayList<>()).add(skimmed);
  }

  /** The files of a package; with a name, only those that may declare it. */
  List<F> files(String folder, @Nullable String name) {
    return in(folder).stream()
        .filter(each -> name == null || each.types.contains(name) || each.values.contains(name))
        .map(Skimmed::file)
        .toList();
  }

  List<F> filesWithType(String folder, String name) {
    return in(folder).stream()
        .filter(each -> each.types.contains(name))
        .map(Skimmed::file)
        .toList();
  }

  /** Member types are among them. */
  List<String> typeNames(String folder) {
    return in(folder).stream().flatMap(each -> each.types.stream()).toList();
  }

  List<String> names(String folder) {
    List<String> names = new ArrayList<>(typeNames(folder));
    in(folder).forEach(each -> names.addAll(each.values));
    return names;
  }

  private List<Skimmed<F>> in(String folder) {
    return packages.getOrDefault(folder, List.of());
  }

  /** A type's name follows its keyword. Any later word may name a function or a property. */
  private static void skim(String line, Skimmed<?> into) {
    String previous = "";
    boolean declaresValue = false;
    for (int start = 0, end = 0; start < line.length(); start = ++end) {
      while (end < line.length() && Character.isJavaIdentifierPart(line.charAt(end))) {
        end++;
      }
      if (end > start) {
        String word = line.substring(start, end);
        if (TYPE_WORDS.contains(previous)) {
          into.types.add(word);
        } else if (declaresValue) {
          into.values.add(word);
        }
        declaresValue |= VALUE_WORDS.contains(word);
        previous = word;
      }
    }
  }
}

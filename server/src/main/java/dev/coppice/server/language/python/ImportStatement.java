package dev.coppice.server.language.python;

import dev.coppice.server.imports.NameList;
import dev.coppice.server.imports.Rewrite;
import dev.coppice.worker.facts.Import;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One of Python's imports in the text: a {@code from} statement, or one module of an {@code
 * import}.
 *
 * @param source has the module's name and range
 * @param start where the whole statement starts
 * @param end where the whole statement ends
 * @param names what it takes; null for a plain {@code import}
 * @param aliased whether a plain one has an {@code as}
 */
record ImportStatement(
    Import source, int start, int end, @Nullable NameList names, boolean aliased) {
  private static final Pattern KEYWORD =
      Pattern.compile("\\b(?:lazy\\s+)?(?:(from)|import)(?![\\w])[\\w.,\\s\\\\]*$");
  private static final Pattern NAMES =
      Pattern.compile(
          "(?:[ \\t]|\\\\\\R)*+import\\b[ \\t]*+(\\((?:[^)#]++|#.*+)*+\\)|(?:[ \\t]*+(?:[^\\s#;\\\\]++|\\\\\\R))*+)");
  private static final Pattern REST = Pattern.compile("(?:[ \\t]*+(?:[^\\s#;\\\\]++|\\\\\\R))*+");
  private static final Pattern ALIAS = Pattern.compile("[ \\t]+as\\b");

  static List<ImportStatement> in(Rewrite file) {
    List<ImportStatement> found = new ArrayList<>();
    String text = file.text();
    int last = -1;
    for (Import each : file.unit().imports()) {
      int at = file.start(each);
      if (each.implicit() || at == last) {
        continue;
      }
      last = at;
      Matcher keyword = KEYWORD.matcher(text).region(file.lineStart(at), at);
      Matcher names = NAMES.matcher(text).region(file.end(each), text.length());
      Matcher rest = REST.matcher(text).region(file.end(each), text.length());
      int start = keyword.find() ? keyword.start() : at;
      if (names.lookingAt()) {
        found.add(
            new ImportStatement(
                each, start, names.end(), NameList.in(file, names.start(1), names.end()), false));
      } else if (rest.lookingAt()) {
        boolean aliased = ALIAS.matcher(text).region(file.end(each), text.length()).lookingAt();
        found.add(new ImportStatement(each, start, rest.end(), null, aliased));
      }
    }
    return found;
  }

  String module() {
    return source.specifier();
  }
}

package dev.coppice.server.query.docs;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Gathers what a comment says of parameters, results and the like, and writes it as Markdown. */
final class Sections {
  static final String PARAMETERS = "Parameters";
  static final String TYPE_PARAMETERS = "Type parameters";
  static final String PROPERTIES = "Properties";
  static final String RETURNS = "Returns";
  static final String YIELDS = "Yields";
  static final String THROWS = "Throws";
  static final String RAISES = "Raises";
  static final String SEE = "See also";

  private record Entry(String name, String type, String text) {
    String markdown() {
      String typed = type.isEmpty() || name.isEmpty() ? "" : " (" + MarkdownSpans.code(type) + ")";
      String head = MarkdownSpans.code(name.isEmpty() ? type : name) + typed;
      return head + (head.isEmpty() || text.isEmpty() ? "" : " — ") + text;
    }
  }

  private final Map<String, List<Entry>> entries = new LinkedHashMap<>();

  /** The title for a tag, a field or a heading, in any of the formats. */
  static String titleOf(String word) {
    return switch (word.toLowerCase(Locale.ROOT)) {
      case "param", "parameter", "params", "parameters", "arg", "args", "argument", "arguments" ->
          PARAMETERS;
      case "key", "keyword", "keyword args", "keyword arguments", "other parameters", "option" ->
          PARAMETERS;
      case "tparam", "typeparam", "template" -> TYPE_PARAMETERS;
      case "property", "prop", "ivar", "cvar", "attributes" -> PROPERTIES;
      case "return", "returns", "result", "retval" -> RETURNS;
      case "yield", "yields" -> YIELDS;
      case "throw", "throws", "exception" -> THROWS;
      case "raise", "raises" -> RAISES;
      case "see", "sa", "seealso", "see also" -> SEE;
      default ->
          word.substring(0, 1).toUpperCase(Locale.ROOT)
              + word.substring(1).replaceAll("(?<=[a-z])(?=[A-Z])", " ").toLowerCase(Locale.ROOT);
    };
  }

  /** Whether each entry of the section starts with a name. */
  static boolean listsNames(String title) {
    return List.of(PARAMETERS, TYPE_PARAMETERS, PROPERTIES, THROWS, RAISES).contains(title);
  }

  /** Each part may be empty. An entry completes an earlier one of its name that lacks the part. */
  void add(String title, String name, String type, String text) {
    List<Entry> section = entries.computeIfAbsent(title, unused -> new ArrayList<>());
    for (int at = 0; at < section.size(); at++) {
      Entry old = section.get(at);
      if (old.name.equals(name)
          && (old.type.isEmpty() || type.isEmpty())
          && (old.text.isEmpty() || text.isBlank())) {
        section.set(at, new Entry(name, old.type + type, old.text + text.strip()));
        return;
      }
    }
    section.add(new Entry(name, type, text.startsWith("\n\n") ? text : text.strip()));
  }

  String markdown() {
    StringBuilder out = new StringBuilder();
    entries.forEach(
        (title, section) -> {
          boolean isList = section.size() > 1 || listsNames(title);
          out.append("\n\n**").append(title).append("** ");
          for (Entry entry : section) {
            out.append(isList && !entry.text.startsWith("\n") ? "\n- " : "");
            out.append(entry.markdown());
          }
        });
    return out.toString();
  }
}

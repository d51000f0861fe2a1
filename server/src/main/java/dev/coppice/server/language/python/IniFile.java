package dev.coppice.server.language.python;

import com.google.common.base.CharMatcher;
import java.util.HashMap;
import java.util.Map;

/** Reads the INI files of Python's tools, in which an indented line continues a value. */
final class IniFile {
  private static final CharMatcher SEPARATOR = CharMatcher.anyOf("=:");

  private IniFile() {}

  /** The values by section and key, each with its lines. */
  static Map<String, Map<String, String>> sections(String text) {
    Map<String, Map<String, String>> sections = new HashMap<>();
    Map<String, String> section = new HashMap<>();
    String key = "";
    for (String line : text.lines().toList()) {
      String content = line.strip();
      int separator = SEPARATOR.indexIn(line);
      if (content.isEmpty() || content.startsWith("#") || content.startsWith(";")) {
        continue;
      }
      if (line.startsWith("[") && line.contains("]")) {
        section =
            sections.computeIfAbsent(
                line.substring(1, line.indexOf(']')), unused -> new HashMap<>());
        key = "";
      } else if (Character.isWhitespace(line.charAt(0)) && !key.isEmpty()) {
        section.merge(key, content, (before, more) -> before + "\n" + more);
      } else if (separator >= 0) {
        key = line.substring(0, separator).strip();
        section.put(key, line.substring(separator + 1).strip());
      }
    }
    return sections;
  }
}

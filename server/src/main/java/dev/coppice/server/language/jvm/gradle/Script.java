package dev.coppice.server.language.jvm.gradle;

import com.google.common.base.Strings;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The text of a build script in Groovy or Kotlin, without its comments. Only what is written out is
 * understood.
 */
record Script(String text) {
  private static final Pattern ASSIGNMENT =
      Pattern.compile(
          "(?<!\\w)(\\w++)(?:[\"'][\\])]?)?\\s*+(?::\\s*+String\\s*+)?(?:[=:,]|by extra\\()\\s*+[\"']([^\"'\\s]++)[\"']");
  private static final Pattern PLUGIN =
      Pattern.compile(
          "\\b(id|kotlin|plugin:)\\s*+\\(?\\s*+[\"']([\\w.-]++)[\"']\\s*+\\)?(?:[\\s.]*+version\\s*+\\(?\\s*+[\"']?([\\w.${}-]++))?");

  static Script of(String source) {
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < source.length(); ) {
      char c = source.charAt(at);
      int end = at + 1;
      if (source.startsWith("//", at) || source.startsWith("/*", at)) {
        boolean isBlock = source.charAt(at + 1) == '*';
        int close = source.indexOf(isBlock ? "*/" : "\n", at + 2);
        at = close < 0 ? source.length() : close + (isBlock ? 2 : 0);
        continue;
      }
      if (c == '"' || c == '\'') {
        while (end < source.length() && source.charAt(end) != c && source.charAt(end) != '\n') {
          end += source.charAt(end) == '\\' ? 2 : 1;
        }
        end = Math.min(end + 1, source.length());
      }
      text.append(source, at, end);
      at = end;
    }
    return new Script(text.toString());
  }

  /** What the blocks hold whose names match. */
  Script blocks(String names) {
    return split(names, true);
  }

  /** All but the blocks whose names match. */
  Script without(String names) {
    return split(names, false);
  }

  /** Each name that is given a plain string, in whatever block or map. */
  Map<String, String> variables() {
    Map<String, String> variables = new HashMap<>();
    ASSIGNMENT
        .matcher(text)
        .results()
        .forEach(each -> variables.putIfAbsent(each.group(1), each.group(2)));
    return variables;
  }

  /** The ids of the plugins that it names, each with its version as written, or an empty one. */
  Map<String, String> plugins() {
    Map<String, String> plugins = new LinkedHashMap<>();
    for (Matcher each = PLUGIN.matcher(text); each.find(); ) {
      String id =
          each.group(1).equals("kotlin") ? "org.jetbrains.kotlin." + each.group(2) : each.group(2);
      plugins.merge(
          id, Strings.nullToEmpty(each.group(3)), (first, next) -> first.isEmpty() ? next : first);
    }
    return plugins;
  }

  private Script split(String names, boolean inside) {
    StringBuilder kept = new StringBuilder();
    Matcher start = Pattern.compile("\\b(?:" + names + ")\\s*+\\{").matcher(text);
    int at = 0;
    while (start.find(at)) {
      int end = start.end();
      for (int depth = 1; depth > 0 && end < text.length(); end++) {
        depth += text.charAt(end) == '{' ? 1 : text.charAt(end) == '}' ? -1 : 0;
      }
      kept.append(text, inside ? start.end() : at, inside ? end : start.start()).append('\n');
      at = end;
    }
    return new Script(kept.append(inside ? "" : text.substring(at)).toString());
  }
}

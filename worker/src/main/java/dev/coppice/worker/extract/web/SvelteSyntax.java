package dev.coppice.worker.extract.web;

import dev.coppice.worker.extract.Excerpt;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites what Svelte adds to JavaScript as plain JavaScript, with every name in its place. */
final class SvelteSyntax {
  private static final Pattern TAG = Pattern.compile("\\s*([#:@/]\\w+(?: if)?|\\.\\.\\.)?");
  private static final Pattern BINDER = Pattern.compile("\\s(?:as|then|catch)\\s");
  private static final Pattern KEY = Pattern.compile("\\s\\(");
  private static final Pattern REACTIVE = Pattern.compile("\\$:\\s+(\\w+)\\s*=(?!=)");
  private static final Pattern DECLARED = Pattern.compile("(?:let|var) ([\\w$]+)");
  private static final Pattern STORE =
      Pattern.compile(
          "(?<![\\w$.])\\$(?!(?:state|props|derived|effect|bindable|inspect|host)\\s*[.(<])[a-zA-Z_]");

  private SvelteSyntax() {}

  /** Adds the tag between two braces to the template's script. Each block becomes a scope. */
  static void tag(String text, int open, int close, Excerpt script) {
    Matcher tag = TAG.matcher(text).region(open + 1, close);
    String keyword = tag.lookingAt() && tag.group(1) != null ? tag.group(1) : "";
    int start = tag.end();
    script.keep(start, close);
    script.glue(close, ";");
    switch (keyword) {
      case "#each", "#await" -> {
        // The names that it binds become further declarators: {let[]=list, item, index;
        script.glue(open, "{let[]=");
        Matcher binder = BINDER.matcher(text).region(start, close);
        if (binder.find()) {
          script.glue(binder.start(), "," + " ".repeat(binder.group().length() - 1));
          Matcher key = KEY.matcher(text).region(binder.end(), close);
          script.glue(key.find() ? key.start() : -1, ";");
        }
      }
      case "#snippet" -> {
        script.glue(open, ";function");
        script.glue(close, "{");
      }
      case ":then", ":catch", "@const" ->
          script.glue(open, text.substring(start, close).isBlank() ? "" : ";let");
      default -> {
        boolean bare = keyword.isEmpty();
        script.glue(open, keyword.startsWith("#") ? "{" : keyword.startsWith("/") ? "}" : "");
        script.glue(bare && text.startsWith("{", start) ? open : -1, "!");
      }
    }
  }

  /** Makes declarations of reactive assignments, and plain names of the stores that are read. */
  static void rewrite(String text, Excerpt script) {
    Set<String> declared = new HashSet<>();
    if (text.contains("$:")) {
      DECLARED.matcher(text).results().forEach(each -> declared.add(each.group(1)));
    }
    Matcher reactive = REACTIVE.matcher(text);
    Matcher store = STORE.matcher(text).useTransparentBounds(true);
    for (int at = text.indexOf('$', 1); at > 0; at = text.indexOf('$', at + 1)) {
      if (!script.holds(at, '$')) {
        continue;
      }
      if (store.region(at, text.length()).lookingAt()) {
        script.glue(at, " ");
      } else if (reactive.region(at, text.length()).lookingAt()
          && (text.charAt(at - 1) == ' ' || text.charAt(at - 1) == '\t')
          && declared.add(reactive.group(1))) {
        script.glue(at - 1, "var");
      }
    }
  }
}

package dev.coppice.worker.extract.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.coppice.worker.extract.Excerpt;
import dev.coppice.worker.facts.Language;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The expressions in a Vue or Svelte template, glued into a script of their own. Those in braces
 * are also taken out of the markup, as the HTML grammar would trip over their {@code <} and {@code
 * >}.
 */
final class Template {
  private static final Pattern LOOP =
      Pattern.compile(
          "\\s*\\(?\\s*(\\w+|\\{[^}]*}|\\[[^]]*])\\s*(?:,\\s*(\\w+))?.*?\\s(in|of)\\s",
          Pattern.DOTALL);
  private static final String LOOP_GLUE = "for(let ";

  /** The second name of a Vue loop, for which a JavaScript loop has no room. */
  record LoopIndex(int itemAt, int start, int end) {}

  final Excerpt script;
  final List<LoopIndex> loopIndexes = new ArrayList<>();

  /** The file with the braces' content blanked. */
  final byte[] markup;

  /** One character for each byte. */
  final String text;

  Template(Language language, byte[] source) {
    script = new Excerpt(source);
    markup = language.isComponent() ? source.clone() : source;
    text = language.isComponent() ? new String(source, ISO_8859_1) : "";
    for (int at = 0; at >= 0 && at < text.length(); ) {
      if (source[at] == '{') {
        at = language == Language.VUE ? mustache(at) : svelteTag(at);
      } else {
        at = source[at] == '<' ? afterRawText(at) : at + 1;
      }
    }
  }

  /** Passes a script, a style or a comment that starts here; -1 if it has no end. */
  private int afterRawText(int at) {
    for (String element : List.of("script", "style")) {
      int end = at + 1 + element.length();
      if (text.startsWith(element, at + 1)
          && end < text.length()
          && (text.charAt(end) <= ' ' || text.charAt(end) == '>')) {
        return text.indexOf("</" + element, at);
      }
    }
    return text.startsWith("<!--", at) ? text.indexOf("-->", at) : at + 1;
  }

  /** Takes the quoted value of a Vue directive, in an element that ends at {@code elementEnd}. */
  void directive(String name, int start, int end, int elementEnd) {
    if (name.equals("v-for")) {
      loop(start, end, elementEnd);
    } else if (name.startsWith("@") || name.startsWith("v-on:")) {
      enclose(start, end, ";{", "}");
    } else if (name.startsWith(":") || (name.startsWith("v-") && !name.startsWith("v-slot"))) {
      enclose(start, end, ";(", ")");
    }
  }

  /** Makes a loop of the whole element, so that its variable has a scope and a type. */
  private void loop(int start, int end, int elementEnd) {
    Matcher head = LOOP.matcher(text).region(start, end);
    if (head.lookingAt() && end + 2 < elementEnd) {
      script.keep(head.start(1), head.end(1));
      script.keep(head.end(), end);
      script.glue(start - LOOP_GLUE.length() - 1, ";" + LOOP_GLUE);
      script.glue(head.start(3), "of");
      if (head.group(2) != null) {
        loopIndexes.add(new LoopIndex(head.start(1), head.start(2), head.end(2)));
      }
      script.glue(end, "){");
      script.glue(elementEnd - 1, "}");
    }
  }

  private int mustache(int open) {
    if (!text.startsWith("{{", open)) {
      return open + 1;
    }
    int close = text.indexOf("}}", open);
    if (close >= 0) {
      enclose(open + 2, close, ";(", ")");
      Arrays.fill(markup, open, close + 2, (byte) '_');
    }
    return close;
  }

  private int svelteTag(int open) {
    int close = closingBrace(open);
    if (close >= 0) {
      SvelteSyntax.tag(text, open, close, script);
      Arrays.fill(markup, open, close + 1, (byte) '_');
    }
    return close;
  }

  private int closingBrace(int open) {
    int depth = 0;
    for (int at = open; at < text.length(); at++) {
      depth += text.charAt(at) == '{' ? 1 : text.charAt(at) == '}' ? -1 : 0;
      if (depth == 0) {
        return at;
      }
    }
    return -1;
  }

  private void enclose(int start, int end, String before, String after) {
    script.keep(start, end);
    script.glue(start - before.length(), before);
    script.glue(end, after);
  }
}

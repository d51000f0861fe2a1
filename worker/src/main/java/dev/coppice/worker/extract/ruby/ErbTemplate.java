package dev.coppice.worker.extract.ruby;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.coppice.worker.extract.Excerpt;
import dev.coppice.worker.text.Bytes;
import dev.coppice.worker.text.Lexicon;
import dev.coppice.worker.text.Scanner;

/** The Ruby in the tags of an ERB template, with every byte at its offset. */
final class ErbTemplate {
  private static final String LOCALS = "locals:";

  private final byte[] source;

  /** One character for each byte. */
  private final String text;

  private final Excerpt code;

  private ErbTemplate(byte[] source) {
    this.source = source;
    this.text = new String(source, ISO_8859_1);
    this.code = new Excerpt(source);
  }

  static byte[] codeOf(byte[] source) {
    ErbTemplate template = new ErbTemplate(source);
    for (int at = 0; (at = template.text.indexOf("<%", at)) >= 0; ) {
      at = template.tag(at + 2);
    }
    return template.code.bytes();
  }

  /** Reads a tag from just after its opening, and returns where the text goes on. */
  private int tag(int start) {
    if (text.startsWith("%", start)) {
      return start + 1;
    }
    int close = text.indexOf("%>", start);
    int end = close < 0 ? text.length() : close;
    while (start < end && isModifier(start)) {
      start++;
    }
    if (text.startsWith("#", start)) {
      declareLocals(Bytes.spaceEnd(source, start + 1), end);
    } else {
      int last = start < end && isModifier(end - 1) ? end - 1 : end;
      // A half-typed dot would take its name from the next tag.
      int sign = Bytes.spaceStart(source, last);
      while (sign > start && "&.:".indexOf(source[sign - 1]) >= 0) {
        sign--;
      }
      boolean dangling =
          text.startsWith(".", sign) || text.startsWith("&.", sign) || text.startsWith("::", sign);
      code.keep(start, dangling && sign > start ? sign : last);
      code.glue(end, "\n");
    }
    return end;
  }

  /** Whether a sign asks for output or for trimming. */
  private boolean isModifier(int at) {
    return source[at] == '=' || source[at] == '-';
  }

  /** Turns Rails's comment {@code locals: (a:, b: 1)} into the assignment {@code a, b, = 0}. */
  private void declareLocals(int start, int end) {
    if (!text.startsWith(LOCALS, start)) {
      return;
    }
    Scanner scanner = new Scanner(Lexicon.RUBY, source);
    boolean any = false;
    boolean expectsName = false;
    int depth = 0;
    for (int at = start + LOCALS.length(); (at = scanner.afterSpace(at)) < end; ) {
      int after = scanner.afterToken(at);
      byte first = source[at];
      if (expectsName && Bytes.isWordByte(first) && Bytes.at(source, after) == ':') {
        code.keep(at, after);
        code.glue(after, ",");
        any = true;
      }
      depth += "([{".indexOf(first) >= 0 ? 1 : ")]}".indexOf(first) >= 0 ? -1 : 0;
      expectsName = depth == 1 && (first == '(' || first == ',');
      if (depth == 0) {
        code.glue(any ? at : -1, "=0\n");
        return;
      }
      at = after;
    }
  }
}

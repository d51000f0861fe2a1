package dev.coppice.server.query.docs;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** A text that is read line by line. */
final class Lines {
  private final List<String> lines;
  private int at;

  Lines(String text) {
    lines = text.lines().toList();
  }

  boolean hasNext() {
    return at < lines.size();
  }

  String next() {
    return lines.get(at++);
  }

  /** The next line, which stays unread; empty at the end. */
  String peek() {
    return hasNext() ? lines.get(at) : "";
  }

  /** Whether the line after the next one underlines it. */
  boolean startsHeading(Pattern underline) {
    return at + 1 < lines.size() && underline.matcher(lines.get(at + 1)).matches();
  }

  String takeWhile(Predicate<String> test) {
    int from = at;
    while (hasNext() && test.test(peek())) {
      at++;
    }
    return String.join("\n", lines.subList(from, at));
  }

  /** Takes the lines that are empty or indented further than this. */
  String indentedBeyond(int indent) {
    return takeWhile(line -> line.isBlank() || indentOf(line) > indent);
  }

  static int indentOf(String line) {
    return line.length() - line.stripLeading().length();
  }

  /** Drops the indentation that all lines share, and the empty lines around them. */
  static String dedent(String text) {
    return text.stripTrailing().stripIndent().replaceFirst("^\n+", "");
  }

  /** Markdown for a block of code. */
  static String fenced(String code) {
    return "\n\n````\n" + dedent(code) + "\n````\n\n";
  }
}

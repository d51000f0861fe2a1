package dev.coppice.worker.extract.php;

import dev.coppice.worker.extract.FactsBuilder;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.PhpFacts.PhpForm;
import dev.coppice.worker.text.Bytes;
import java.util.Set;

/**
 * Laravel's names of views, such as {@code 'orders.list'}, where a call or a directive takes one.
 */
final class ViewNames {
  private static final Set<String> DIRECTIVES =
      Set.of("component", "each", "extends", "include", "includeif");

  private ViewNames() {}

  static void inDirective(FactsBuilder out, String directive, int arguments) {
    if (DIRECTIVES.contains(directive)) {
      add(out, arguments);
    }
  }

  /** Adds an import if the argument that starts here is a plain string. */
  static void add(FactsBuilder out, int argument) {
    byte[] source = out.source();
    int start = Bytes.spaceEnd(source, argument) + 1;
    byte quote = Bytes.at(source, start - 1);
    int end = nameEnd(source, start);
    if ((quote == '\'' || quote == '"') && end > start && Bytes.at(source, end) == quote) {
      byte next = Bytes.at(source, Bytes.spaceEnd(source, end + 1));
      if (next == ',' || next == ')') {
        String name = out.text(out.name(start, end));
        out.addImport(name, "", "", EdgeKind.LAZY, start, end, PhpForm.VIEW);
      }
    }
  }

  /** Adds an import for the name in a tag, unless it is that of a package's component. */
  static void addComponent(FactsBuilder out, int start) {
    int end = nameEnd(out.source(), start);
    if (end > start && Bytes.at(out.source(), end) != ':') {
      out.addImport(
          out.text(out.name(start, end)), "", "", EdgeKind.LAZY, start, end, PhpForm.COMPONENT);
    }
  }

  private static int nameEnd(byte[] source, int at) {
    while (Bytes.isWordByte(Bytes.at(source, at))
        || ".-".indexOf(Bytes.at(source, at)) >= 0
        || (Bytes.at(source, at) == '/' && Bytes.at(source, at + 1) != '>')) {
      at++;
    }
    return at;
  }
}

package dev.coppice.worker.extract.script;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.coppice.worker.extract.Bytes;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.syntax.FlatTree;
import dev.coppice.worker.syntax.Grammar;
import dev.coppice.worker.syntax.Parser;
import java.util.Arrays;

/**
 * The grammars reject some valid code, and lose declarations around it. A file with errors is
 * parsed again with those words blanked or masked; every byte keeps its place.
 */
final class ScriptRepairs {
  private static final int FLOW_PRAGMA_WITHIN = 2048;
  private static final int MAX_SPECIFIER = 300;
  private static final String[] RESERVED_ATTRIBUTES = {"class", "for", "default", "in"};

  private final byte[] source;
  private byte[] repaired;

  private ScriptRepairs(byte[] source) {
    this.source = source;
    this.repaired = source;
  }

  static FlatTree parse(Parser parser, Language language, byte[] source) {
    Grammar grammar =
        switch (language) {
          case TYPESCRIPT -> Grammar.TYPESCRIPT;
          case TSX -> Grammar.TSX;
          default -> Grammar.JAVASCRIPT;
        };
    FlatTree tree = parser.parse(grammar, source);
    if (!tree.hasErrors()) {
      return tree;
    }
    // Flow's annotations are nearly TypeScript's.
    boolean flow = grammar == Grammar.JAVASCRIPT && isFlow(source);
    byte[] repaired = new ScriptRepairs(source).repair(grammar);
    return repaired == source && !flow
        ? tree
        : parser.parse(flow ? Grammar.TSX : grammar, repaired);
  }

  static boolean isNamePart(byte b) {
    return b < 0
        || b == '$'
        || b == '_'
        || (b >= '0' && b <= '9')
        || ((b | 0x20) >= 'a' && (b | 0x20) <= 'z');
  }

  private static boolean isFlow(byte[] source) {
    return new String(source, 0, Math.min(source.length, FLOW_PRAGMA_WITHIN), ISO_8859_1)
        .contains("@flow");
  }

  private byte[] repair(Grammar grammar) {
    for (int at = 0; at < source.length; at++) {
      if (source[at] == '<' || source[at] == ',') {
        variance(skipSpace(at + 1));
      } else if (Bytes.reads(source, at, "export type *")) {
        fill(at + "export ".length(), "type".length(), ' ');
      } else if (Bytes.reads(source, at, "import defer *")) {
        fill(at + "import ".length(), "defer".length(), ' ');
      } else if (grammar == Grammar.JAVASCRIPT && Bytes.reads(source, at, " as ")) {
        renaming(at);
      } else if (grammar == Grammar.JAVASCRIPT && source[at] == '=') {
        reservedAttribute(at);
      } else if (Bytes.reads(source, at, "import(")) {
        importType(at);
      } else if (source[at] == '\'' || source[at] == '"') {
        attributes(at + 1);
      }
    }
    return repaired;
  }

  /** {@code export { a as const }}: either name may be a reserved word, so both are masked. */
  private void renaming(int space) {
    for (int at : new int[] {space - 1, space + " as ".length()}) {
      if (at >= 0 && at < source.length && source[at] >= 'a' && source[at] <= 'z') {
        fill(at, 1, '_');
      }
    }
  }

  /** JSX's {@code <label class="a" for="b">}, as Preact, Solid and Vue write it. */
  private void reservedAttribute(int equals) {
    for (String word : RESERVED_ATTRIBUTES) {
      int start = equals - word.length();
      if (start > 0 && source[start - 1] <= ' ' && Bytes.reads(source, start, word)) {
        fill(start, 1, '_');
      }
    }
  }

  /** {@code <in T, out U>}. */
  private void variance(int start) {
    int at = start;
    at += Bytes.reads(source, at, "const ") ? "const ".length() : 0;
    int modifiers = at;
    at += Bytes.reads(source, at, "in ") ? "in ".length() : 0;
    at += Bytes.reads(source, at, "out ") ? "out ".length() : 0;
    if (at > modifiers
        && at < source.length
        && isNamePart(source[at])
        && !Bytes.reads(source, at, "extends ")
        && !Bytes.reads(source, at, "as ")) {
      fill(modifiers, at - modifiers, ' ');
    }
  }

  /** {@code import("./a").B<T>} and {@code import("./a").B[]}: the import is masked as one name. */
  private void importType(int start) {
    int close = start;
    while (close < source.length
        && close < start + MAX_SPECIFIER
        && source[close] != ')'
        && source[close] != '\n') {
      close++;
    }
    int at = close + 1;
    while (at < source.length && (source[at] == '.' || isNamePart(source[at]))) {
      at++;
    }
    boolean continues = Bytes.reads(source, at, "<") || Bytes.reads(source, at, "[");
    if (continues && Bytes.reads(source, close, ").") && !Bytes.reads(source, close, ").then")) {
      fill(start, close + 1 - start, '_');
    }
  }

  /** {@code export * from "a" with { type: "json" }}. */
  private void attributes(int start) {
    if (Bytes.reads(source, start, " with {") || Bytes.reads(source, start, " assert {")) {
      int at = start;
      while (at < source.length
          && at < start + MAX_SPECIFIER
          && source[at] != '}'
          && source[at] != '\n') {
        at++;
      }
      if (Bytes.reads(source, at, "}")) {
        fill(start, at + 1 - start, ' ');
      }
    }
  }

  private int skipSpace(int start) {
    int at = start;
    while (at < source.length && source[at] >= 0 && source[at] <= ' ') {
      at++;
    }
    return at;
  }

  private void fill(int start, int length, char with) {
    repaired = repaired == source ? source.clone() : repaired;
    Arrays.fill(repaired, start, start + length, (byte) with);
  }
}

package dev.coppice.worker.extract.script;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.coppice.worker.extract.SourceRepairs;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.syntax.FlatTree;
import dev.coppice.worker.syntax.Grammar;
import dev.coppice.worker.syntax.Parser;
import dev.coppice.worker.text.Bytes;
import dev.coppice.worker.text.Lexicon;
import dev.coppice.worker.text.Scanner;
import java.util.Arrays;

/** Chooses the grammar, and rewrites the valid code that it rejects. */
final class ScriptRepairs extends SourceRepairs {
  /** Flow looks for its pragma before this many tokens. */
  private static final int FLOW_HEADER_TOKENS = 10;

  private static final String[] RESERVED_ATTRIBUTES = {"class", "for", "default", "in"};
  private static final String[] VARIANCES = {"in", "out"};
  private static final String[] AFTER_NAME = {"extends", "as"};
  private static final String[] STATEMENTS = "const for if let return var while".split(" ");

  private final boolean javascript;

  private ScriptRepairs(Grammar grammar) {
    super(Lexicon.SCRIPT);
    javascript = grammar == Grammar.JAVASCRIPT;
  }

  static FlatTree parse(Parser parser, Language language, byte[] source) {
    Grammar grammar =
        switch (language) {
          case TYPESCRIPT -> Grammar.TYPESCRIPT;
          case TSX -> Grammar.TSX;
          // Flow's annotations are nearly TypeScript's.
          default -> isFlow(source) ? Grammar.TSX : Grammar.JAVASCRIPT;
        };
    return new ScriptRepairs(grammar).parse(parser, grammar, source);
  }

  private static boolean isFlow(byte[] source) {
    Scanner header = new Scanner(Lexicon.SCRIPT, source);
    int at = header.first();
    for (int tokens = 0; tokens < FLOW_HEADER_TOKENS && at < source.length; tokens++) {
      at = header.afterSpace(header.afterToken(at));
    }
    int pragma = new String(source, 0, at, ISO_8859_1).indexOf("@flow");
    return pragma > 0 && source[pragma - 1] != '"' && source[pragma - 1] != '\'';
  }

  @Override
  protected void rewrite() {
    if (isDanglingDot(STATEMENTS)) {
      write(start, ";");
    } else if (isVariance()) {
      blank(start, end); // <in T, out U>
    } else if (javascript && reads(start - 1, " as ")) {
      maskLetter(start - 2); // export { class as const }
      maskLetter(end + 1);
    } else if (javascript && reads(end, "=") && isAny(start, RESERVED_ATTRIBUTES)) {
      maskLetter(start); // <label class="a" for="b">
    } else if (reads(start, "import(")) {
      maskImportType();
    } else if ((reads(start, "with {") || reads(start, "assert {")) && followsString()) {
      blank(start, afterAttributes()); // export * from "a" with { type: "json" }
    }
  }

  /** The space is that of an {@code in} that was just blanked. */
  private boolean isVariance() {
    return isAny(start, VARIANCES)
        && (follows("<") || follows(",") || follows("const") || follows(" "))
        && reads(end, " ")
        && Bytes.isWordByte(Bytes.at(text, end + 1))
        && !isAny(end + 1, AFTER_NAME);
  }

  private void maskLetter(int at) {
    if (Character.isLowerCase(Bytes.at(text, at))) {
      write(at, "_");
    }
  }

  /** Makes one name of the import in {@code import("./a").B<T>} and {@code import("./a").B[]}. */
  private void maskImportType() {
    int close = end + 1 < text.length ? scanner.afterString(end + 1) : end;
    int nameEnd = afterName(close + 1);
    boolean continues = reads(nameEnd, "<") || reads(nameEnd, "[");
    if (continues && reads(close, ").") && !reads(close, ").then")) {
      Arrays.fill(text, start, close + 1, (byte) '_');
    }
  }

  private boolean followsString() {
    return follows("\"") || follows("'");
  }

  /** The end of the import attributes that the current word starts, or else its start. */
  private int afterAttributes() {
    int at = next() + 1;
    while (at < text.length && text[at] != '{' && text[at] != '}') {
      at++;
    }
    return reads(at, "}") ? at + 1 : start;
  }
}

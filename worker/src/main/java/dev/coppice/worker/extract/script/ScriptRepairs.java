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
import java.util.regex.Pattern;

/** Chooses the grammar, and rewrites the valid code that it rejects. */
final class ScriptRepairs extends SourceRepairs {
  /** Flow looks for its pragma before this many tokens. */
  private static final int FLOW_HEADER_TOKENS = 10;

  private static final String[] RESERVED_ATTRIBUTES = {"class", "for", "default", "in"};
  private static final String[] VARIANCES = {"in", "out"};
  private static final String[] AFTER_NAME = {"extends", "as"};
  private static final String[] STATEMENTS = "const for if let return var while".split(" ");

  /** One that is no half of the operator, or that operator in plain words between tags. */
  private static final Pattern BARE_AMPERSAND =
      Pattern.compile("(?<!&)&(?!&)|>[\\w\\s,.]*+&&[\\w\\s,.]*+<");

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
    FlatTree tree = new ScriptRepairs(grammar).parse(parser, grammar, source);
    if (grammar == Grammar.TYPESCRIPT || !tree.hasErrors() || !mayHoldBareAmpersand(source)) {
      return tree;
    }
    // A bar is valid wherever an ampersand is, so a parse with bars shows which ones are JSX's
    // text.
    byte[] barred = source.clone();
    for (int at = 0; at < barred.length; at++) {
      barred[at] = barred[at] == '&' ? (byte) '|' : barred[at];
    }
    FlatTree probe = new ScriptRepairs(grammar).parse(parser, grammar, barred);
    byte[] masked = source.clone();
    copyJsxText(probe, 0, barred, masked);
    return new ScriptRepairs(grammar).parse(parser, grammar, masked);
  }

  private static boolean mayHoldBareAmpersand(byte[] source) {
    String code = new String(source, ISO_8859_1);
    return (code.contains("</") || code.contains("/>")) && BARE_AMPERSAND.matcher(code).find();
  }

  private static void copyJsxText(FlatTree tree, int node, byte[] from, byte[] to) {
    for (int child = tree.firstNamed(node); child >= 0; child = tree.nextNamed(child)) {
      if (tree.is(child, "jsx_text")
          || (tree.is(child, "string") && tree.is(node, "jsx_attribute"))) {
        System.arraycopy(
            from, tree.start(child), to, tree.start(child), tree.end(child) - tree.start(child));
      } else {
        copyJsxText(tree, child, from, to);
      }
    }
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

  /** Makes one name of the import in {@code import("./a").B<T>} or in a type argument. */
  private void maskImportType() {
    int close = end + 1 < text.length ? scanner.afterString(end + 1) : end;
    int nameEnd = afterName(close + 1);
    boolean continues =
        reads(nameEnd, "<") || reads(nameEnd, "[") || reads(nameEnd, ">") || follows("<");
    boolean queried = !javascript && follows("typeof") && reads(close, ")");
    if (queried || (continues && reads(close, ").") && !reads(close, ").then"))) {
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

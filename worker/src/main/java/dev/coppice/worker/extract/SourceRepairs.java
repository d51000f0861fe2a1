package dev.coppice.worker.extract;

import dev.coppice.worker.syntax.FlatTree;
import dev.coppice.worker.syntax.Grammar;
import dev.coppice.worker.syntax.Parser;
import dev.coppice.worker.text.BracketRepair;
import dev.coppice.worker.text.Bytes;
import dev.coppice.worker.text.Lexicon;
import dev.coppice.worker.text.Scanner;
import java.util.Arrays;

/**
 * Parses a file, and if that shows errors, a mended copy in its place. The copy has its brackets
 * closed, and a subclass rewrites the valid syntax that its grammar rejects. Every byte keeps its
 * offset, so the extractor reads names from the original. An instance serves one file.
 */
public class SourceRepairs {
  private final Lexicon lexicon;

  /** The copy that is being mended. */
  protected byte[] text = {};

  protected Scanner scanner;

  /** The token that {@link #rewrite} is looking at. */
  protected int start;

  protected int end;
  private int previousEnd;

  public SourceRepairs(Lexicon lexicon) {
    this.lexicon = lexicon;
    this.scanner = new Scanner(lexicon, text);
  }

  public final FlatTree parse(Parser parser, Grammar grammar, byte[] source) {
    FlatTree tree = parser.parse(grammar, source);
    if (!isBroken(tree, source)) {
      return tree;
    }
    text = BracketRepair.mended(lexicon, rewritten(source));
    return Arrays.equals(text, source) ? tree : parser.parse(grammar, text).cutAt(source.length);
  }

  protected boolean isBroken(FlatTree tree, byte[] source) {
    return tree.hasErrors();
  }

  /** A copy of the source after {@link #rewrite} has seen each token. */
  protected final byte[] rewritten(byte[] source) {
    text = source.clone();
    scanner = new Scanner(lexicon, text);
    previousEnd = 0;
    for (start = scanner.first(); start < text.length; start = scanner.afterSpace(end)) {
      end = scanner.afterToken(start);
      rewrite();
      previousEnd = end;
    }
    return text;
  }

  /** May change the text around the current token: a word, a string or a single sign. */
  protected void rewrite() {}

  /** Whether the current token is this word. */
  protected final boolean is(String word) {
    return end - start == word.length() && reads(start, word);
  }

  /** Whether one of these words stands whole at an offset. */
  protected final boolean isAny(int at, String[] words) {
    for (String word : words) {
      if (reads(at, word) && !Bytes.isWordByte(Bytes.at(text, at + word.length()))) {
        return true;
      }
    }
    return false;
  }

  /** Whether the code before the current token ends so. */
  protected final boolean follows(String code) {
    return reads(previousEnd - code.length(), code);
  }

  /** Whether the current token is the first of its line. */
  protected final boolean startsLine() {
    int at = start;
    while (at > previousEnd && !Bytes.isLineBreak(text[at - 1])) {
      at--;
    }
    return at > previousEnd || at == 0;
  }

  /** Where the token after the current one starts. */
  protected final int next() {
    return scanner.afterSpace(end);
  }

  /** The end of a name, which may have dots in it. */
  protected final int afterName(int at) {
    while (reads(at, ".") || Bytes.isWordByte(Bytes.at(text, at))) {
      at++;
    }
    return at;
  }

  /** Whether this is a dot still without its name, for which a keyword below would be taken. */
  protected final boolean isDanglingDot(String[] keywords) {
    return text[start] == '.'
        && !follows(".")
        && Bytes.isLineBreak(Bytes.at(text, end))
        && isAny(next(), keywords);
  }

  /** Makes one word of a dotted name. The extractor splits it again. */
  protected final void joinName(int from, int to) {
    for (int at = from; at < to; at++) {
      text[at] = text[at] == '.' ? (byte) '_' : text[at];
    }
  }

  protected final boolean reads(int at, String code) {
    return Bytes.reads(text, at, code);
  }

  protected final void write(int at, String code) {
    for (int i = 0; i < code.length(); i++) {
      text[at + i] = (byte) code.charAt(i);
    }
  }

  protected final void blank(int from, int to) {
    Arrays.fill(text, from, to, (byte) ' ');
  }
}

package dev.coppice.worker.extract.kotlin;

import dev.coppice.worker.extract.SourceRepairs;
import dev.coppice.worker.syntax.FlatTree;
import dev.coppice.worker.syntax.Grammar;
import dev.coppice.worker.syntax.Parser;
import dev.coppice.worker.text.Bytes;
import dev.coppice.worker.text.Lexicon;
import dev.coppice.worker.text.Scanner;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Rewrites the valid code that the grammar rejects or misreads. A misreading leaves no error in the
 * tree, so every file is rewritten before its first parse.
 */
final class KotlinRepairs extends SourceRepairs {
  /** Kotlin lets these be names too, which the grammar does not at the start of a statement. */
  private static final String[] MODIFIERS =
      ("abstract actual annotation const enum expect external final infix init inline internal "
              + "open operator override private protected public sealed suspend")
          .split(" ");

  private static final String[] DECLARING = {"class", "interface", "object", "fun", "val", "var"};
  private static final String[] STATEMENTS = "for fun if return val var when while".split(" ");

  /** By the offset of an opening bracket, the end of its closer; or 0. */
  private int[] groupEnds = {};

  KotlinRepairs() {
    super(Lexicon.KOTLIN);
  }

  FlatTree read(Parser parser, byte[] source) {
    pairBrackets(source);
    FlatTree tree = parse(parser, Grammar.KOTLIN, rewritten(source));
    return blankMisreadAnnotations(tree)
        ? parser.parse(Grammar.KOTLIN, text).cutAt(source.length)
        : tree;
  }

  /** The grammar may take {@code @A(b) class C} for an expression with the infix word "class". */
  private boolean blankMisreadAnnotations(FlatTree tree) {
    boolean found = false;
    int annotated = FlatTree.NONE;
    int root = FlatTree.ROOT;
    for (int node = root; node != FlatTree.NONE; node = tree.nextDescendant(root, node)) {
      if (tree.is(node, "prefix_expression") && tree.end(node) > tree.end(annotated)) {
        annotated = node;
      } else if (tree.is(node, "infix_expression") && tree.end(node) <= tree.end(annotated)) {
        int operator = tree.start(tree.nextNamed(tree.firstNamed(node)));
        if (operator > tree.start(annotated) && isAny(operator, DECLARING)) {
          blank(tree.start(annotated), operator);
          found = true;
        }
      }
    }
    return found;
  }

  @Override
  protected void rewrite() {
    if (Bytes.isWordByte(text[start])) {
      rewriteWord();
    } else if (reads(start, "?.(")) {
      blank(start, end); // A?.() -> B
    } else if ((reads(start, "!is") || reads(start, "!in")) && afterName(end) > end + 2) {
      blank(start, end); // !isOpen
    } else if (reads(start, "$\"") || reads(start, "$$")) {
      blank(start, end); // $$"costs $5"
    } else if (isDanglingDot(STATEMENTS)) {
      write(start, ";");
    } else if (is(")") || is("}") || (is(".") && startsLine())) {
      rewriteAssignment(is(".") ? start : end);
    }
  }

  private void rewriteWord() {
    if ((is("class") || is("object")) && !follows("::")) {
      rewriteHead();
    } else if (reads(start, "fun interface ")) {
      write(start, "interface    ");
    } else if (reads(start, "actual va") && !startsLine()) {
      blank(start, end); // class A(public actual val b: B)
    } else if (reads(start, "context(") && startsLine() && endsLine(afterToken(end))) {
      blank(start, afterToken(end));
    } else if (is("in") && startsLine()) {
      blank(start, end); // It would continue the branch above it.
    } else if (is("is") && startsLine()) {
      splitGuard();
    } else if (isUsedAsValue() && isAny(start, MODIFIERS)) {
      write(start, "_");
    } else if (reads(end, ".") && !follows(".") && reads(afterName(start) - 1, ".(")) {
      joinName(start, afterName(start) - 1); // A.B.() -> C
    }
  }

  /** Walks the head of a class or an object, up to its body or the next declaration. */
  private void rewriteHead() {
    boolean annotated = false;
    boolean hasParameters = false;
    int at = next();
    while (at < text.length && "{}=;".indexOf(text[at]) < 0 && !isAny(at, DECLARING)) {
      if (reads(at, "constructor") && !hasParameters) {
        joinLines(end, at); // The grammar wants it on the line of its class.
        hasParameters = true;
      } else if (reads(at, "by ")) {
        encloseDelegate(at);
      }
      annotated |= text[at] == '@';
      hasParameters |= text[at] == '(' && !annotated;
      at = scanner.afterSpace(afterToken(at));
    }
  }

  private void joinLines(int from, int to) {
    for (int at = from; at < to; at = afterToken(at)) {
      int next = scanner.afterSpace(at);
      blank(at, next);
      at = next;
    }
  }

  /** Spells {@code by a} as an argument, or the body after it would be a lambda passed to it. */
  private void encloseDelegate(int keyword) {
    int at = afterName(keyword + "by ".length());
    at = reads(at, "(") ? afterToken(at) : at;
    if (reads(at, " {")) {
      write(keyword, " (");
      write(at, ")");
    }
  }

  /** The grammar has no target with a call in it, as in {@code a().b = c}. It gets an operator. */
  private void rewriteAssignment(int from) {
    int at = from;
    while (".?![".indexOf(Bytes.at(text, at)) >= 0) {
      at = text[at] == '[' ? afterToken(at) : afterName(at + 1);
    }
    // What ends in a question mark is a type, as in a: (() -> B)? = null.
    if (at > from && reads(at, " = ") && text[at - 1] != '?') {
      write(at + 1, "%");
    } else if (reads(at + 2, "= ") && text[at] == ' ' && "+-*/%".indexOf(text[at + 1]) >= 0) {
      blank(at + 2, at + 3);
    }
  }

  /** Makes a second condition of the guard in {@code is A if b ->}. */
  private void splitGuard() {
    for (int at = end; !endsLine(at) && !reads(at, "->"); at++) {
      if (reads(at, " if ")) {
        write(at, ",  ");
        return;
      }
    }
  }

  private boolean isUsedAsValue() {
    return ".?[".indexOf(Bytes.at(text, end)) >= 0 || reads(end, " =");
  }

  private boolean endsLine(int at) {
    return at >= text.length || Bytes.isLineBreak(text[at]);
  }

  /** The end of a token, or of the group that it opens. */
  private int afterToken(int at) {
    return Math.max(groupEnds[at], scanner.afterToken(at));
  }

  private void pairBrackets(byte[] source) {
    groupEnds = new int[source.length];
    Scanner tokens = new Scanner(Lexicon.KOTLIN, source);
    Deque<Integer> open = new ArrayDeque<>();
    for (int at = tokens.first(); at < source.length; ) {
      if (source[at] == '(' || source[at] == '[') {
        open.push(at);
      } else if ((source[at] == ')' || source[at] == ']') && !open.isEmpty()) {
        groupEnds[open.pop()] = at + 1;
      }
      at = tokens.afterSpace(tokens.afterToken(at));
    }
  }
}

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
  private static final String[] IF = {"if"};
  private static final String[] IN = {"in"};
  private static final String[] BINDING = {"val", "var"};
  private static final String[] BACKING_FIELD = {"field"};
  private static final String[] WORD_OPERATORS = {"is", "in", "as"};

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
      rewriteDollars();
    } else if (reads(start, "@all:")) {
      write(end, "get");
    } else if (is("(") || is("[")) {
      rewriteDestructuring();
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
    } else if (is("context") && reads(next(), "(") && isContextList()) {
      blank(start, afterToken(next()));
      write(start, "suspend"); // A modifier as long as the word, which ContextLists looks for.
    } else if (is("val")) {
      rewriteBackingField();
    } else if (is("in") && startsLine()) {
      blank(start, end); // It would continue the branch above it.
    } else if (is("else") && isAny(next(), IF) && isGuard(next())) {
      write(start, "null");
    } else if (is("if") && isGuard(start)) {
      write(start, ", "); // The guard becomes a second condition.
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
    if (reads(at, "{") && !endsLine(at + 1)) {
      endLastMember(afterBraces(at) - 1);
    }
  }

  /** The grammar wants a line break or a semicolon before the brace that closes a body. */
  private void endLastMember(int brace) {
    int last = Bytes.spaceStart(text, brace);
    if (reads(brace - 1, " }")
        && "{;".indexOf(text[last - 1]) < 0
        && Bytes.lineEnd(text, last) > brace) {
      write(brace - 1, ";");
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

  /** Tells the guard of {@code is A if b ->} from a condition in parentheses with its statement. */
  private boolean isGuard(int keyword) {
    int at = scanner.afterSpace(keyword + "if".length());
    if (!reads(at, "(")) {
      return !isAny(at, DECLARING) && !endsLine(keyword + "if".length());
    }
    at = scanner.afterSpace(afterToken(at));
    return reads(at, "->")
        || reads(at, "!=")
        || "&|.?=<>*/%".indexOf(Bytes.at(text, at)) >= 0
        || isAny(at, WORD_OPERATORS);
  }

  /** Tells the context of a declaration or of a function type from a call of {@code context}. */
  private boolean isContextList() {
    if (follows(".") || follows("fun") || groupEnds[next()] == 0) {
      return false;
    }
    int firstWord = afterName(scanner.afterSpace(next() + 1));
    if (reads(scanner.afterSpace(firstWord), ":") && !reads(firstWord, "::")) {
      return true; // No argument has a type.
    }
    int at = scanner.afterSpace(afterToken(next()));
    if (startsLine() && (isAny(at, DECLARING) || isAny(at, MODIFIERS) || reads(at, "@"))) {
      return true;
    }
    at = afterName(reads(at, "suspend ") ? scanner.afterSpace(afterName(at)) : at);
    return reads(at, "(") && reads(scanner.afterSpace(afterToken(at)), "->");
  }

  /** Spells the {@code field = a} under a property as a getter, which is just as long. */
  private void rewriteBackingField() {
    int at = scanner.afterSpace(afterName(next()));
    if (!reads(at, ":")) {
      return;
    }
    at = afterType(at + 1);
    int field = scanner.afterSpace(at);
    if (!isAny(field, BACKING_FIELD) || (endsLine(at) && indentAt(field) <= indentAt(start))) {
      return;
    }
    int sign = scanner.afterSpace(afterName(field));
    int value = reads(sign, ":") ? afterType(sign + 1) : sign;
    if (reads(value, "=")) {
      write(field, "get()");
    } else if (value > sign) {
      blank(field, value); // It is assigned later, and a getter needs a body.
    }
  }

  /** Where a type on one line ends, with the spaces after it. */
  private int afterType(int at) {
    int angles = 0;
    while (!endsLine(at)
        && "={});".indexOf(text[at]) < 0
        && (text[at] != ',' || angles > 0)
        && !isAny(at, BACKING_FIELD)
        && !isAny(at, BINDING)) {
      angles += text[at] == '<' ? 1 : text[at] == '>' && text[at - 1] != '-' ? -1 : 0;
      at = Math.max(scanner.afterComment(at), afterToken(at));
    }
    return at;
  }

  private int indentAt(int at) {
    while (at > 0 && !Bytes.isLineBreak(text[at - 1])) {
      at--;
    }
    return Bytes.spaceEnd(text, at) - at;
  }

  /** Gives {@code [a, b]} and {@code (val a, val b = c)} the form {@code (a, b)}. */
  private void rewriteDestructuring() {
    int close = groupEnds[start] - 1;
    int first = next();
    boolean full = isAny(first, BINDING);
    boolean afterKeyword = isAny(Bytes.wordStart(text, Bytes.spaceStart(text, start)), BINDING);
    if (close < 0 || !(full || afterKeyword || is("["))) {
      return;
    }
    int after = scanner.afterSpace(close + 1);
    boolean assigned = reads(after, "=") && (full || afterKeyword);
    boolean inLoop = follows("(") && isAny(after, IN);
    boolean inLambda = (follows("{") || follows(",")) && isInLambdaHead(after);
    if (!assigned && !inLoop && !inLambda) {
      return;
    }
    for (int at = first; at < close; at = scanner.afterSpace(afterToken(at))) {
      if (isAny(at, BINDING)) {
        blank(at, afterName(at));
      } else if (text[at] == '=') {
        blank(at, Math.min(close, afterToken(scanner.afterSpace(at + 1))));
      }
    }
    write(close, ")");
    write(start, assigned && full ? "val(" : "(");
  }

  /** Whether only further parameters stand between an offset and the arrow of a lambda. */
  private boolean isInLambdaHead(int at) {
    if (reads(at, ",") && follows("{")) {
      at = scanner.afterSpace(at + 1);
      at = at < text.length ? scanner.afterSpace(afterToken(at)) : at;
    }
    return reads(at, "->");
  }

  /** In {@code $$"$5 for $$name"}, only a run as long as the prefix starts a template. */
  private void rewriteDollars() {
    int quote = afterDollars(start);
    int needed = quote - start;
    blank(start, quote);
    if (!reads(quote, "\"")) {
      return;
    }
    boolean raw = reads(quote, "\"\"\"");
    String closer = raw ? "\"\"\"" : "\"";
    int at = quote + closer.length();
    while (at < text.length && !reads(at, closer) && (raw || !endsLine(at))) {
      int run = afterDollars(at);
      if (run == at) {
        at += text[at] == '\\' && !raw ? 2 : 1;
      } else {
        boolean template = run - at >= needed;
        blank(at, template ? run - 1 : run);
        at = template && reads(run, "{") ? afterBraces(run) : run;
      }
    }
  }

  private int afterDollars(int at) {
    while (reads(at, "$")) {
      at++;
    }
    return at;
  }

  private int afterBraces(int at) {
    int depth = 0;
    do {
      depth += text[at] == '{' ? 1 : text[at] == '}' ? -1 : 0;
      at = scanner.afterToken(at);
    } while (depth > 0 && at < text.length);
    return at;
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

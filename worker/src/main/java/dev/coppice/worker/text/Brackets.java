package dev.coppice.worker.text;

import static dev.coppice.worker.text.Bytes.reads;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;

/**
 * Finds the brackets that half-typed code leaves open, which make a parser lose the rest of a file.
 * Counting tells how many of each kind lack a closer, and indentation tells which ones: a bracket
 * is due at the first later line that is not indented more than its own. So a text whose brackets
 * balance has none, however it is indented.
 */
final class Brackets {
  private static final String OPENERS = "([{";
  private static final String CLOSERS = ")]}";
  private static final int PARENTHESIS = 0;
  private static final int BRACE = 2;
  private static final int TAB_WIDTH = 8;

  /** The indentation of a namespace, whose content need not be indented. */
  private static final int OUTERMOST = -1;

  /** An opening bracket. */
  static final class Bracket {
    final int at;
    private final int kind;
    private final int indent;

    /** The stretch without code in which its closer is due, once that is known. */
    int gapStart = -1;

    int gapEnd;

    /** The brace right inside a parenthesis that may start the body of a statement, or -1. */
    private int body = -1;

    private Bracket(int at, int kind, int indent) {
      this.at = at;
      this.kind = kind;
      this.indent = indent;
    }

    char closer() {
      return CLOSERS.charAt(kind);
    }
  }

  private final Lexicon lexicon;
  private final byte[] text;

  /** By kind: how many closers are lacking, and the first bracket that counting leaves open. */
  private final int[] lacking = new int[OPENERS.length()];

  private final int[] firstOpen = new int[OPENERS.length()];

  private final Deque<Bracket> open = new ArrayDeque<>();

  /** The open brackets that are not yet due. */
  private final Deque<Bracket> pending = new ArrayDeque<>();

  private final List<Bracket> unclosed = new ArrayList<>();
  private int codeEnd;
  private int lineIndent;
  private int statementIndent;

  private Brackets(Lexicon lexicon, byte[] text) {
    this.lexicon = lexicon;
    this.text = text;
  }

  /** The brackets that lack a closer, in the order in which their closers are due. */
  static List<Bracket> unclosed(Lexicon lexicon, byte[] text) {
    Brackets brackets = new Brackets(lexicon, text);
    if (brackets.count() > 0) {
      brackets.match();
    }
    brackets.unclosed.sort(
        Comparator.<Bracket>comparingInt(each -> each.gapStart).thenComparingInt(each -> -each.at));
    return brackets.unclosed;
  }

  private int count() {
    Scanner scanner = new Scanner(lexicon, text);
    for (int at = scanner.first(); at < text.length; ) {
      int opens = OPENERS.indexOf(text[at]);
      int closes = CLOSERS.indexOf(text[at]);
      if (opens >= 0 && lacking[opens]++ == 0) {
        firstOpen[opens] = at;
      } else if (closes >= 0 && lacking[closes] > 0) {
        lacking[closes]--;
      }
      at = scanner.afterSpace(scanner.afterToken(at));
    }
    return lacking[0] + lacking[1] + lacking[2];
  }

  private void match() {
    Scanner scanner = new Scanner(lexicon, text);
    for (int at = scanner.first(); at < text.length; at = scanner.afterSpace(codeEnd)) {
      int indent = indentOf(at);
      if (indent >= 0) {
        startLine(at, indent);
      }
      int opens = OPENERS.indexOf(text[at]);
      int closes = CLOSERS.indexOf(text[at]);
      if (opens >= 0) {
        boolean block = opens == BRACE && lexicon.layout.hasBraces();
        if (block) {
          noteBody(at);
        }
        open.push(new Bracket(at, opens, block ? statementIndent : lineIndent));
        pending.push(open.element());
      } else if (closes >= 0) {
        close(closes, at);
      }
      codeEnd = scanner.afterToken(at);
    }
    while (!open.isEmpty()) {
      giveUp(text.length);
    }
  }

  /** The column of a token that is the first thing on its line, or else -1. */
  private int indentOf(int token) {
    int column = 0;
    int at = token - 1;
    for (; at >= 0 && (text[at] == ' ' || text[at] == '\t'); at--) {
      column += text[at] == '\t' ? TAB_WIDTH : 1;
    }
    return at < 0 || Bytes.isLineBreak(text[at]) ? column : -1;
  }

  private void startLine(int at, int indent) {
    boolean label = lexicon.layout.hasBraces() && isLabel(at);
    // A closer or a label may stand as far left as the line that opened its block.
    boolean closes =
        CLOSERS.indexOf(text[at]) >= 0 || (lexicon == Lexicon.RUBY && reads(text, at, "end)"));
    int dueFrom = label || closes ? indent + 1 : indent;
    while (!pending.isEmpty() && pending.element().indent >= dueFrom) {
      if (label && pending.element().kind == BRACE) {
        break;
      }
      setDue(pending.pop(), at);
    }
    boolean continues =
        !label && (text[at] == '|' || ";:{}([".indexOf(Bytes.at(text, codeEnd - 1)) < 0);
    lineIndent = indent;
    statementIndent = continues ? Math.min(statementIndent, indent) : indent;
    if (lexicon == Lexicon.C && (reads(text, at, "namespace") || reads(text, at, "extern \""))) {
      statementIndent = OUTERMOST;
    }
  }

  private boolean isLabel(int at) {
    int end = Bytes.wordEnd(text, at);
    return reads(text, at, "case ")
        || (reads(text, end, ":") && Bytes.isSpace(Bytes.at(text, end + 1)));
  }

  private void noteBody(int brace) {
    Bracket around = open.peek();
    if (around != null
        && around.kind == PARENTHESIS
        && around.gapStart < 0
        && around.body < 0
        && codeEnd < brace
        && Bytes.spaceEnd(text, codeEnd) == brace
        && ">,=:|".indexOf(text[codeEnd - 1]) < 0
        && Bytes.isLineBreak(Bytes.at(text, brace + 1))) {
      around.body = brace;
    }
  }

  private void close(int kind, int at) {
    // The closer belongs to a bracket that is not overdue, if the ones inside that can do without.
    Bracket owner = pending.peek();
    boolean owned = owner != null && owner.kind == kind;
    while (!open.isEmpty()) {
      Bracket inner = open.element();
      boolean mayLack = lacking[inner.kind] > 0 && inner.at >= firstOpen[inner.kind];
      boolean outdented = inner.gapStart >= 0 && lineIndent < inner.indent;
      if (inner.kind == kind && !(mayLack && owned && outdented)) {
        if (open.pop().gapStart < 0) {
          pending.pop();
        }
        statementIndent = Math.min(statementIndent, Math.max(inner.indent, 0));
        return;
      } else if (!mayLack) {
        return;
      }
      giveUp(at);
    }
  }

  /** Takes the innermost bracket to be unclosed, and due before this token at the latest. */
  private void giveUp(int token) {
    Bracket bracket = open.pop();
    if (bracket.gapStart < 0) {
      setDue(pending.pop(), token);
    }
    // A block that ends in a semicolon or a comma is an argument, and no body.
    if (bracket.body >= 0 && ";,".indexOf(text[bracket.gapStart - 1]) < 0) {
      bracket.gapStart = Bytes.spaceStart(text, bracket.body);
      bracket.gapEnd = bracket.body;
    }
    if (lacking[bracket.kind]-- > 0) {
      unclosed.add(bracket);
    }
  }

  private void setDue(Bracket bracket, int token) {
    bracket.gapStart = codeEnd;
    bracket.gapEnd = token;
  }
}

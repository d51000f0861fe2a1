package dev.coppice.worker.extract.kotlin;

import dev.coppice.worker.extract.UnclosedBrackets;
import dev.coppice.worker.syntax.FlatTree;
import dev.coppice.worker.syntax.Grammar;
import dev.coppice.worker.syntax.Parser;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Set;

/** Parses a file with errors again, with its brackets closed and newer syntax disguised. */
final class KotlinRepairs extends UnclosedBrackets {
  private static final int MAX_HEAD_BYTES = 2_000;

  /** Kotlin lets these be names too, which the grammar does not at the start of a statement. */
  private static final Set<String> MODIFIERS =
      Set.of(
          ("abstract actual annotation const enum expect external final infix init inline internal "
                  + "open operator override private protected public sealed suspend")
              .split(" "));

  private static final Set<String> DECLARING =
      Set.of("class", "interface", "object", "fun", "val", "var");

  private static final int OUTSIDE_HEAD = -1;

  /** How many parentheses are open in the head of the class that is being read. */
  private int headDepth = OUTSIDE_HEAD;

  /** Parses a file, and again where the grammar took a declaration for an expression unawares. */
  FlatTree read(Parser parser, byte[] source) {
    FlatTree tree = parse(parser, Grammar.KOTLIN, source);
    byte[] parsed = text.length == 0 ? source : text;
    text = parsed.clone();
    int annotated = FlatTree.NONE;
    for (int node = FlatTree.ROOT;
        node != FlatTree.NONE;
        node = tree.nextDescendant(FlatTree.ROOT, node)) {
      if (tree.is(node, "explicit_delegation")) {
        encloseDelegate(tree.start(tree.childOfKind(node, "by")));
      } else if (tree.is(node, "prefix_expression") && tree.end(node) > tree.end(annotated)) {
        annotated = node;
      } else if (tree.is(node, "infix_expression") && tree.end(node) <= tree.end(annotated)) {
        int operator = tree.nextNamed(node, tree.firstNamed(node));
        if (DECLARING.contains(word(tree.start(operator), tree.end(operator)))) {
          blank(tree.start(annotated), tree.start(operator));
        }
      }
    }
    return Arrays.equals(text, parsed) ? tree : parser.parse(Grammar.KOTLIN, text);
  }

  @Override
  protected int afterComment(int at) {
    if (reads(at, "//")) {
      return find(at, "\n");
    }
    int end = at;
    int depth = 0; // Comments nest.
    while (end < text.length && (depth > 0 || (end == at && reads(at, "/*")))) {
      int change = reads(end, "/*") ? 1 : reads(end, "*/") ? -1 : 0;
      depth += change;
      end += change == 0 ? 1 : 2;
    }
    return end;
  }

  @Override
  protected int afterToken(int at) {
    if (isInName(text[at])) {
      return afterWord(at);
    }
    trackHead(text[at]);
    if (reads(at, "<*>::")) {
      blank(at, at + 3);
    } else if (text[at] == '=' && assignsPastCall(at)) {
      text[at] = text[at - 1] == ' ' ? (byte) '%' : (byte) ' '; // Any operator keeps both sides.
    } else if (reads(at, "?.(") || negatesNameLikeOperator(at)) {
      blank(at, at + 1);
    } else if (text[at] == '(' && startsStatement(at)) {
      text[at - 1] = ';';
    } else if (reads(at, "..<")) {
      blank(at + 2, at + 3);
    } else if (reads(at, "$$\"") || reads(at, "$$$\"")) {
      blank(at, find(at, "\""));
    } else if (text[at] == ',' && endsList(afterSpace(at + 1))) {
      blank(at, at + 1);
    }
    return switch (text[at]) {
      case '"' -> reads(at, "\"\"\"") ? afterRawString(at) : afterString(at, "\"");
      case '\'' -> afterString(at, "'");
      case '`' -> afterString(at, "`");
      default -> at + 1;
    };
  }

  @Override
  protected boolean startsAfresh(int at, int indent) {
    return indent == 0
        && (reads(at, "fun ")
            || reads(at, "class ")
            || reads(at, "data class ")
            || reads(at, "object ")
            || reads(at, "interface "));
  }

  private int afterWord(int start) {
    int end = start + 1;
    while (end < text.length && isInName(text[end])) {
      end++;
    }
    String word = word(start, end);
    if ((word.equals("class") || word.equals("object")) && (start == 0 || text[start - 1] != ':')) {
      headDepth = 0;
    } else if (headDepth == 0 && (word.equals("val") || word.equals("var") || word.equals("fun"))) {
      headDepth = OUTSIDE_HEAD;
    }
    if (word.equals("by") && headDepth == 0) {
      encloseDelegate(start);
    } else if (reads(start, "actual va") && !startsLine(start)) {
      blank(start, end);
    } else if (reads(start, "fun interface ")) {
      blank(start, end);
    } else if (reads(start, "context(") && startsLine(start)) {
      int lineEnd = find(start, "\n");
      int closer = find(start, ")");
      blank(start, closer < lineEnd ? closer + 1 : start);
    } else if (reads(start, "class ")) {
      joinConstructor(afterName(afterSpace(end)));
    } else if (reads(start, "in ") && startsLine(start)) {
      blank(start, end); // It would continue the branch above it.
    } else if (reads(start, "is ") && startsLine(start)) {
      splitGuard(start);
    } else if (isModifierAsName(start, end)) {
      text[start] = '_';
    } else if (reads(end, ".") && (start == 0 || text[start - 1] != '.')) {
      joinReceiver(start);
    }
    return end;
  }

  private void trackHead(byte token) {
    if (headDepth == 0 && (token == '{' || token == '}')) {
      headDepth = OUTSIDE_HEAD;
    } else if (headDepth >= 0) {
      headDepth += token == '(' ? 1 : token == ')' ? -1 : 0;
    }
  }

  /** Spells {@code by a} as an argument, or the body after it would be a lambda passed to it. */
  private void encloseDelegate(int keyword) {
    int end = afterName(afterSpace(keyword + 2));
    end = reads(end, "(") ? afterPair(end, '(', ')') : end;
    if (reads(end, " {")) {
      text[keyword] = ' ';
      text[keyword + 1] = '(';
      text[end] = ')';
      headDepth++;
    }
  }

  /** Whether an assignment's target holds a call, as in {@code a().b = c}. The grammar has none. */
  private boolean assignsPastCall(int equals) {
    if (equals < 2 || !reads(equals, "= ")) {
      return false;
    }
    boolean compound = "+-*/%".indexOf(text[equals - 1]) >= 0;
    int at = equals - (compound ? 3 : 2);
    if (at < 0 || text[at + 1] != ' ') {
      return false;
    }
    int last = at;
    for (int depth = 0; at > 0 && last - at < MAX_HEAD_BYTES; at--) {
      depth += text[at] == ']' ? 1 : text[at] == '[' ? -1 : 0;
      if (depth == 0 && !isInName(text[at]) && ".?![".indexOf(text[at]) < 0) {
        break;
      }
    }
    boolean continues = reads(at + 1, ".") && startsLine(at + 1);
    return continues || ((text[at] == ')' || text[at] == '}') && (compound || reachesIn(at + 1)));
  }

  private boolean negatesNameLikeOperator(int at) {
    return (reads(at, "!is") || reads(at, "!in")) && afterName(at + 1) > at + 3;
  }

  private boolean reachesIn(int at) {
    return reads(at, ".") || reads(at, "?.") || reads(at, "!!") || reads(at, "[");
  }

  /** Whether a parenthesis starts a statement, which the grammar would join to the line above. */
  private boolean startsStatement(int at) {
    if (at == 0 || text[at - 1] == '\n' || !startsLine(at)) {
      return false;
    }
    int before = at - 1;
    while (before > 0 && Character.isWhitespace(text[before] & 0xff)) {
      before--;
    }
    return headDepth == OUTSIDE_HEAD && (text[before] == ')' || text[before] == '}');
  }

  /** Makes a second condition of the guard in {@code is A if b ->}. */
  private void splitGuard(int start) {
    for (int at = start; at < text.length && text[at] != '\n' && !reads(at, "->"); at++) {
      if (reads(at, " if ")) {
        blank(at, at + 3);
        text[at] = ',';
        return;
      }
    }
  }

  /** Brings a primary constructor up to the line of its class, by blanking what is between. */
  private void joinConstructor(int nameEnd) {
    int headEnd = reads(nameEnd, "<") ? afterPair(nameEnd, '<', '>') : nameEnd;
    int at = afterSpace(headEnd);
    while (reads(at, "@") || MODIFIERS.contains(word(at, afterName(at)))) {
      at = afterName(at + 1);
      at = afterSpace(reads(at, "(") ? afterPair(at, '(', ')') : at);
    }
    if (reads(at, "constructor") && find(headEnd, "\n") < at) {
      blank(headEnd, at);
    }
  }

  /**
   * Makes one name of the dotted receiver in {@code A.B.() -> C}. The extractor splits it again.
   */
  private void joinReceiver(int start) {
    int end = afterName(start);
    for (int at = start; text[end - 1] == '.' && reads(end, "(") && at < end - 1; at++) {
      text[at] = text[at] == '.' ? (byte) '_' : text[at];
    }
  }

  private boolean isModifierAsName(int start, int end) {
    boolean used = reads(end, ".") || reads(end, "?") || reads(end, "[") || reads(end, " =");
    return used && MODIFIERS.contains(word(start, end));
  }

  private String word(int start, int end) {
    return start < end ? new String(text, start, end - start, StandardCharsets.UTF_8) : "";
  }

  /** The end of a name, which may be dotted. */
  private int afterName(int start) {
    int end = start;
    while (end < text.length && (text[end] == '.' || isInName(text[end]))) {
      end++;
    }
    return end;
  }

  /** The end of what a bracket opens, or where that is far off, the next byte. */
  private int afterPair(int start, char opener, char closer) {
    int depth = 0;
    for (int at = start; at < Math.min(text.length, start + MAX_HEAD_BYTES); at++) {
      depth += text[at] == opener ? 1 : text[at] == closer ? -1 : 0;
      if (depth == 0) {
        return at + 1;
      }
    }
    return start + 1;
  }

  private static boolean isInName(byte next) {
    return next < 0 || next == '_' || Character.isLetterOrDigit(next);
  }

  private int afterRawString(int start) {
    int end = find(start + 3, "\"\"\"") + 3;
    while (reads(end, "\"")) {
      end++;
    }
    return end;
  }

  /** Whether a list ends here in which the grammar allows no trailing comma. */
  private boolean endsList(int at) {
    return reads(at, "->") || reads(at, ">") || reads(at, "]") || reads(at, ")");
  }

  private boolean startsLine(int at) {
    int before = at - 1;
    while (before >= 0 && (text[before] == ' ' || text[before] == '\t')) {
      before--;
    }
    return before < 0 || text[before] == '\n';
  }

  private int afterSpace(int from) {
    int at = from;
    while (at < text.length && (Character.isWhitespace(text[at] & 0xff) || afterComment(at) > at)) {
      at = Math.max(at + 1, afterComment(at));
    }
    return at;
  }

  private void blank(int start, int end) {
    Arrays.fill(text, start, end, (byte) ' ');
  }
}

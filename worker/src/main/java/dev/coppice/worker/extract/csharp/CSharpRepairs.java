package dev.coppice.worker.extract.csharp;

import dev.coppice.worker.extract.UnclosedBrackets;
import dev.coppice.worker.syntax.FlatTree;
import dev.coppice.worker.syntax.Grammar;
import dev.coppice.worker.syntax.Parser;
import java.util.Arrays;

/**
 * Parses a file without its directives, and where that shows errors, again with its brackets closed
 * and newer syntax disguised. Every byte keeps its place.
 */
final class CSharpRepairs extends UnclosedBrackets {
  private static final int MAX_NESTED_STRINGS = 16;

  private boolean inTypeHead;

  FlatTree parse(Parser parser, byte[] source) {
    text = source;
    return parse(parser, Grammar.C_SHARP, new Conditionals(this, source).flattened());
  }

  /** The end of the comment that starts here, or else this very place. */
  int endOfComment(int at) {
    return afterComment(at);
  }

  @Override
  protected int afterToken(int at) {
    if (isWordByte(at) && !isWordByte(at - 1)) {
      disguiseWord(at);
    } else if (reads(at, "[]") && startsValue(at)) {
      text[at] = '"'; // The caller has counted the bracket, so its closer is disguised in turn.
      return at + 1;
    } else if (at > 0 && reads(at - 1, "\"]") && startsValue(at - 1)) {
      text[at] = '"';
      return at + 1;
    } else if (text[at] == ';' && inTypeHead && at + 1 < text.length && text[at + 1] <= ' ') {
      text[at] = '{';
      text[at + 1] = '}';
      inTypeHead = false;
      return at + 2;
    }
    inTypeHead &= text[at] != '{' && text[at] != ';';
    return afterLiteral(at, 0);
  }

  boolean says(int at, String word) {
    return reads(at, word);
  }

  /** The end of the string or character that starts here, or else the next byte. */
  int afterLiteral(int at, int depth) {
    if (text[at] == '\'') {
      return afterString(at, "'");
    }
    int quote = at;
    boolean verbatim = false;
    boolean holes = false;
    for (; quote < text.length && quote < at + 3; quote++) {
      if (text[quote] != '@' && text[quote] != '$') {
        break;
      }
      verbatim |= text[quote] == '@';
      holes |= text[quote] == '$';
    }
    if (quote == text.length || text[quote] != '"') {
      return at + 1;
    }
    if (!verbatim && reads(quote, "\"\"\"")) {
      int end = quote;
      while (reads(end, "\"")) {
        end++;
      }
      return find(end, "\"".repeat(end - quote)) + end - quote;
    }
    return afterContent(quote + 1, verbatim, holes && depth < MAX_NESTED_STRINGS, depth);
  }

  @Override
  protected boolean startsAfresh(int at, int indent) {
    return indent == 0 && (reads(at, "namespace ") || reads(at, "public class "));
  }

  @Override
  protected void close(int opener, byte closer, int gapStart, int gapEnd) {
    int at = gapStart;
    while (closer == '}' && at < gapEnd - 1 && (text[at] == ';' || text[at] == '}')) {
      at++; // Past what closed the brackets inside this one.
    }
    if (at < gapEnd) {
      Arrays.fill(text, at, gapEnd, (byte) ' ');
      text[at] = closer;
      if (closer != '}' && at + 1 < gapEnd && !reads(gapEnd, "{")) {
        text[at + 1] = ';';
      }
    }
  }

  private int afterContent(int at, boolean verbatim, boolean holes, int depth) {
    int open = 0;
    while (at < text.length && (verbatim || text[at] != '\n')) {
      byte next = text[at];
      if (open > 0) {
        open += next == '{' ? 1 : next == '}' ? -1 : 0;
        at = next == '\'' && !reads(at + 2, "'") ? at + 1 : afterLiteral(at, depth + 1);
      } else if ((verbatim ? reads(at, "\"\"") : next == '\\') || (holes && reads(at, "{{"))) {
        at += 2;
      } else if (next == '"') {
        return at + 1;
      } else {
        open = holes && next == '{' ? 1 : 0;
        at++;
      }
    }
    return at;
  }

  /** The grammar knows no type without a body, {@code params} collection or {@code allows}. */
  private void disguiseWord(int at) {
    if (reads(at, "class ") || reads(at, "struct ") || reads(at, "interface ")) {
      inTypeHead |= !follows(at, ":") && !follows(at, ",");
    } else if (reads(at, "allows ref struct")) {
      Arrays.fill(text, at, at + "allows ref ".length(), (byte) ' ');
    } else if (reads(at, "params ")) {
      int end = at + "params ".length();
      while (isWordByte(end) || reads(end, ".")) {
        end++;
      }
      if (reads(end, "<")) {
        Arrays.fill(text, at, at + "params".length(), (byte) ' ');
      }
    }
  }

  private boolean startsValue(int at) {
    return follows(at, "=")
        || follows(at, "(")
        || follows(at, ",")
        || follows(at, ":")
        || follows(at, "=>")
        || follows(at, "??")
        || follows(at, " ?")
        || follows(at, " return");
  }

  private boolean follows(int at, String word) {
    while (at > 0 && text[at - 1] >= 0 && text[at - 1] <= ' ') {
      at--;
    }
    return at >= word.length() && reads(at - word.length(), word);
  }

  private boolean isWordByte(int at) {
    return at >= 0 && at < text.length && (text[at] == '_' || Character.isLetterOrDigit(text[at]));
  }
}

package dev.coppice.worker.extract;

import dev.coppice.worker.text.Bytes;

/**
 * Reads types that no grammar has parsed, as in a doc comment or a string, straight from the bytes.
 * A language says what one {@link #term} is. Reading stops at what it does not know.
 */
public abstract class TypeReader extends Part {
  protected final byte[] source = out.source();

  /** What is left of the text. */
  protected int at;

  protected int end;

  protected TypeReader(Part whole) {
    super(whole);
  }

  /** Reads a type that is no union, and returns its expression or -1. */
  protected abstract int term();

  /** Passes the operator between the options of a union, if one comes next. */
  protected boolean takeUnionOperator() {
    return take('|');
  }

  /** Passes white space, and the star that starts a comment's line. */
  protected void skipSpace() {
    boolean lineStart = false;
    for (; at < end && (isSpace(source[at]) || (lineStart && source[at] == '*')); at++) {
      lineStart = source[at] == '\n' || source[at] == '\r' || (lineStart && source[at] != '*');
    }
  }

  protected boolean isNamePart(byte part) {
    return part < 0 || part == '_' || Character.isLetterOrDigit(part);
  }

  /** Reads a type, and returns its expression or -1. */
  public final int type() {
    int type = term();
    while (takeUnionOperator()) {
      type = out.either(type, term());
    }
    return type;
  }

  /** Reads types with commas between them and a closing bracket, and returns their list. */
  protected final int list(char closer) {
    int start = out.startList();
    do {
      out.push(type());
    } while (take(','));
    take(closer);
    return out.endList(start);
  }

  /** Passes a name, which may be empty, and returns where it starts. */
  protected final int skipName() {
    skipSpace();
    int start = at;
    while (at < end && isNamePart(source[at])) {
      at++;
    }
    return start;
  }

  /** Passes the rest of what a bracket has opened. A comment's next tag ends it too. */
  protected final void skipPast(char opener, char closer) {
    for (int open = 1; at < end && open > 0 && source[at] != '@'; at++) {
      open += source[at] == opener ? 1 : source[at] == closer ? -1 : 0;
    }
  }

  /** The next byte after any space, or 0 at the end. */
  protected final byte peek() {
    skipSpace();
    return at < end ? source[at] : 0;
  }

  /** Passes a character, if it comes next after any space. */
  protected final boolean take(char wanted) {
    boolean found = peek() == wanted;
    at += found ? 1 : 0;
    return found;
  }

  /** Passes some text, if it comes next with no space before it. */
  protected final boolean takeAdjacent(String text) {
    boolean found = at + text.length() <= end && Bytes.reads(source, at, text);
    at += found ? text.length() : 0;
    return found;
  }

  /** Passes a whole word, if it comes next after any space. */
  public final boolean takeWord(String word) {
    skipSpace();
    int after = at + word.length();
    return (after >= end || !isNamePart(source[after])) && takeAdjacent(word);
  }

  protected static boolean isSpace(byte character) {
    return character >= 0 && character <= ' ';
  }
}

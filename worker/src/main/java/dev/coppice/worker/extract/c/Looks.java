package dev.coppice.worker.extract.c;

import static dev.coppice.worker.extract.c.Token.ACCESS;
import static dev.coppice.worker.extract.c.Token.AND;
import static dev.coppice.worker.extract.c.Token.ARROW;
import static dev.coppice.worker.extract.c.Token.ATTRIBUTE;
import static dev.coppice.worker.extract.c.Token.COMPOUND;
import static dev.coppice.worker.extract.c.Token.ELLIPSIS;
import static dev.coppice.worker.extract.c.Token.ENUM;
import static dev.coppice.worker.extract.c.Token.NAMESPACE;
import static dev.coppice.worker.extract.c.Token.NUMBER;
import static dev.coppice.worker.extract.c.Token.OPERATOR;
import static dev.coppice.worker.extract.c.Token.PRIMITIVE;
import static dev.coppice.worker.extract.c.Token.QUALIFIER;
import static dev.coppice.worker.extract.c.Token.SCOPE;
import static dev.coppice.worker.extract.c.Token.STRING;
import static dev.coppice.worker.extract.c.Token.TAG;
import static dev.coppice.worker.extract.c.Token.TEMPLATE;
import static dev.coppice.worker.extract.c.Token.TYPEOF;
import static dev.coppice.worker.extract.c.Token.USING;
import static dev.coppice.worker.extract.c.Token.WORD;

import dev.coppice.worker.text.Bytes;

/** What tokens look like. A file's facts cannot depend on other files, so it goes by convention. */
final class Looks {
  /** A name with qualifiers or template arguments. */
  static final int QUALIFIED = -2;

  static final int LIKE_A_TYPE = -1;
  static final int PLAIN = 0;
  static final int CAPITALS = 2;
  static final int LIKE_A_MACRO = 3;

  private Looks() {}

  static boolean isMacro(Tokens tokens, int token) {
    return tokens.kind(token) == WORD && of(tokens, token) >= CAPITALS;
  }

  static boolean isReserved(Tokens tokens, int word) {
    int start = tokens.start(word);
    return tokens.end(word) - start > 2
        && tokens.source[start] == '_'
        && tokens.source[start + 1] == '_';
  }

  /** Whether a word ends in {@code _t}, which C and POSIX reserve for types. */
  static boolean isTypeName(Tokens tokens, int word) {
    return tokens.kind(word) == WORD && Bytes.reads(tokens.source, tokens.end(word) - 2, "_t");
  }

  /** Positive where parentheses seem to hold parameters, negative where they hold arguments. */
  static int likeParameters(Tokens tokens, int open) {
    int close = tokens.closer(open);
    int first = tokens.kind(open + 1);
    if (first == ')' || first == ELLIPSIS || isTypeKeyword(first)) {
      return 2;
    }
    if (first != WORD && first != SCOPE && first != '[' && first != ATTRIBUTE) {
      return -2;
    }
    for (int at = open + 1; at < close; at = tokens.after(at)) {
      int kind = tokens.kind(at);
      int next = tokens.kind(at + 1);
      if (isTypeKeyword(kind)
          || kind == '='
          || ((kind == WORD || kind == '>') && startsDeclarator(next))) {
        return 2;
      }

      if (kind == NUMBER || kind == STRING || kind == ARROW || kind == '.') {
        return -2;
      }
      at = kind == WORD ? tokens.afterAngles(at + 1) - 1 : at;
      if (tokens.kind(at) == '>' && startsDeclarator(tokens.kind(at + 1))) {
        return 2;
      }
    }
    return 0;
  }

  /** Whether a header has words in an order that only C++ allows. */
  static boolean likeCpp(Tokens tokens) {
    tokens.cpp = true;
    boolean found = false;
    for (int at = 0; at < tokens.count() && !found; at++) {
      int next = tokens.kind(at + 1);
      found =
          switch (tokens.kind(at)) {
            case SCOPE -> next == WORD && tokens.kind(at - 1) == WORD && tokens.kind(at - 2) != '[';
            case NAMESPACE -> next == WORD || next == '{';
            case TEMPLATE -> next == '<';
            case ACCESS -> next == ':' && tokens.kind(at + 2) != NUMBER;
            case TAG -> next == WORD && tokens.reads(at, "class");
            case ENUM -> next == TAG;
            case USING -> next == WORD;
            case OPERATOR -> next == COMPOUND;
            case QUALIFIER -> next >= WORD && tokens.reads(at, "constexpr");
            default -> false;
          };
    }
    tokens.cpp = false;
    return found;
  }

  static boolean isTypeKeyword(int kind) {
    return kind >= PRIMITIVE && kind <= TYPEOF;
  }

  static boolean isPointer(int kind) {
    return kind == '*' || kind == '&' || kind == AND;
  }

  private static boolean startsDeclarator(int kind) {
    return kind == WORD || kind == ELLIPSIS || isPointer(kind);
  }

  /** How likely a word is to be a macro that decorates a declaration, on the scale above. */
  static int of(Tokens tokens, int word) {
    byte[] source = tokens.source;
    int start = tokens.start(word);
    int end = tokens.end(word);
    byte last = source[end - 1];
    if (last == 't' && isTypeName(tokens, word)) {
      return LIKE_A_TYPE;
    }
    boolean endsInDigit = last >= '0' && last <= '9';
    if (isReserved(tokens, word)) {
      return endsInDigit ? LIKE_A_TYPE : LIKE_A_MACRO;
    }
    boolean parted = false;
    for (int at = end - 1; at >= start; at--) {
      if (source[at] >= 'a') {
        boolean capitalized = source[start] <= 'Z';
        // A project's prefix may be in mixed case, as in Py_UNUSED.
        if (capitalized && parted && end - at > 5 && at - start < 4) {
          return LIKE_A_MACRO;
        }
        return capitalized || endsInDigit ? LIKE_A_TYPE : PLAIN;
      }
      parted |= source[at] == '_';
    }
    if (end - start < 3) {
      return PLAIN;
    }
    return parted ? LIKE_A_MACRO : CAPITALS;
  }
}

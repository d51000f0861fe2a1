package dev.coppice.worker.extract.c;

import static dev.coppice.worker.extract.c.Token.AND;
import static dev.coppice.worker.extract.c.Token.ARROW;
import static dev.coppice.worker.extract.c.Token.ASM;
import static dev.coppice.worker.extract.c.Token.ATTRIBUTE;
import static dev.coppice.worker.extract.c.Token.CASE;
import static dev.coppice.worker.extract.c.Token.COMPOUND;
import static dev.coppice.worker.extract.c.Token.CONTROL;
import static dev.coppice.worker.extract.c.Token.ELLIPSIS;
import static dev.coppice.worker.extract.c.Token.ELSE;
import static dev.coppice.worker.extract.c.Token.ENUM;
import static dev.coppice.worker.extract.c.Token.JUMP;
import static dev.coppice.worker.extract.c.Token.KEYWORD;
import static dev.coppice.worker.extract.c.Token.NOISE;
import static dev.coppice.worker.extract.c.Token.NUMBER;
import static dev.coppice.worker.extract.c.Token.OPERATOR;
import static dev.coppice.worker.extract.c.Token.OR;
import static dev.coppice.worker.extract.c.Token.PRIMITIVE;
import static dev.coppice.worker.extract.c.Token.QUALIFIER;
import static dev.coppice.worker.extract.c.Token.REQUIRES;
import static dev.coppice.worker.extract.c.Token.STRING;
import static dev.coppice.worker.extract.c.Token.TAG;
import static dev.coppice.worker.extract.c.Token.TYPEOF;
import static dev.coppice.worker.extract.c.Token.USING;
import static dev.coppice.worker.extract.c.Token.WORD;
import static dev.coppice.worker.facts.Exprs.NONE;

import dev.coppice.worker.extract.c.Head.Place;

/** The {@link Repairs} of statements and expressions. */
final class CodeRepairs {
  private final Repairs repairs;
  private final Tokens tokens;
  private final Edits edits;

  CodeRepairs(Repairs repairs, Tokens tokens, Edits edits) {
    this.repairs = repairs;
    this.tokens = tokens;
    this.edits = edits;
  }

  /** Repairs the statements in a pair of brackets, and returns the token after them. */
  int block(int open) {
    int close = tokens.closer(open);
    for (int at = open + 1; at < close; ) {
      at = Math.max(at + 1, statement(at, close));
    }
    return close + 1;
  }

  int restOfStatement(int from, int to) {
    int end = from;
    boolean unclosed = false;
    while (end < to && tokens.kind(end) != ';' && !(end > from && beginsStatement(end))) {
      unclosed |= Tokens.isOpener(tokens.kind(end)) && tokens.closer(end) == end;
      end = tokens.after(end);
    }
    end = Math.min(end, to);
    if (!unclosed && (tokens.kind(end) == ';' || tokens.kind(end) == ')')) {
      expression(from, end);
      return end + 1;
    }
    // It is still being typed. The parser would take what follows for its rest.
    edits.setAside(from, end);
    if (from < end) {
      edits.overwrite(from, ';');
    } else if (from > 0) {
      edits.append(from - 1, ';');
    }
    return end;
  }

  /** Whether a token starts a line, and cannot continue the expression before it. */
  private boolean beginsStatement(int token) {
    if (!tokens.startsLine(token)) {
      return false;
    }
    int kind = tokens.kind(token);
    int before = tokens.kind(token - 1);
    if (kind >= CONTROL && kind <= JUMP) {
      return kind != CASE || before != '=';
    }
    boolean ended = before == WORD || before == NUMBER || before == ']' || before == ')';
    if (Looks.isTypeKeyword(kind)) {
      return ended || before == '.' || before == ARROW;
    }
    return kind == WORD
        && ended
        && before != ')'
        && !Looks.isMacro(tokens, token)
        && !Looks.isMacro(tokens, token - 1);
  }

  /** Takes out the attribute or extension that starts here, if one does, and returns its end. */
  int decoration(int at) {
    int kind = tokens.kind(at);
    int after = at + 1;
    if (kind == ASM) {
      while (tokens.kind(after) >= WORD) {
        after++;
      }
      after = Tokens.isOpener(tokens.kind(after)) ? tokens.after(after) : at + 1;
      edits.setAside(at, after);
      return after;
    }
    if (kind == ATTRIBUTE && tokens.kind(after) == '(') {
      after = tokens.after(after);
    } else if (kind == '[' && tokens.kind(after) == '[') {
      after = tokens.after(at);
    } else if (kind != NOISE && kind != ATTRIBUTE) {
      return at;
    }
    edits.blank(at, after);
    return after;
  }

  void expression(int from, int to) {
    for (int at = from; at < to; ) {
      at =
          switch (tokens.kind(at)) {
            case WORD -> word(at);
            case '(' -> parenthesized(at);
            case '{' -> braced(at);
            case ATTRIBUTE, NOISE, ASM -> decoration(at);
            case TYPEOF -> tokens.reads(at, "decltype") ? at + 1 : typeOf(at);
            case OPERATOR -> operator(at);
            case REQUIRES ->
                tokens.after(tokens.kind(at + 1) == '(' ? tokens.after(at + 1) : at + 1);
            case PRIMITIVE, QUALIFIER -> conversion(at);
            default -> at + 1;
          };
    }
  }

  /** Replaces each argument that is no expression, which only a macro can take, with a 0. */
  void arguments(int open) {
    int close = tokens.closer(open);
    if (tokens.reads(open - 1, "offsetof")) {
      edits.overwrite(open - 1, '_'); // As a keyword, it takes less than it does as a macro.
    }
    for (int at = open + 1; at <= close && close > open + 1; ) {
      int end = tokens.endOfItem(at, close);
      if (at == end) {
        int comma = at == close ? at - 1 : at;
        edits.blank(comma, comma + 1);
      } else if (isExpression(at, end)) {
        expression(at, end);
      } else {
        edits.replace(at, end, '0');
      }
      at = end + 1;
    }
  }

  private int statement(int at, int to) {
    int next = tokens.kind(at + 1);
    switch (tokens.kind(at)) {
      case '{' -> {
        return block(at);
      }
      case ';', '}' -> {
        return at + 1;
      }
      case ELSE -> {
        if (next == '{' && tokens.reads(at, "do") && tokens.kind(tokens.after(at + 1)) == WORD) {
          edits.blank(at, at + 1); // A macro holds the while.
        }
        return at + 1;
      }
      case CONTROL -> {
        int open = next >= WORD ? at + 2 : at + 1;
        edits.setAside(at + 1, open);
        if (tokens.closer(open) > open && tokens.reads(at, "for")) {
          return block(open);
        }
        if (tokens.kind(open) == '(' && tokens.closer(open) == open) {
          return restOfStatement(at, to);
        }
        expression(open + 1, tokens.closer(open));
        return tokens.kind(open) == '(' ? tokens.after(open) : open;
      }
      case CASE -> {
        return label(at, to);
      }
      case PRIMITIVE, QUALIFIER, TAG, ENUM, TYPEOF, USING -> {
        return repairs.declaration(at, to, Place.BLOCK, NONE);
      }
      case ATTRIBUTE, NOISE, ASM, '[' -> {
        int after = decoration(at);
        return after > at ? after : restOfStatement(at, to);
      }
      case WORD -> {
        return next == ':' ? at + 2 : next == '(' ? call(at, to) : named(at, to);
      }
      default -> {
        return restOfStatement(at, to);
      }
    }
  }

  private int label(int keyword, int to) {
    int at = keyword + 1;
    for (; at < to && tokens.kind(at) != ':' && tokens.kind(at) != ';'; at = tokens.after(at)) {
      if (tokens.kind(at) == ELLIPSIS) {
        edits.blank(at, at + 1);
        edits.overwrite(at, '-');
      }
    }
    expression(keyword + 1, at);
    return at + 1;
  }

  private int named(int at, int to) {
    int after = tokens.afterName(at);
    int next = tokens.kind(after);
    boolean alone = after == at + 1 && (next >= WORD || next == '{' || next == '}');
    if (alone
        && ((next >= CONTROL && next <= JUMP)
            || (tokens.startsLine(after) && Looks.isMacro(tokens, at)))) {
      edits.replace(at, after, ';');
      return after;
    }
    boolean declares = next == WORD || Looks.isTypeKeyword(next) || next == ATTRIBUTE;
    if (Looks.isPointer(next) && next != AND && tokens.kind(after + 1) >= WORD) {
      int following = tokens.kind(after + 2);
      declares =
          following == WORD || (following == '(' && tokens.kind(tokens.after(after + 2)) == ';');
    }
    return declares ? repairs.declaration(at, to, Place.BLOCK, NONE) : restOfStatement(at, to);
  }

  /** A statement that starts with a call, which may be a macro for a loop, a type or a variable. */
  private int call(int at, int to) {
    int after = tokens.after(at + 1);
    int next = tokens.kind(after);
    if (!tokens.startsLine(after) && after > at + 2) {
      int name = next == '*' ? after + 1 : after;
      int following = tokens.kind(name + 1);
      if (tokens.kind(name) == WORD && (following == '=' || following == ';' || following == ',')) {
        return repairs.declaration(at, to, Place.BLOCK, NONE);
      }
    }
    boolean unary =
        (next == '*' || next == COMPOUND)
            && tokens.startsLine(after)
            && tokens.end(after) == tokens.start(after + 1);
    if (after > at + 2 && (next == '{' || next == '}' || next >= WORD || unary)) {
      arguments(at + 1);
      edits.append(after - 1, ';');
      return after;
    }
    return restOfStatement(at, to);
  }

  private int word(int at) {
    int after = tokens.kind(at + 1) == '(' ? tokens.after(at + 1) : at + 1;
    int next = tokens.kind(after);
    boolean inText = tokens.kind(at - 1) == STRING || next == STRING;
    if (inText || (next == WORD && tokens.kind(after + 1) == STRING)) {
      while (tokens.kind(after) == WORD && Looks.isMacro(tokens, after)) {
        after += tokens.kind(after + 1) == '(' ? tokens.after(after + 1) - after : 1;
      }
      edits.setAside(at, after);
    } else if (next == WORD && tokens.kind(at + 2) == STRING && tokens.kind(after + 2) == STRING) {
      edits.setAside(at, after);
    } else if (after > at + 1 && !(next == '(' && tokens.kind(after - 2) == '*')) {
      arguments(at + 1);
    }
    return after;
  }

  /** Makes an identifier of an operator that is called by its name. */
  private int operator(int keyword) {
    int after = tokens.afterName(keyword);
    edits.overwrite(keyword, '_');
    edits.setAside(keyword + 1, after);
    return after;
  }

  /** The grammar converts to no type that starts with these words. */
  private int conversion(int at) {
    boolean sized =
        tokens.kind(at + 1) == '('
            && tokens.kind(at - 1) != PRIMITIVE
            && (tokens.reads(at, "unsigned")
                || tokens.reads(at, "long")
                || tokens.reads(at, "short"));
    if (sized || tokens.reads(at, "typename")) {
      edits.write(at, sized ? "int" : "");
    }
    return at + 1;
  }

  /** Sets aside the operand of a typeof, and returns the token after it. */
  int typeOf(int at) {
    int after = tokens.kind(at + 1) == '(' ? tokens.after(at + 1) : at + 1;
    edits.setAside(at + 1, tokens.reads(at, "decltype") ? at + 1 : after);
    return after;
  }

  /** Takes the attributes out of a cast. */
  private int parenthesized(int open) {
    int close = tokens.closer(open);
    int types = 0;
    int at = open + 1;
    for (int kind = tokens.kind(at);
        kind == '*' || (kind >= WORD && kind <= ENUM);
        kind = tokens.kind(++at)) {
      types += kind == PRIMITIVE || (kind == WORD && !isAttribute(at)) ? 1 : 0;
    }
    if (at < close || (types == 0 && !(isAttribute(open + 1) && close > open + 2))) {
      expression(open + 1, close);
      return close + 1;
    }
    for (at = open + 1; at < close; at++) {
      boolean trails =
          types > 0
              && (tokens.kind(at - 1) >= WORD || (tokens.kind(at - 1) == '*' && !tokens.cpp))
              && (tokens.kind(at + 1) == '*' || !tokens.cpp);
      boolean adjoins = trails || tokens.kind(at + 1) >= WORD;
      if (tokens.kind(at) == WORD && adjoins && isAttribute(at)) {
        edits.setAside(at, at + 1);
      }
    }
    return close + 1;
  }

  private boolean isAttribute(int word) {
    int before = tokens.kind(word - 1);
    return before != TAG
        && before != ENUM
        && Looks.isReserved(tokens, word)
        && Looks.isMacro(tokens, word);
  }

  /** The body of a lambda or of a statement expression, or else a list of initializers. */
  private int braced(int open) {
    int close = tokens.closer(open);
    if (tokens.find(';', open + 1, close) < close
        || (tokens.kind(close - 1) == '}' && tokens.kind(open + 1) == CONTROL)) {
      return block(open);
    }
    int word = open + 1;
    while (word < close && tokens.kind(word) < WORD && tokens.kind(word) != '{') {
      word++;
    }
    if (word == close) {
      edits.blank(open + 1, close); // A table of literals has no facts, and may be huge.
      return close + 1;
    }
    for (int at = open + 1; at < close; at = tokens.after(at)) {
      int after = tokens.after(at);
      int next = tokens.kind(after);
      boolean isMacro =
          tokens.kind(at) == '(' ? tokens.kind(at - 1) == WORD : tokens.kind(at) == WORD;
      if (isMacro
          && (next == WORD
              || (next == '{' && tokens.startsLine(after) && Looks.isMacro(tokens, at - 1))
              || (next == '.' && !tokens.cpp && tokens.startsLine(after)))) {
        edits.append(after - 1, ',');
      } else if (tokens.kind(at) == '[' && tokens.kind(at + 2) == ELLIPSIS) {
        edits.blank(at + 2, at + 3);
        edits.overwrite(at + 2, '-');
      }
    }
    expression(open + 1, close);
    return close + 1;
  }

  private boolean isExpression(int from, int to) {
    int first = tokens.kind(from);
    int last = tokens.kind(to - 1);
    if (first == '{' || first == '[') {
      return true;
    }
    if (Looks.isTypeKeyword(first)) {
      int second = tokens.kind(from + 1);
      return tokens.cpp
          && first == PRIMITIVE
          && (second == '{' || (second == '(' && Looks.likeParameters(tokens, from + 1) <= 0));
    }
    if (first == '.' || first == CONTROL || first == JUMP || first == ELSE || first == '=') {
      return false;
    }
    if (last > ' '
        && last < WORD
        && last != ')'
        && last != ']'
        && last != '}'
        && !(last == '>' && tokens.cpp && to > from + 1)) {
      return false;
    }
    if (to == from + 1) {
      // The parser takes some names of types for keywords, and 0_suffix for no number.
      boolean isPasted = first == NUMBER && tokens.holds(from, '_');
      return !Looks.isTypeName(tokens, from)
          && !isPasted
          && first != COMPOUND
          && first != AND
          && first != OR
          && first != ELLIPSIS;
    }
    boolean hasText = false;
    boolean adjoining = false;
    for (int at = from; at < to; ) {
      int kind = tokens.kind(at);
      if (kind == ';') {
        return false;
      }
      at = kind == WORD ? tokens.afterAngles(at + 1) : tokens.after(at);
      hasText |= kind == STRING;
      adjoining |= kind == WORD && at < to && tokens.kind(at) >= WORD && tokens.kind(at) != KEYWORD;
    }
    return hasText || !adjoining;
  }
}

package dev.coppice.worker.extract.c;

import static dev.coppice.worker.extract.c.Token.ACCESS;
import static dev.coppice.worker.extract.c.Token.AND;
import static dev.coppice.worker.extract.c.Token.ATTRIBUTE;
import static dev.coppice.worker.extract.c.Token.ELLIPSIS;
import static dev.coppice.worker.extract.c.Token.ENUM;
import static dev.coppice.worker.extract.c.Token.NAMESPACE;
import static dev.coppice.worker.extract.c.Token.OPERATOR;
import static dev.coppice.worker.extract.c.Token.OR;
import static dev.coppice.worker.extract.c.Token.QUALIFIER;
import static dev.coppice.worker.extract.c.Token.REQUIRES;
import static dev.coppice.worker.extract.c.Token.SCOPE;
import static dev.coppice.worker.extract.c.Token.STRING;
import static dev.coppice.worker.extract.c.Token.TAG;
import static dev.coppice.worker.extract.c.Token.TEMPLATE;
import static dev.coppice.worker.extract.c.Token.USING;
import static dev.coppice.worker.extract.c.Token.WORD;
import static dev.coppice.worker.facts.Exprs.NONE;

import dev.coppice.worker.extract.c.Head.Place;

/**
 * Rewrites declarations that hold unexpanded macros into ones that the grammars accept, which is
 * both surer and quicker than their recovery from errors. It follows brackets and semicolons only.
 */
final class Repairs {
  /** Whether something was seen that C lacks, such as a method or a reference. */
  boolean sawCpp;

  private final Tokens tokens;
  private final Edits edits;
  private final CodeRepairs code;

  Repairs(Tokens tokens, Edits edits) {
    this.tokens = tokens;
    this.edits = edits;
    this.code = new CodeRepairs(this, tokens, edits);
  }

  CodeRepairs code() {
    return code;
  }

  void declarations(int from, int to, Place place, int className) {
    for (int at = from; at < to; ) {
      at = Math.max(at + 1, declaration(at, to, place, className));
    }
  }

  /** Repairs the declaration that starts here, and returns the token after it. */
  int declaration(int at, int to, Place place, int className) {

    int next = tokens.kind(at + 1);
    return switch (tokens.kind(at)) {
      case ';', '}' -> at + 1;
      case '{' -> code.block(at);
      case TEMPLATE -> next == '<' ? templateParameters(at + 1) : instantiation(at, to);
      case REQUIRES -> afterConstraint(at + 1);
      case NAMESPACE -> namespace(at, to);
      case USING -> using(at, to);
      case ACCESS -> access(at);
      default -> {
        if (next == TEMPLATE && tokens.kind(at) == QUALIFIER) {
          yield instantiation(at, to);
        }
        if (next == STRING && tokens.kind(at) == QUALIFIER) {
          yield tokens.kind(at + 2) == '{' ? body(at + 2, place, NONE) : at + 2;
        }
        if (next == ':' && place == Place.CLASS && tokens.startsLine(at + 2)) {
          edits.setAside(at, at + 2); // A macro for an access specifier.
          yield at + 2;
        }
        if (next == '('
            && place != Place.BLOCK
            && tokens.find(';', at + 2, tokens.closer(at + 1)) < tokens.closer(at + 1)) {
          yield group(at, place, className);
        }
        int body = place == Place.FILE && !tokens.cpp ? oldStyleBody(at) : NONE;
        yield body == NONE ? declarators(at, to, place, className) : code.block(body);
      }
    };
  }

  void parameters(int open) {
    Head head = new Head(this, tokens, edits);
    int close = tokens.closer(open);
    for (int at = open + 1; at < close; ) {
      int end = tokens.endOfItem(at, close);
      head.repair(at, end, Place.PARAMETER, NONE);
      if (tokens.kind(head.end()) == '=') {
        sawCpp = true;
        if (tokens.kind(head.end() + 1) == '{') {
          edits.replace(head.end() + 1, end, '0');
        }
      }
      at = end + 1;
    }
  }

  /** Repairs a struct, union, class or enum with its body, if it has one, and returns its end. */
  int tag(int keyword) {
    boolean isEnum = tokens.kind(keyword) == ENUM;
    int from = keyword + (isEnum && tokens.kind(keyword + 1) == TAG ? 2 : 1);
    int name = NONE;
    int at = from;
    boolean endsInCall = false;
    for (int before = NONE; at > before; ) {
      before = at;
      if (tokens.kind(at) == WORD || tokens.kind(at) == SCOPE) {
        int after = Math.max(tokens.afterName(at), at + 1);
        endsInCall = tokens.kind(after) == '(';
        boolean better = name == NONE || Looks.isMacro(tokens, name) || !Looks.isMacro(tokens, at);
        name = !endsInCall && better && !tokens.reads(at, "final") ? at : name;
        at = endsInCall ? tokens.after(after) : after;
      } else if (tokens.kind(at) == ATTRIBUTE || tokens.kind(at + 1) == '[') {
        at = code.decoration(at);
      }
    }
    int open = tokens.kind(at) == ':' ? bodyAfterBases(at) : at;
    if (tokens.kind(open) != '{' || (endsInCall && name != NONE)) {
      return reference(keyword, from, name, at);
    }
    sawCpp |= open > at && !isEnum;
    setAsideAllBut(name, from, at);
    if (isEnum) {
      edits.setAside(at, open);
      enumerators(open);
      return tokens.after(open);
    }
    return body(open, Place.CLASS, name == NONE ? NONE : lastPart(name));
  }

  private int reference(int keyword, int from, int name, int stop) {
    // Else two words after the keyword are a tag and a variable.
    boolean announces = tokens.reads(keyword, "class") || tokens.kind(keyword - 1) == '>';
    if (name != NONE && tokens.kind(stop) == ';' && announces) {
      setAsideAllBut(name, from, stop);
      return stop;
    }
    int at = from;
    while (code.decoration(at) > at) {
      at = code.decoration(at);
    }
    int after = tokens.afterName(at);
    if (tokens.kind(after) == '(' && Looks.isMacro(tokens, at) && tokens.kind(after + 1) == WORD) {
      edits.setAside(after, tokens.after(after));
      return tokens.after(after);
    }
    return after;
  }

  private int bodyAfterBases(int colon) {
    int at = colon + 1;
    while (tokens.kind(at) >= WORD
        || tokens.kind(at) == SCOPE
        || tokens.kind(at) == ','
        || tokens.kind(at) == ELLIPSIS
        || tokens.kind(at) == '(') {
      at = tokens.afterAngles(tokens.after(at));
    }
    return at;
  }

  private int lastPart(int name) {
    int at = name;
    while (tokens.kind(tokens.afterAngles(at + 1)) == SCOPE) {
      at = tokens.afterAngles(at + 1) + 1;
    }
    return at;
  }

  private void setAsideAllBut(int name, int from, int to) {
    if (name == NONE) {
      edits.setAside(from, to);
      return;
    }
    edits.setAside(from, name);
    int after = tokens.afterName(name);
    edits.setAside(tokens.reads(after, "final") ? after + 1 : after, to);
  }

  private void enumerators(int open) {
    int close = tokens.closer(open);
    for (int at = open + 1; at < close; ) {
      int end = tokens.endOfItem(at, close);
      if (tokens.kind(at) == WORD && tokens.kind(at + 1) == '(') {
        int after = tokens.after(at + 1);
        edits.setAside(at, after, Edits.Role.INVOCATION);
        at = tokens.kind(after) == '=' ? end : after;
        edits.setAside(after, at);
        edits.blank(at, tokens.kind(at) == ',' ? at + 1 : at);
      } else if (at < end) {
        int equals = tokens.find('=', at, end);
        edits.setAside(at + 1, equals);
        code.expression(equals, end);
        at = end + 1;
      } else {
        at++;
      }
    }
  }

  /**
   * Repairs what follows a variable's head, and returns its end. Outside functions, a word after a
   * brace ends it too, so that a misread head does not swallow the next declaration.
   */
  private int rest(int from, int to, Place place) {
    if (place == Place.BLOCK && tokens.kind(from) == '=') {
      return code.restOfStatement(from, to);
    }
    int end = from;
    while (end < to && tokens.kind(end) != ';') {
      end = tokens.after(end);
      if (place != Place.BLOCK && tokens.kind(end - 1) == '}' && tokens.kind(end) >= WORD) {
        break;
      }
    }
    code.expression(from, Math.min(end, to));
    return end;
  }

  private int declarators(int from, int to, Place place, int className) {
    Head head = new Head(this, tokens, edits);
    head.repair(from, to, place, className);
    int at = head.end();
    int kind = tokens.kind(at);
    if (head.parameters == NONE) {
      sawCpp |= place == Place.CLASS && kind == '=';
      return kind >= WORD || at == from ? at : rest(at, to, place);
    }
    sawCpp |= place == Place.CLASS && kind == '{';
    boolean initializers = false;
    for (; at < to && kind != ';' && kind != '=' && kind != ','; kind = tokens.kind(at)) {
      if (kind == REQUIRES) {
        at = Math.max(at + 1, afterConstraint(at + 1));
        continue;
      }
      if (kind == '{'
          && !(initializers
              && tokens.kind(at - 1) != ')'
              && tokens.kind(at - 1) != '}'
              && tokens.kind(at - 1) != ELLIPSIS)) {
        return code.block(at);
      }
      if (kind >= NAMESPACE && kind <= ACCESS && tokens.kind(at - 1) != SCOPE) {
        return at;
      }
      initializers |= kind == ':';
      if (initializers && kind == '(') {
        code.arguments(at);
      }
      at = kind >= WORD ? tokens.afterAngles(at + 1) : tokens.after(at);
      at += initializers && tokens.kind(at) == ',' ? 1 : 0;
    }

    return code.restOfStatement(at, to);
  }

  /** The body of a function whose parameters are declared after their list, as before 1989. */
  private int oldStyleBody(int from) {
    int open = from;
    while (tokens.kind(open) >= WORD || tokens.kind(open) == '*') {
      open++;
    }
    if (tokens.kind(open) != '('
        || tokens.kind(tokens.after(open)) < WORD
        || Looks.likeParameters(tokens, open) != 0
        || Looks.isMacro(tokens, open - 1)) {
      return NONE;
    }
    int body = tokens.after(open);
    for (int name = open + 1; name < tokens.closer(open) && tokens.kind(body) != '{'; name += 2) {
      body = tokens.find(';', body, tokens.count()) + 1;
    }
    if (tokens.kind(body) != '{' || tokens.kind(body - 1) != ';') {
      return NONE;
    }
    new Head(this, tokens, edits).repair(from, open, Place.PARAMETER, NONE);
    return body;
  }

  /** The grammar takes no pointer or reference as a default. */
  private int templateParameters(int open) {
    int after = tokens.afterAngles(open);
    for (int at = open + 1; at < after - 1; at++) {
      at = tokens.endOfItem(at, after - 1);
      if (Looks.isPointer(tokens.kind(at - 1))) {
        edits.blank(at - 1, at);
      }
    }
    return after;
  }

  /** An explicit instantiation only uses names. */
  private int instantiation(int from, int to) {
    int end = Math.min(tokens.find(';', from, to) + 1, to);
    edits.setAside(from, end);
    return end;
  }

  /** A macro whose last argument is declarations. They are taken to stand in its place. */
  private int group(int macro, Place place, int className) {
    int close = tokens.closer(macro + 1);
    int first = macro + 2;
    while (tokens.kind(first) == ',' || tokens.kind(first + 1) == ',') {
      first++;
    }
    edits.setAside(macro, first);
    edits.blank(close, tokens.kind(close + 1) == ';' ? close + 2 : close + 1);
    declarations(first, close, place, className);
    return close + 1;
  }

  private int namespace(int keyword, int to) {
    int after = tokens.afterName(keyword + 1);
    int open = after;
    while (tokens.kind(open) >= WORD || tokens.kind(open) == '(' || tokens.kind(open) == '[') {
      open = tokens.after(open);
    }
    if (tokens.kind(open) != '{') {
      return tokens.find(';', after, to);
    }
    edits.setAside(after, tokens.kind(after - 1) == SCOPE ? after : open);
    return body(open, Place.FILE, NONE);
  }

  private int using(int keyword, int to) {
    int end = tokens.find(';', keyword, to);
    int equals = tokens.find('=', keyword, end);
    if (equals < end && tokens.kind(keyword + 1) == WORD && tokens.kind(equals - 1) != OPERATOR) {
      edits.setAside(keyword + 2, equals);
    }
    return end;
  }

  private int access(int keyword) {
    if (tokens.kind(keyword + 1) == WORD && tokens.kind(keyword + 2) == ':') {
      edits.setAside(keyword + 1, keyword + 2);
      return keyword + 3;
    }
    return keyword + 2;
  }

  private int afterConstraint(int from) {
    int at = from - 1;
    do {
      boolean hasBody = tokens.kind(at + 1) == REQUIRES;
      at += tokens.kind(at + 1) == '!' || hasBody ? 2 : 1;
      at = tokens.kind(at) == '(' ? tokens.after(at) : tokens.afterName(at);
      at = hasBody ? tokens.after(at) : at;
    } while (tokens.kind(at) == AND || tokens.kind(at) == OR);
    return at;
  }

  private int body(int open, Place place, int className) {
    declarations(open + 1, tokens.closer(open), place, className);
    return tokens.after(open);
  }
}

package dev.coppice.worker.extract.c;

import static dev.coppice.worker.extract.c.Token.WORD;
import static dev.coppice.worker.facts.Exprs.NONE;

import dev.coppice.worker.extract.FactsBuilder;
import dev.coppice.worker.extract.c.Edits.Role;
import dev.coppice.worker.facts.CForms;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;

/** Reads what the parser did not get to see, as the walk passes it and so in the right scope. */
final class Asides {
  private final FactsBuilder out;
  private final Edits edits;
  private final Lexer lexer;
  private final Tokens tokens;
  private final Tokens skipped;
  private final Phrases phrases;
  private final int fileLocal;
  private int span;
  private int nextStart;
  private int readUpTo;
  private int head = NONE;

  Asides(FactsBuilder out, Edits edits, boolean cpp, int fileLocal) {
    this.out = out;
    this.edits = edits;
    this.fileLocal = fileLocal;
    lexer = new Lexer(out.source());
    tokens = new Tokens(out.source(), cpp, 64);
    skipped = new Tokens(out.source(), cpp, 16);
    phrases = new Phrases(out, tokens);
    edits.sortSpans();
    nextStart = edits.start(0);
  }

  /** Reads the spans that start before a byte, and returns the value of the last. */
  int readBefore(int offset) {
    int value = NONE;
    while (nextStart < offset) {
      if (nextStart >= readUpTo) {
        readUpTo = edits.end(span);
        value = read(edits.role(span));
      }
      nextStart = edits.start(++span);
    }
    return value;
  }

  /** The function that a macro has just begun, if one has; its body is the caller's to visit. */
  int takeHead() {
    int taken = head;
    head = NONE;
    return taken;
  }

  private int read(Role role) {
    tokens.clear();
    for (int at = lexer.code(tokens, nextStart, readUpTo); at < readUpTo; ) {
      skipped.clear();
      at = lexer.code(tokens, lexer.directive(skipped, at), readUpTo);
    }
    tokens.pair();
    if (role == Role.FIELD) {
      int comma = tokens.endOfItem(0, tokens.count());
      return phrases.path(phrases.read(0, comma), comma + 1, tokens.count());
    }
    if (role == Role.USES || tokens.kind(1) != '(') {
      // Whatever it declares is its own.
      boolean declares = tokens.count() > 2 && !out.kind(out.scope()).isModule();
      int outer =
          declares
              ? out.enter(out.declare(Kind.BLOCK, NONE, 0, nextStart, nextStart, readUpTo))
              : out.scope();
      int value = phrases.read(0, tokens.count());
      out.enter(outer);
      return value;
    }
    int name = declaredName();
    if (role == Role.HEAD) {
      beginFunction(name);
    } else if (name == NONE) {
      phrases.read(0, tokens.count());
    } else if (role == Role.DEFINITION) {
      boolean local = !out.kind(out.scope()).isModule();
      int variable =
          declare(Kind.VARIABLE, name, Space.VALUE | (local ? Flag.AFTER_NAME : fileLocal));
      out.value(variable, declaredByMacro());
      phrases.read(2, name);
      phrases.read(name + 1, tokens.count());
    } else if (out.kind(out.scope()).holdsMembers()) {
      member(name);
    } else {
      out.value(presume(name), declaredByMacro());
      phrases.read(1, tokens.count());
    }
    return NONE;
  }

  /**
   * The argument that a macro most likely declares: one before a parameter list, else the first.
   */
  private int declaredName() {
    int close = tokens.closer(1);
    int first = NONE;
    int index = 0;
    for (int at = 2; at < close && index < 2; at = tokens.endOfItem(at, close) + 1, index++) {
      if (isLoneWord(at)) {
        if (tokens.kind(at + 2) == '(' && tokens.cpp) {
          return at;
        }
        first = first == NONE && (index == 0 || Looks.isTypeKeyword(tokens.kind(2))) ? at : first;
      }
    }
    return first;
  }

  private void member(int name) {
    int made = declaredByMacro();
    int type = phrases.read(2, name);
    if (phrases.name(name) == out.get(out.scope(), Decls.NAME)) {
      phrases.read(name, name + 1);
    } else {
      int member = presume(name);
      out.type(member, type);
      int open = name + 2;
      while (open < tokens.count() && tokens.kind(open) != '(' && tokens.kind(open) != ',') {
        open++;
      }
      if (tokens.kind(open) == '(' && tokens.cpp) {
        method(member, name + 2, open);
        return;
      }
      out.value(member, made);
      phrases.read(name, name + 1);
    }
    int outer = out.enter(out.declare(Kind.BLOCK, NONE, 0, nextStart, nextStart, readUpTo));
    phrases.read(name + 1, tokens.count());
    out.enter(outer);
  }

  /** Makes a method of a member after whose name a signature follows, as in a mock. */
  private void method(int member, int from, int open) {
    out.set(member, Decls.KIND, Kind.METHOD.ordinal());
    int outer = out.enter(member);
    out.type(member, out.first(out.get(member, Decls.TYPE), phrases.read(from, open)));
    int close = tokens.closer(open);
    for (int at = open + 1; at < close && !(at + 1 == close && tokens.reads(at, "void")); ) {
      int end = tokens.endOfItem(at, close);
      int start = tokens.start(at);
      out.type(
          out.declare(Kind.PARAMETER, NONE, 0, start, start, tokens.end(end - 1)),
          phrases.read(at, end));
      at = end + 1;
    }
    phrases.read(close + 1, tokens.count());
    out.enter(outer);
  }

  private int declaredByMacro() {
    return out.special(CForms.DECLARED_BY, phrases.read(0, 1));
  }

  private int presume(int name) {
    boolean member = out.kind(out.scope()).holdsMembers();
    int flags = Space.VALUE | CForms.PRESUMED | (member ? 0 : fileLocal);
    int decl = declare(member ? Kind.FIELD : Kind.VARIABLE, name, flags);
    out.unflag(decl, Flag.SYMBOL);
    return decl;
  }

  /**
   * Begins the function of a test or a handler. Where its first argument names a class, as a test's
   * does its fixture, the body sees that class's members. Further lone words are its parameters.
   */
  private void beginFunction(int name) {
    int close = tokens.closer(1);
    boolean isTest = name == 2 && close == 5 && isLoneWord(4) && tokens.contains(0, "TEST");
    phrases.read(0, 1);
    int subject = name == NONE ? NONE : phrases.read(name, name + 1);
    if (name != NONE && !isTest) {
      presume(name);
    }
    head =
        name == NONE
            ? out.declare(Kind.FUNCTION, NONE, 0, nextStart, nextStart, readUpTo)
            : declare(Kind.FUNCTION, isTest ? 4 : name, Flag.PRIVATE);
    out.set(head, Decls.HEAD_END, readUpTo);
    int outer = out.enter(head);
    if (isTest && tokens.cpp) {
      int wildcard =
          out.declare(Kind.WILDCARD, out.name("*"), Space.ANY, readUpTo, readUpTo, readUpTo);
      out.value(wildcard, out.instance(subject));
    }
    if (!isTest) {
      parameters(name == 2 ? 4 : 2, close);
    }
    out.enter(outer);
  }

  /** Reads lone names, or types and names in turn. */
  private void parameters(int from, int close) {
    int type = NONE;
    boolean afterType = false;
    for (int at = from; at < close; ) {
      int end = tokens.endOfItem(at, close);
      boolean isType = !afterType && end < close && Looks.of(tokens, at) == Looks.LIKE_A_TYPE;
      if (isLoneWord(at) && !isType && !Looks.isMacro(tokens, at)) {
        out.type(phrases.declare(Kind.PARAMETER, at, Space.VALUE), afterType ? type : NONE);
        afterType = false;
      } else {
        type = phrases.read(at, end);
        afterType = true;
      }
      at = end + 1;
    }
  }

  private int declare(Kind kind, int name, int flags) {
    return out.declare(kind, phrases.name(name), flags, tokens.start(name), nextStart, readUpTo);
  }

  private boolean isLoneWord(int token) {
    int next = tokens.kind(token + 1);
    return tokens.kind(token) == WORD && (next == ',' || next == ')');
  }
}

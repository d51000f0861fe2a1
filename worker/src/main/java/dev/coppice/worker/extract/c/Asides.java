package dev.coppice.worker.extract.c;

import static dev.coppice.worker.extract.c.Token.WORD;
import static dev.coppice.worker.facts.Exprs.NONE;

import dev.coppice.worker.extract.FactsBuilder;
import dev.coppice.worker.extract.c.Edits.Role;
import dev.coppice.worker.extract.c.Edits.Span;
import dev.coppice.worker.facts.CFacts.CMark;
import dev.coppice.worker.facts.CFacts.COperation;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;

/** Reads what the parser did not get to see, as the walk passes it and so in the right scope. */
final class Asides {
  private final FactsBuilder out;
  private final Iterator<Span> spans;
  private final Lexer lexer;
  private final Tokens tokens;

  private final Phrases phrases;
  private final int fileLocal;

  /** The names of this file's macros whose first parameter names a function that they begin. */
  private final BitSet functionMakers = new BitSet();

  private Span span;
  private int start;
  private int end;
  private int head = NONE;

  Asides(FactsBuilder out, Edits edits, boolean cpp, int fileLocal) {
    this.out = out;

    this.fileLocal = fileLocal;
    lexer = new Lexer(out.source());
    tokens = new Tokens(out.source(), cpp, 64);

    phrases = new Phrases(out, tokens);
    edits.spans.add(new Span(Integer.MAX_VALUE, Integer.MAX_VALUE, Role.USES));
    Collections.sort(edits.spans);
    spans = edits.spans.iterator();
    span = spans.next();
    for (int decl = 0; decl < out.declCount(); decl++) {
      if (out.kind(decl) == Kind.FUNCTION) { // So far, only macros have declared anything.
        functionMakers.set(out.get(out.get(decl, Decls.SCOPE), Decls.NAME));
      }
    }
  }

  /** Reads the spans that start before a byte, and returns the value of the last. */
  int readBefore(int offset) {
    int value = NONE;
    for (; span.start() < offset; span = spans.next()) {
      if (span.start() >= end) {
        start = span.start();
        end = span.end();
        value = read(span.role());
      }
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
    lexer.allCode(tokens, start, end);
    if (role == Role.USES || tokens.kind(1) != '(') {
      // What it declares is visible only inside it.
      boolean declares = tokens.count() > 2 && !out.kind(out.scope()).isModule();
      int outer =
          declares ? out.enter(out.declare(Kind.BLOCK, NONE, 0, start, start, end)) : out.scope();
      int value = phrases.read(0, tokens.count());
      out.enter(outer);
      return value;
    }
    int name = declaredName();
    if (role == Role.HEAD || role == Role.TEST) {
      beginFunction(name, role == Role.TEST && !functionMakers.get(phrases.name(0)));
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
      presume(name, declaredByMacro());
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
    int afterTypes = 2;
    while (Looks.isTypeName(tokens, afterTypes) && tokens.kind(afterTypes + 1) == ',') {
      afterTypes += 2;
    }
    if (afterTypes > 2
        && afterTypes + 1 == close
        && isLoneWord(afterTypes)
        && !Looks.isTypeName(tokens, afterTypes)
        && out.kind(out.scope()).holdsMembers()) {
      return afterTypes; // A field, after its type in one build or several.
    }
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
      int member = presume(name, made);
      out.type(member, type);
      int open = name + 2;
      while (open < tokens.count() && tokens.kind(open) != '(' && tokens.kind(open) != ',') {
        open++;
      }
      if (tokens.kind(open) == '(' && tokens.cpp) {
        method(member, name + 2, open);
        return;
      }

      phrases.read(name, name + 1);
    }
    int outer = out.enter(out.declare(Kind.BLOCK, NONE, 0, start, start, end));
    phrases.read(name + 1, tokens.count());
    out.enter(outer);
  }

  /** Makes a method of a member after whose name a signature follows, as in a mock. */
  private void method(int member, int from, int open) {
    out.set(member, Decls.KIND, Kind.METHOD.ordinal());
    out.value(member, NONE);
    int outer = out.enter(member);
    out.type(member, out.first(out.get(member, Decls.TYPE), phrases.read(from, open)));
    int close = tokens.closer(open);
    for (int at = open + 1; at < close && !(at + 1 == close && tokens.reads(at, "void")); ) {
      int itemEnd = tokens.endOfItem(at, close);
      int first = tokens.start(at);
      out.type(
          out.declare(Kind.PARAMETER, NONE, 0, first, first, tokens.end(itemEnd - 1)),
          phrases.read(at, itemEnd));
      at = itemEnd + 1;
    }
    phrases.read(close + 1, tokens.count());
    out.enter(outer);
  }

  private int declaredByMacro() {
    return out.operation(COperation.DECLARED_BY, phrases.read(0, 1));
  }

  private int presume(int name, int value) {
    boolean member = out.kind(out.scope()).holdsMembers();
    int decl =
        declare(member ? Kind.FIELD : Kind.VARIABLE, name, Space.VALUE | (member ? 0 : fileLocal));
    out.value(out.mark(decl, CMark.PRESUMED), value);
    out.unflag(decl, Flag.SYMBOL);
    return decl;
  }

  /**
   * Begins the function of a test, whose body sees the members of the class that its first argument
   * names, or of a handler, whose further arguments are its parameters.
   */
  private void beginFunction(int name, boolean isTest) {
    int close = tokens.closer(1);
    int made = declaredByMacro();
    int subject = name == NONE ? NONE : phrases.read(name, name + 1);
    if (name != NONE && !isTest) {
      presume(name, made);
    }
    head =
        name == NONE
            ? out.declare(Kind.FUNCTION, NONE, 0, start, start, end)
            : declare(Kind.FUNCTION, isTest ? 4 : name, Flag.PRIVATE);
    out.set(head, Decls.HEAD_END, end);
    int outer = out.enter(head);
    if (isTest && tokens.cpp) {
      int wildcard = out.declareAt(Kind.WILDCARD, out.name("*"), Space.ANY, end);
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
      int itemEnd = tokens.endOfItem(at, close);
      boolean isType = !afterType && itemEnd < close && Looks.of(tokens, at) == Looks.LIKE_A_TYPE;
      if (isLoneWord(at) && !isType && !Looks.isMacro(tokens, at)) {
        out.type(phrases.declare(Kind.PARAMETER, at, Space.VALUE), afterType ? type : NONE);
        afterType = false;
      } else {
        type = phrases.read(at, itemEnd);
        afterType = true;
      }
      at = itemEnd + 1;
    }
  }

  private int declare(Kind kind, int name, int flags) {
    return out.declare(kind, phrases.name(name), flags, tokens.start(name), start, end);
  }

  private boolean isLoneWord(int token) {
    int next = tokens.kind(token + 1);
    return tokens.kind(token) == WORD && (next == ',' || next == ')');
  }
}

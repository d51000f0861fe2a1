package dev.coppice.worker.extract.c;

import static dev.coppice.worker.extract.c.Token.ARROW;
import static dev.coppice.worker.extract.c.Token.ATTRIBUTE;
import static dev.coppice.worker.extract.c.Token.ENUM;
import static dev.coppice.worker.extract.c.Token.PASTE;
import static dev.coppice.worker.extract.c.Token.QUALIFIER;
import static dev.coppice.worker.extract.c.Token.SCOPE;
import static dev.coppice.worker.extract.c.Token.TAG;
import static dev.coppice.worker.extract.c.Token.TYPEOF;
import static dev.coppice.worker.extract.c.Token.WORD;
import static dev.coppice.worker.facts.Exprs.NONE;

import dev.coppice.worker.extract.FactsBuilder;
import dev.coppice.worker.facts.CFacts;
import dev.coppice.worker.facts.CFacts.COperation;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;

/**
 * Finds the references in tokens that need not be syntax, such as a macro's body: names, chains of
 * members and calls, casts, and simple declarations of variables.
 */
final class Phrases {
  /** A macro's body of more bytes is no part of its signature. */
  static final int LONGEST_SHOWN = 400;

  private final FactsBuilder out;
  private final Tokens tokens;

  /** The token after the chain that was read last. */
  private int next;

  /** The type of the last chain, where that was a tag or a pointer, and so surely a type. */
  private int namedType = NONE;

  Phrases(FactsBuilder out, Tokens tokens) {
    this.out = out;
    this.tokens = tokens;
  }

  /** Reads some tokens, and returns the value of the last chain among them. */
  int read(int from, int to) {

    int value = NONE;
    int type = NONE;
    boolean startsStatement = true;
    for (int at = from; at < to; ) {
      int kind = tokens.kind(at);
      int chain = chain(at, to);
      at = Math.max(next, at + 1);
      value = chain == NONE ? value : chain;
      type = kind == TAG || kind == ENUM ? chain : type;
      boolean typed =
          kind == WORD ? startsStatement : Looks.isTypeKeyword(kind) && kind != QUALIFIER;
      at = typed ? variable(at, chain, kind != WORD) : at;
      startsStatement = kind == ';' || kind == '{' || (startsStatement && kind == QUALIFIER);
    }
    namedType = type;
    return value;
  }

  int name(int token) {
    return out.name(tokens.start(token), tokens.end(token));
  }

  int declare(Kind kind, int token, int flags) {
    int start = tokens.start(token);
    return out.declare(kind, name(token), flags, start, start, tokens.end(token));
  }

  /** Declares the name after a type, if one follows, and returns the token to go on with. */
  private int variable(int from, int type, boolean surelyType) {
    int at = from;
    while (Looks.isPointer(tokens.kind(at)) || tokens.kind(at) == QUALIFIER) {
      at++;
    }
    int after = tokens.kind(at + 1);
    boolean function = after == '(' && out.kind(out.scope()) == Kind.MACRO && isFirstParameter(at);
    boolean ends = after == '=' || after == ';' || after == '[' || function;
    boolean listed = (after == ',' || after == ')') && (surelyType || at == from);
    if (tokens.kind(at) != WORD || !(ends || listed) || out.kind(out.scope()).isModule()) {
      return from;
    }
    if (out.kind(out.scope()).holdsMembers()) {
      return at + 1;
    }
    int variable =
        declare(
            function ? Kind.FUNCTION : Kind.VARIABLE,
            at,
            Space.VALUE | Flag.LOCAL | Flag.AFTER_NAME);
    out.unflag(variable, Flag.SYMBOL);
    out.type(variable, type);
    return at + 1;
  }

  private int chain(int from, int to) {
    int value = primary(from, to);
    int kind = tokens.kind(from);
    boolean continues = kind == WORD || kind == SCOPE || kind == '(' || tokens.reads(from, "this");
    return continues ? links(value, to) : value;
  }

  private int links(int value, int to) {
    for (int at = next; at < to; at = next) {
      int kind = tokens.kind(at);
      if ((kind == '.' || kind == ARROW || kind == SCOPE) && tokens.kind(at + 1) == WORD) {
        int receiver = kind == ARROW && tokens.cpp ? out.operation(COperation.ARROW, value) : value;
        value = member(value == NONE ? NONE : receiver, at + 1, kind == SCOPE);
      } else if (kind == '(') {
        value = call(value, at);
      } else if (kind == '[') {
        enclosed(at);
      } else if (kind == '<' && tokens.kind(tokens.afterAngles(at)) == SCOPE) {
        int after = tokens.afterAngles(at);
        read(at + 1, after - 1);
        next = after;
      } else {
        break;
      }
    }
    return value;
  }

  private int primary(int at, int to) {
    next = at + 1;
    int following = tokens.kind(next);
    switch (tokens.kind(at)) {
      case WORD -> {
        int spaces = following == SCOPE ? Space.TYPE : CFacts.ORDINARY;
        boolean real = !isPasted(at) && !tokens.reads(at, "__VA_ARGS__");
        return real ? out.reference(name(at), spaces, tokens.start(at)) : NONE;
      }
      case TAG, ENUM -> {
        boolean named = following == WORD && !isPasted(next++);
        return named ? out.reference(name(at + 1), Space.TAG, tokens.start(at + 1)) : NONE;
      }
      case SCOPE -> {
        next = following == WORD ? at : next;
        return following == WORD ? out.namespace("") : NONE;
      }
      case '.', ARROW -> {
        return following == WORD ? member(NONE, at + 1, false) : NONE;
      }
      case '(' -> {
        return parenthesized(at, to);
      }
      case '{', '[' -> {
        return enclosed(at);
      }
      case TYPEOF -> {
        return following == '(' ? out.typeOf(enclosed(at + 1)) : NONE;
      }
      case ATTRIBUTE -> {
        next = following == '(' ? tokens.after(next) : next;
        return NONE;
      }
      default -> {
        next += following == WORD && tokens.reads(at, "goto") ? 1 : 0;
        return tokens.reads(at, "this") ? out.self() : NONE;
      }
    }
  }

  private int parenthesized(int open, int to) {
    int value = enclosed(open);
    int operand = tokens.kind(next);
    boolean cast = tokens.kind(next - 2) == '*' || namedType != NONE;
    if (!cast || next >= to || (operand != WORD && operand != '(')) {
      return value;
    }
    chain(next, to);
    return out.instance(value);
  }

  private int enclosed(int open) {
    int value = read(open + 1, tokens.closer(open));
    next = tokens.after(open);
    return value;
  }

  private int member(int receiver, int token, boolean qualified) {
    next = token + 1;
    int spaces = qualified ? Space.VALUE | Space.TYPE : Space.VALUE;
    return isPasted(token) ? NONE : out.member(receiver, name(token), spaces, tokens.start(token));
  }

  private int call(int callee, int open) {
    int close = tokens.closer(open);
    int call = callee == NONE ? NONE : out.call(callee);
    int arguments = out.startList();
    for (int at = open + 1; at < close; ) {
      int end = tokens.endOfItem(at, close);
      out.push(read(at, end));
      at = end + 1;
    }
    next = close + 1;
    int list = out.endList(arguments);
    return out.op(call) == Op.CALL ? out.arguments(call, list) : NONE;
  }

  /** Whether a word is the first parameter of the macro that is being read. */
  private boolean isFirstParameter(int token) {
    int first = out.scope() + 1;
    return first < out.declCount() && out.get(first, Decls.NAME) == name(token);
  }

  private boolean isPasted(int token) {
    return tokens.kind(token - 1) == PASTE || tokens.kind(token + 1) == PASTE;
  }
}

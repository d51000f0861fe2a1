package dev.coppice.worker.extract.rust;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.RustFacts.RustOp;
import dev.coppice.worker.facts.Space;
import java.util.ArrayDeque;
import java.util.Deque;

/** Finds paths and chains of calls among tokens that follow some macro's own syntax. */
final class LooseTokens extends Part {
  private static final String[] DECLARING = {"fn", "struct", "enum", "trait", "mod", "let", "type"};
  private static final String[] KEYWORDS = {
    "as", "async", "const", "dyn", "else", "enum", "fn", "for", "if", "impl", "in", "let", "match",
    "mod", "move", "mut", "pub", "ref", "return", "static", "struct", "trait", "type", "unsafe",
    "use", "where", "true", "false", "_"
  };

  private final RustExtractor rust;
  private final Tokens tokens;

  /** What stands before each {@code <} that is still open. */
  private final Deque<Integer> generics = new ArrayDeque<>();

  LooseTokens(RustExtractor rust, Tokens tokens) {
    super(rust);
    this.rust = rust;
    this.tokens = tokens;
  }

  /** Records the uses inside a group. */
  void scanGroup(int open) {
    scan(open + 1, tokens.partner(open), NONE);
  }

  /** Records the paths from the crate's root in a macro's rules; others depend on the caller. */
  void scanRules(int open) {
    for (int token = open; token < tokens.partner(open); token++) {
      if (tokens.is(token + 1, "crate") && tokens.kind(token + 2) == Tokens.COLONS) {
        path(token + 1, tokens.pathEnd(token + 1), Space.TYPE | Space.VALUE | Space.MACRO);
      }
    }
  }

  /** Records the path of a macro, given its last word. */
  int macroPath(int last) {
    return path(tokens.pathStart(last), last, Space.MACRO);
  }

  private int path(int first, int last, int spaces) {
    int value = tokens.kind(first) == Tokens.COLONS ? out.namespace("") : NONE;
    for (int token = first; token <= last; token++) {
      if (tokens.kind(token) == Tokens.WORD) {
        value = segment(value, token, token == last ? spaces : Space.TYPE);
      }
    }
    return value;
  }

  /** Returns the last chain's value. {@code fields} holds what a name before a colon refers to. */
  private int scan(int from, int to, int fields) {
    int value = NONE;
    int outerGenerics = generics.size();
    for (int token = from; token < to; token = tokens.after(token)) {
      int close = tokens.partner(token);
      switch (tokens.kind(token)) {
        case Tokens.WORD -> value = word(value, token, fields);
        case '(' -> {
          int call = value == NONE ? NONE : out.call(value);
          int inner = scan(token + 1, close, NONE);
          value = call == NONE ? inner : call;
        }
        case '[', '{' -> {
          boolean literal = value != NONE && rust.isCapitalized(tokens.start(token - 1));
          int holder = literal ? out.operation(RustOp.FIELDS, value, NONE) : NONE;
          if (tokens.kind(token - 1) != '#') {
            scan(token + 1, close, holder);
          }
          value = tokens.kind(token) == '[' ? out.hiddenCall(value, "__index") : holder;
        }
        case '<' -> {
          generics.push(value);
          value = NONE;
        }
        case '>' -> value = generics.size() > outerGenerics ? generics.pop() : NONE;
        case '?' -> value = out.hiddenCall(value, "__try");
        case '.', Tokens.COLONS -> {}
        case Tokens.STRING -> {
          rust.macros.formatArguments(tokens.start(token), tokens.end(token));
          value = NONE;
        }
        default -> value = NONE;
      }
    }
    while (generics.size() > outerGenerics) {
      generics.pop();
    }
    return value;
  }

  private int word(int left, int token, int fields) {
    int before = tokens.kind(token - 1);
    int next = tokens.kind(token + 1);
    if (before == '.') {
      boolean called = next == '(' || next == Tokens.COLONS;
      return tokens.is(token, "await")
          ? out.hiddenCall(left, "__await")
          : memberAt(left, token, called ? Space.CALLABLE : Space.FIELD);
    }
    if (before == '$'
        || before == '#'
        || tokens.isAny(token, KEYWORDS)
        || tokens.isAny(token - 1, DECLARING)) {
      return NONE;
    }
    boolean isKey = next == ':' || next == '=';
    if (isKey && before != Tokens.COLONS && !rust.isCapitalized(tokens.start(token))) {
      return fields == NONE ? NONE : memberAt(fields, token, Space.FIELD);
    }
    if (next == '!' && tokens.opens(token + 2)) {
      return segment(left, token, Space.MACRO);
    }
    return segment(left, token, next == Tokens.COLONS ? Space.TYPE : Space.TYPE | Space.VALUE);
  }

  private int segment(int left, int token, int spaces) {
    boolean qualified = tokens.kind(token - 1) == Tokens.COLONS;
    if (tokens.is(token, "super")) {
      return out.operation(RustOp.SUPER, qualified ? left : out.operation(RustOp.SELF_MODULE));
    }
    if (tokens.is(token, "crate") || (spaces == Space.TYPE && tokens.is(token, "self"))) {
      return out.operation(tokens.is(token, "crate") ? RustOp.CRATE : RustOp.SELF_MODULE);
    }
    return qualified
        ? memberAt(left, token, spaces)
        : rust.types.named(tokens.start(token), tokens.end(token), spaces);
  }

  private int memberAt(int receiver, int token, int spaces) {
    int start = tokens.start(token);
    return out.member(receiver, out.name(start, tokens.end(token)), spaces, start);
  }
}

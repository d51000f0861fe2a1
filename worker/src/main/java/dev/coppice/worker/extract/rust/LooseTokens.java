package dev.coppice.worker.extract.rust;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.RustForms;
import dev.coppice.worker.facts.Space;

/** Finds paths and chains of calls among tokens that follow some macro's own syntax. */
final class LooseTokens extends Part {
  private static final int MAX_DEPTH = 200;
  private static final int MAX_GENERICS = 8;
  private static final String[] DECLARING = {"fn", "struct", "enum", "trait", "mod", "let", "type"};
  private static final String[] KEYWORDS = {
    "as", "async", "const", "dyn", "else", "enum", "fn", "for", "if", "impl", "in", "let", "match",
    "mod", "move", "mut", "pub", "ref", "return", "static", "struct", "trait", "type", "unsafe",
    "use", "where", "true", "false", "_"
  };

  private final RustExtractor rust;
  private final Tokens tokens;

  LooseTokens(RustExtractor rust, Tokens tokens) {
    super(rust);
    this.rust = rust;
    this.tokens = tokens;
  }

  /** Records the uses inside a group. */
  void scanGroup(int open) {
    scan(open + 1, tokens.partner(open), NONE, 0);
  }

  /** Records the paths from {@code $crate} in a macro's rules; other names depend on the caller. */
  void scanRules(int open) {
    for (int token = open; token < tokens.partner(open); token++) {
      if (tokens.kind(token) == '$' && tokens.is(token + 1, "crate")) {
        int last = token + 1;
        while (tokens.kind(last + 1) == Tokens.COLONS && tokens.kind(last + 2) == Tokens.WORD) {
          last += 2;
        }
        path(token + 1, last, Space.TYPE | Space.VALUE | Space.MACRO);
      }
    }
  }

  /** Records the path of a macro, given its last word. */
  int macroPath(int last) {
    return path(tokens.pathStart(last), last, Space.MACRO);
  }

  private int path(int first, int last, int spaces) {
    int value = tokens.kind(first) == Tokens.COLONS ? out.special(RustForms.GLOBAL) : NONE;
    for (int token = first; token <= last; token++) {
      if (tokens.kind(token) == Tokens.WORD) {
        value = segment(value, token, token == last ? spaces : Space.TYPE);
      }
    }
    return value;
  }

  /** Returns the last chain's value. {@code fields} holds what a name before a colon refers to. */
  private int scan(int from, int to, int fields, int depth) {
    int value = NONE;
    int[] generics = null;
    int open = 0;
    for (int token = from; token < to && depth < MAX_DEPTH; token = tokens.after(token)) {
      int close = tokens.partner(token);
      switch (tokens.kind(token)) {
        case Tokens.WORD -> value = word(value, token, fields);
        case '(' -> {
          int call = value == NONE ? NONE : out.call(value);
          int inner = scan(token + 1, close, NONE, depth + 1);
          value = call == NONE ? inner : call;
        }
        case '[', '{' -> {
          boolean literal = value != NONE && rust.isCapitalized(tokens.start(token - 1));
          int holder = literal ? out.special(RustForms.FIELDS, value, NONE) : NONE;
          if (tokens.kind(token - 1) != '#') {
            scan(token + 1, close, holder, depth + 1);
          }
          value = tokens.kind(token) == '[' ? out.hiddenCall(value, "__index") : holder;
        }
        case '<' -> {
          generics = generics == null ? new int[MAX_GENERICS] : generics;
          generics[open++ % MAX_GENERICS] = value;
          value = NONE;
        }
        case '>' -> value = generics == null || open == 0 ? NONE : generics[--open % MAX_GENERICS];
        case '?' -> value = out.hiddenCall(value, "__try");
        case '.', Tokens.COLONS -> {}
        case Tokens.STRING -> {
          rust.macros.formatArguments(tokens.start(token), tokens.end(token));
          value = NONE;
        }
        default -> value = NONE;
      }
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
          : memberAt(left, token, called ? RustForms.METHOD : RustForms.FIELD);
    }
    if (before == '$'
        || before == '#'
        || tokens.isAny(token, KEYWORDS)
        || tokens.isAny(token - 1, DECLARING)) {
      return NONE;
    }
    boolean isKey = next == ':' || next == '=';
    if (isKey && before != Tokens.COLONS && !rust.isCapitalized(tokens.start(token))) {
      return fields == NONE ? NONE : memberAt(fields, token, RustForms.FIELD);
    }
    if (next == '!' && tokens.opens(token + 2)) {
      return segment(left, token, Space.MACRO);
    }
    return segment(left, token, next == Tokens.COLONS ? Space.TYPE : Space.TYPE | Space.VALUE);
  }

  private int segment(int left, int token, int spaces) {
    boolean qualified = tokens.kind(token - 1) == Tokens.COLONS;
    if (tokens.is(token, "super")) {
      return out.special(RustForms.SUPER, qualified ? left : out.special(RustForms.SELF_MODULE));
    }
    if (tokens.is(token, "crate") || (spaces == Space.TYPE && tokens.is(token, "self"))) {
      return out.special(tokens.text(token));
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

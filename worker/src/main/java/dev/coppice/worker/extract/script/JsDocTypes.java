package dev.coppice.worker.extract.script;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.ScriptFacts;
import dev.coppice.worker.facts.ScriptFacts.ScriptForm;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.text.Bytes;

/**
 * Parses the type in one JSDoc tag, in TypeScript's syntax or Closure's, straight from the bytes.
 * It stops at what it does not know, with the type read so far.
 */
final class JsDocTypes extends Part {
  private static final int MAX_DEPTH = 32;

  private final ScriptExtractor script;
  private final byte[] source = out.source();
  private final int end;
  private int at;
  private int depth;

  JsDocTypes(ScriptExtractor script, int start, int end) {
    super(script);
    this.script = script;
    this.at = start;
    this.end = end;
  }

  static int nameEnd(byte[] source, int start, int limit) {
    int at = start;
    while (at < limit && isNamePart(source[at])) {
      at++;
    }
    return at;
  }

  /** Skips white space, and the star that starts a comment's line. */
  static int skipSpace(byte[] source, int start, int limit) {
    int at = start;
    boolean lineStart = false;
    while (at < limit
        && ((source[at] >= 0 && source[at] <= ' ') || (lineStart && source[at] == '*'))) {
      lineStart = source[at] == '\n' || source[at] == '\r' || (lineStart && source[at] != '*');
      at++;
    }
    return at;
  }

  /** Where the bracket that opens at an offset closes, or the limit. */
  static int closing(byte[] source, int open, int limit) {
    int level = 0;
    for (int at = open; at < limit; at++) {
      level +=
          source[at] == '{' || source[at] == '('
              ? 1
              : source[at] == '}' || source[at] == ')' ? -1 : 0;
      if (level == 0) {
        return at;
      }
    }
    return limit;
  }

  int parse() {
    if (depth++ > MAX_DEPTH) {
      at = end;
    }
    int start = out.startList();
    take('|');
    int first = postfix();
    out.push(first);
    boolean several = false;
    while (take('|') || take('&')) {
      out.push(postfix());
      several = true;
    }
    int options = out.endList(start);
    depth--;
    return several ? out.union(options) : first;
  }

  /** Reads the rest of an {@code @import} tag, which is written like the statement. */
  void imports() {
    int module = script.modules.quoted(at, end);
    boolean inBraces = false;
    while (peek() != 0 && peek() != '"' && peek() != '\'' && (inBraces || !takeWord("from"))) {
      int start = at;
      boolean all = take('*');
      at = all ? at : nameEnd(source, at, end);
      if (at == start) {
        inBraces = source[at] == '{' || (inBraces && source[at] != '}');
        at++;
        continue;
      }
      int value =
          all
              ? module
              : inBraces
                  ? out.member(module, out.name(start, at), Space.ANY, start)
                  : out.hidden(module, ScriptFacts.DEFAULT_EXPORT);
      int nameEnd = at;
      if (takeWord("as")) {
        start = skipSpace(source, at, end);
        nameEnd = nameEnd(source, start, end);
        at = nameEnd;
      }
      out.value(
          out.declare(Kind.ALIAS, out.name(start, nameEnd), Space.ANY, start, start, nameEnd),
          value);
    }
  }

  private int postfix() {
    while (peek() == '?' || peek() == '!' || peek() == '.') {
      at++;
    }
    int type = primary();
    while (take('[')) {
      type = take(']') ? out.builtin("Array", type) : indexed(type);
    }
    while (peek() == '=' || peek() == '?' || peek() == '!') {
      at++;
    }
    return type;
  }

  private int indexed(int type) {
    int value = NONE;
    if (peek() == '"' || peek() == '\'') {
      int name = out.name(at + 1, nameEnd(source, at + 1, end));
      value = out.member(out.instance(type), name, Space.VALUE, at + 1);
    }
    parse();
    take(']');
    return out.typeOf(value);
  }

  private int primary() {
    byte next = peek();
    if (next == '(') {
      int close = closing(source, at, end);
      if (Bytes.reads(source, skipSpace(source, close + 1, end), "=>")) {
        return function();
      }
      at++;
      int inner = parse();
      take(')');
      return inner;
    }
    if (next == '{') {
      return object();
    }
    if (take('[')) {
      return out.tuple(list(']'));
    }
    if (next == '"' || next == '\'') {
      int start = ++at;
      while (at < end && source[at] != next) {
        at++;
      }
      return out.constant(out.name(start, at++), "String");
    }
    if (take('*')) {
      return NONE;
    }
    if (takeWord("function")) {
      return peek() == '(' ? function() : NONE;
    }
    if (takeWord("keyof")) {
      named(Space.TYPE);
      return out.builtin("String");
    }
    takeWord("readonly");
    return takeWord("typeof") ? out.typeOf(named(Space.VALUE)) : generic();
  }

  private int generic() {
    int start = skipSpace(source, at, end);
    String word =
        new String(source, start, Math.max(0, nameEnd(source, start, end) - start), ISO_8859_1);
    int type;
    switch (word) {
      case "string",
          "number",
          "boolean",
          "any",
          "unknown",
          "void",
          "null",
          "undefined",
          "never",
          "object",
          "Object",
          "this" -> {
        at = start + word.length();
        type =
            word.equals("this") ? out.typeOf(script.receiver.self()) : script.types.primitive(word);
      }
      default -> type = named(Space.TYPE | Space.VALUE);
    }
    take('.');
    if (!take('<')) {
      return type;
    }
    return out.apply(word.equals("Object") ? out.builtin("Record") : type, list('>'));
  }

  private int named(int spaces) {
    int start = skipSpace(source, at, end);
    at = nameEnd(source, start, end);
    int value;
    if (at < end && Bytes.reads(source, start, "import(")) {
      at = Math.min(closing(source, at, end) + 1, end);
      boolean whole = at == end || source[at] != '.';
      value =
          whole
              ? script.modules.quoted(start, at, ScriptForm.REQUIRE)
              : script.modules.quoted(start, at);
    } else {
      value = out.reference(out.name(start, at), spaces | Space.NAMESPACE, start);
    }
    while (at + 1 < end && source[at] == '.' && isNamePart(source[at + 1])) {
      start = at + 1;
      at = nameEnd(source, start, end);
      value = out.member(value, out.name(start, at), Space.ANY, start);
    }
    return value;
  }

  private int list(char close) {
    int start = out.startList();
    do {
      out.push(parse());
    } while (take(','));
    take(close);
    return out.endList(start);
  }

  private int function() {
    int function = out.declare(Kind.FUNCTION, NONE, 0, at, at, closing(source, at, end));
    int outer = out.enter(function);
    entries(Kind.PARAMETER, ')');
    if (take(':') || (take('=') && take('>'))) {
      out.type(function, parse());
    }
    out.enter(outer);
    return out.declared(function);
  }

  private int object() {
    int object = out.declare(Kind.OBJECT, NONE, 0, at, at, closing(source, at, end));
    int outer = out.enter(object);
    entries(Kind.PROPERTY, '}');
    out.enter(outer);
    return out.declared(object);
  }

  /** Reads {@code name: type} entries from an opening bracket to its end; names may be left out. */
  private void entries(Kind kind, char close) {
    int limit = closing(source, at++, end);
    while (peek() != close && at < limit) {
      int start = at;
      int nameEnd = nameEnd(source, start, end);
      at = nameEnd;
      take('?');
      boolean named = nameEnd > start && take(':');
      at = named ? at : start;
      int decl =
          out.declare(
              kind, named ? out.name(start, nameEnd) : NONE, Space.VALUE, start, start, nameEnd);
      out.type(decl, parse());
      out.set(decl, Decls.END, Math.max(nameEnd, Math.min(at, end)));
      if (!take(',') && !take(';')) {
        break;
      }
    }
    at = Math.min(limit + 1, end);
  }

  private static boolean isNamePart(byte next) {
    return Bytes.isWordByte(next) || next == '$';
  }

  private byte peek() {
    at = skipSpace(source, at, end);
    return at < end ? source[at] : 0;
  }

  private boolean take(char wanted) {
    boolean found = peek() == wanted;
    at += found ? 1 : 0;
    return found;
  }

  private boolean takeWord(String word) {
    int start = skipSpace(source, at, end);
    boolean found =
        nameEnd(source, start, end) == start + word.length() && Bytes.reads(source, start, word);
    at = found ? start + word.length() : at;
    return found;
  }
}

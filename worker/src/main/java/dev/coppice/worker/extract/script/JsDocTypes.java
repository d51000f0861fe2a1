package dev.coppice.worker.extract.script;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.coppice.worker.extract.TypeReader;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.ScriptFacts;
import dev.coppice.worker.facts.ScriptFacts.ScriptForm;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.text.Bytes;

/** Reads the text of JSDoc tags: types in TypeScript's syntax or Closure's, and imports. */
final class JsDocTypes extends TypeReader {
  private final ScriptExtractor script;

  JsDocTypes(ScriptExtractor script, int start, int end) {
    super(script);
    this.script = script;
    this.at = start;
    this.end = end;
  }

  /** Splits the text, which is one tag, into its word, its type in braces and its name. */
  JsDoc.Tag tag() {
    int start = at++;
    String word = word();
    int typeStart = at;
    int typeEnd = at;
    if (take('{')) {
      typeStart = at;
      close('{', '}');
      typeEnd = Math.max(typeStart, at - 1);
    }
    take('[');
    int name = skipName();
    return new JsDoc.Tag(
        JsDoc.SYNONYMS.getOrDefault(word, word), start, typeStart, typeEnd, name, at, end);
  }

  /** Declares the name that comes next, in a tag that starts at an offset. */
  int declareName(Kind kind, int tagStart) {
    int start = skipName();
    return out.declare(kind, out.name(start, at), spacesOf(kind), start, tagStart, at);
  }

  /** Declares the names of a {@code @template} tag. Its bound is the first one's. */
  void typeParameters(int tagStart, int bound) {
    out.supertypes(
        declareName(Kind.TYPE_PARAMETER, tagStart), bound == NONE ? NONE : out.listOf(bound));
    while (takeAdjacent(",")) {
      declareName(Kind.TYPE_PARAMETER, tagStart);
    }
  }

  /** Reads an {@code @import} tag, which is written like the statement. */
  void imports() {
    int module = script.modules.quoted(at, end);
    takeAdjacent("@import");
    boolean inBraces = false;
    while (peek() != 0 && !isQuote(peek()) && (inBraces || !takeWord("from"))) {
      int start = at;
      int value = module;
      if (!take('*') && skipName() == at) {
        inBraces = source[at] == '{' || (inBraces && source[at] != '}');
        at++;
        continue;
      }
      if (source[start] != '*') {
        value =
            inBraces
                ? out.member(module, out.name(start, at), Space.ANY, start)
                : out.hidden(module, ScriptFacts.DEFAULT_EXPORT);
      }
      if (takeWord("as")) {
        start = skipName();
      }
      at = start;
      out.value(declareName(Kind.ALIAS, start), value);
      take('*');
    }
  }

  @Override
  protected boolean takeUnionOperator() {
    return take('|') || take('&');
  }

  @Override
  protected boolean isNamePart(byte part) {
    return part == '$' || super.isNamePart(part);
  }

  @Override
  protected int term() {
    skipAny("|?!.");
    int type = primary();
    while (take('[')) {
      type = take(']') ? out.builtin("Array", type) : indexed(type);
    }
    skipAny("=?!");
    return type;
  }

  private int indexed(int type) {
    int value = NONE;
    if (isQuote(peek())) {
      int start = at + 1;
      value = out.member(out.instance(type), quoted(), Space.VALUE, start);
    }
    type();
    take(']');
    return out.typeOf(value);
  }

  private int primary() {
    takeWord("readonly");
    if (takeWord("function") || startsArrow()) {
      return peek() == '(' ? shape(Kind.FUNCTION, '(', ')') : NONE;
    }
    if (peek() == '{') {
      return shape(Kind.OBJECT, '{', '}');
    }
    if (take('(')) {
      int inner = type();
      take(')');
      return inner;
    }
    if (take('[')) {
      return out.tuple(list(']'));
    }
    if (isQuote(peek())) {
      return out.constant(quoted(), "String");
    }
    if (takeWord("keyof")) {
      named(Space.TYPE);
      return out.builtin("String");
    }

    return take('*') ? NONE : takeWord("typeof") ? out.typeOf(named(Space.VALUE)) : generic();
  }

  /** Whether a parenthesis comes next that holds parameters, and not a type. */
  private boolean startsArrow() {
    int start = at;
    boolean arrow =
        take('(')
            && (peek() == '.'
                || (skipName() < at && (take(':') || take(',') || takeAdjacent("?:")))
                || (take(')') && take('=') && take('>')));
    at = start;
    return arrow;
  }

  private int generic() {
    int start = at;
    String word = word();
    int type =
        switch (word) {
          case "this" -> out.typeOf(script.receiver.self());
          case "string", "number", "boolean" -> script.types.primitive(word);
          case "any", "unknown", "void", "null", "undefined", "never", "object", "Object" -> NONE;
          default -> {
            at = start;
            yield named(Space.TYPE | Space.VALUE);
          }
        };
    take('.');
    return take('<')
        ? out.apply(word.equals("Object") ? out.builtin("Record") : type, list('>'))
        : type;
  }

  private int named(int spaces) {
    int start = skipName();
    int value;
    if (at < end && Bytes.reads(source, start, "import(")) {
      take('(');
      close('(', ')');
      value =
          peek() == '.'
              ? script.modules.quoted(start, at)
              : script.modules.quoted(start, at, ScriptForm.REQUIRE);
    } else {
      value = out.reference(out.name(start, at), spaces | Space.NAMESPACE, start);
    }
    while (at + 1 < end && isNamePart(source[at + 1]) && takeAdjacent(".")) {
      start = skipName();
      value = out.member(value, out.name(start, at), Space.ANY, start);
    }
    return value;
  }

  /**
   * Reads a function or an object: {@code name: type} entries in brackets, with or without names.
   */
  private int shape(Kind kind, char opener, char closer) {
    int shape = out.declareAt(kind, NONE, 0, at);
    int outer = out.enter(shape);
    for (boolean more = take(opener); more && peek() != closer; more = take(',') || take(';')) {
      int start = skipName();
      int nameEnd = at;
      boolean named = nameEnd > start && (take(':') || takeAdjacent("?:"));
      at = named ? at : start;
      int name = named ? out.name(start, nameEnd) : NONE;
      int entry =
          out.declare(
              kind.isFunction() ? Kind.PARAMETER : Kind.PROPERTY,
              name,
              Space.VALUE,
              start,
              start,
              nameEnd);
      out.type(entry, type());
      out.set(entry, Decls.END, Math.max(nameEnd, at));
    }
    close(opener, closer);
    out.set(shape, Decls.END, at);
    if (kind.isFunction() && (take(':') || takeAdjacent("=>"))) {
      out.type(shape, type());
    }
    out.enter(outer);
    return out.declared(shape);
  }

  /** Passes a string, and returns its content as a name. */
  private int quoted() {
    byte quote = source[at++];
    int start = at;
    while (at < end && source[at] != quote) {
      at++;
    }
    int name = out.name(start, at);
    take((char) quote);
    return name;
  }

  /**
   * Passes the rest of a bracket. Unlike {@link #skipPast}, it passes the @ of a scoped package.
   */
  private void close(char opener, char closer) {
    for (int open = 1; at < end && open > 0; at++) {
      open += source[at] == opener ? 1 : source[at] == closer ? -1 : 0;
    }
  }

  private String word() {
    int start = skipName();
    return new String(source, start, at - start, ISO_8859_1);
  }

  private void skipAny(String modifiers) {
    while (modifiers.indexOf(peek()) >= 0) {
      at++;
    }
  }

  private static boolean isQuote(byte next) {
    return next == '"' || next == '\'';
  }
}

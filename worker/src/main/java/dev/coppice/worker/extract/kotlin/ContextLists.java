package dev.coppice.worker.extract.kotlin;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.text.Bytes;
import dev.coppice.worker.text.Lexicon;
import dev.coppice.worker.text.Scanner;

/**
 * Reads {@code context(a: A, b: B)} from the source. The grammar lacks it, and is shown a modifier
 * in its place.
 */
final class ContextLists extends Part {
  private static final String KEYWORD = "context";

  private final byte[] source;
  private final Scanner scanner;

  /** The start of the next token. */
  private int at;

  ContextLists(Part whole) {
    super(whole);
    source = out.source();
    scanner = new Scanner(Lexicon.KOTLIN, source);
  }

  /** Declares the context parameters among some modifiers. They take no arguments of a call. */
  void declareIn(int modifiers) {
    for (int each = tree.first(modifiers); each != NONE; each = tree.next(each)) {
      if (reads(each, KEYWORD)) {
        at = scanner.afterSpace(tree.end(each));
        for (boolean more = skip("("); more; more = skip(",")) {
          parameter();
        }
      }
    }
  }

  private void parameter() {
    int start = at;
    int end = Bytes.wordEnd(source, at);
    boolean named = skipLabel() && !(end == start + 1 && source[start] == '_');
    int type = type();
    if (named) {
      int last = Bytes.spaceStart(source, at);
      int name = out.name(start, end);
      int variable = out.declare(Kind.VARIABLE, name, Space.VALUE | Flag.LOCAL, start, start, last);
      out.unflag(variable, Flag.SYMBOL);
      out.type(variable, type);
    }
  }

  /** A function type gives its references, but no type. */
  private int type() {
    skip("in ");
    skip("out ");
    skip("suspend ");
    int type = NONE;
    int end = Bytes.wordEnd(source, at);
    while (end > at) {
      int name = out.name(at, end);
      type =
          type == NONE
              ? out.reference(name, Space.TYPE, at)
              : out.member(type, name, Space.TYPE, at);
      at = scanner.afterSpace(end);
      type = skip("<") ? out.apply(type, typesUpTo(">")) : type;
      skip("?");
      end = skip(".") ? Bytes.wordEnd(source, at) : at;
    }
    if (skip("(")) {
      typesUpTo(")");
      if (skip("->")) {
        type();
      }
      skip("?");
      return NONE;
    }
    skip("*");
    return type;
  }

  private int typesUpTo(String closer) {
    int list = out.startList();
    do {
      skipLabel();
      out.push(type());
    } while (skip(","));
    skip(closer);
    return out.endList(list);
  }

  /** Passes a name with its colon, if there is one. */
  private boolean skipLabel() {
    int end = Bytes.wordEnd(source, at);
    int colon = scanner.afterSpace(end);
    boolean found = end > at && Bytes.at(source, colon) == ':';
    at = found ? scanner.afterSpace(colon + 1) : at;
    return found;
  }

  private boolean skip(String token) {
    boolean found = Bytes.reads(source, at, token);
    at = found ? scanner.afterSpace(at + token.length()) : at;
    return found;
  }
}

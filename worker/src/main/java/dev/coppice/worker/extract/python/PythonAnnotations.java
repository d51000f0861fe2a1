package dev.coppice.worker.extract.python;

import dev.coppice.worker.extract.Ints;
import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Space;

/** Expressions that stand for types, where a string or a comment is code too. */
final class PythonAnnotations extends Part {
  private static final int MAX_NESTING = 1_000;
  private static final String COMMENT = "# type:";

  private final PythonExtractor python;
  private int nesting;

  /** What is left of the text that is being read as a type. */
  private int at;

  private int end;

  PythonAnnotations(PythonExtractor python) {
    super(python);
    this.python = python;
  }

  int type(int node) {
    if (nesting >= MAX_NESTING) {
      return NONE;
    }
    nesting++;
    int type =
        switch (tree.kind(node)) {
          case "type", "parenthesized_expression" -> type(tree.firstNamed(node));
          case "identifier", "attribute" -> orSelf(visit(node));
          case "member_type" ->
              orSelf(member(type(tree.first(node)), tree.lastNamed(node), Space.VALUE));
          case "union_type", "binary_operator" -> union(node);
          case "generic_type" -> {
            int arguments = tree.lastNamed(node);
            yield generic(tree.first(node), arguments, tree.firstNamed(arguments));
          }
          case "subscript" ->
              generic(tree.first(node), node, tree.nextNamed(node, tree.first(node)));
          case "list", "tuple" -> out.tuple(types(node, tree.firstNamed(node), true));
          case "ellipsis" -> out.builtin("ellipsis");
          case "string" -> {
            int content = tree.childOfKind(node, "string_content");
            yield read(tree.start(content), tree.end(content));
          }
          default -> visit(node);
        };
    nesting--;
    return type;
  }

  /** The type in a {@code # type:} comment just after a statement. */
  int comment(int statement) {
    byte[] source = out.source();
    int start = tree.end(statement);
    while (start < source.length && source[start] == ' ') {
      start++;
    }
    if (!startsWith(start, COMMENT) || startsWith(start + COMMENT.length(), " ignore")) {
      return NONE;
    }
    int stop = start;
    while (stop < source.length && source[stop] != '\n' && source[stop] != '\r') {
      stop++;
    }
    return read(start + COMMENT.length(), stop);
  }

  /** Whether a name, wherever it stands, takes only types in its brackets. */
  boolean isTypingForm(int name) {
    int start = tree.start(name);
    return switch (start < tree.end(name) ? out.source()[start] : 0) {
      case 'C' -> reads(name, "Callable");
      case 'D' -> reads(name, "Dict");
      case 'I' -> reads(name, "Iterable") || reads(name, "Iterator");
      case 'L' -> reads(name, "List");
      case 'M' -> reads(name, "Mapping");
      case 'O' -> reads(name, "Optional");
      case 'S' -> reads(name, "Sequence") || reads(name, "Set");
      case 'T' -> reads(name, "Tuple") || reads(name, "Type");
      case 'U' -> reads(name, "Union");
      case 't' -> reads(name, "tuple");
      default -> false;
    };
  }

  /** Long unions lean to one side, which is walked without recursion. */
  private int union(int node) {
    Ints spine = new Ints();
    int first = node;
    while (tree.is(first, "binary_operator")) {
      spine.add(first);
      first = tree.first(first);
    }
    if (first == node) {
      return out.union(types(node, tree.firstNamed(node), true));
    }
    int start = out.startList();
    out.push(type(first));
    for (int i = spine.size() - 1; i >= 0; i--) {
      out.push(type(tree.child(spine.get(i), "right")));
    }
    return out.union(out.endList(start));
  }

  private int generic(int base, int parent, int firstArgument) {
    int generic = visit(base);
    int name = python.lastName(base);
    if (reads(name, "Literal")) {
      int first = tree.is(firstArgument, "type") ? tree.firstNamed(firstArgument) : firstArgument;
      int value = visit(first);
      types(parent, tree.nextNamed(parent, firstArgument), false);
      return out.typeOf(value);
    }
    if (reads(name, "Annotated")) {
      int annotated = type(firstArgument);
      types(parent, tree.nextNamed(parent, firstArgument), false);
      return annotated;
    }
    return python.subscripted(generic, types(parent, firstArgument, true));
  }

  private int types(int parent, int first, boolean areTypes) {
    int start = out.startList();
    for (int each = first; each != NONE; each = tree.nextNamed(parent, each)) {
      out.push(areTypes ? type(each) : visit(tree.is(each, "type") ? tree.firstNamed(each) : each));
    }
    return out.endList(start);
  }

  private int orSelf(int reference) {
    return isNamed(reference, "Self") ? out.typeOf(out.self()) : reference;
  }

  private boolean isNamed(int reference, String name) {
    return out.op(reference).isReference() && out.operand(reference, Exprs.NAME) == out.name(name);
  }

  private int read(int start, int stop) {
    at = start;
    end = stop;
    return readUnion(0);
  }

  private int readUnion(int depth) {
    int type = readTerm(depth);
    while (skip('|')) {
      type = python.either(type, readTerm(depth));
    }
    return type;
  }

  private int readTerm(int depth) {
    if (depth > MAX_NESTING) {
      return NONE;
    }
    if (skip('[')) {
      return out.tuple(readList(depth));
    }
    if (skip('\'') || skip('"') || skip('(')) {
      int inner = readUnion(depth + 1);
      return skip('\'') || skip('"') || skip(')') ? inner : NONE;
    }
    if (startsWith(at, "...")) {
      at += "...".length();
      return out.builtin("ellipsis");
    }
    int start = skipName();
    int type = out.reference(out.name(start, at), Space.VALUE, start);
    while (skip('.')) {
      start = skipName();
      type = out.member(type, out.name(start, at), Space.VALUE, start);
    }
    if (!skip('[')) {
      return isNamed(type, "None") ? NONE : orSelf(type);
    }
    if (isNamed(type, "Literal")) {
      while (at < end && !skip(']')) {
        at++;
      }
      return NONE;
    }
    return python.subscripted(type, readList(depth));
  }

  private int readList(int depth) {
    int start = out.startList();
    do {
      out.push(readUnion(depth + 1));
    } while (skip(','));
    skip(']');
    return out.endList(start);
  }

  /** Passes over a name, and returns where it started. */
  private int skipName() {
    skipSpace();
    int start = at;
    while (at < end && isNamePart(out.source()[at])) {
      at++;
    }
    return start;
  }

  private boolean skip(char wanted) {
    skipSpace();
    boolean found = at < end && out.source()[at] == wanted;
    at += found ? 1 : 0;
    return found;
  }

  private void skipSpace() {
    while (at < end && out.source()[at] >= 0 && out.source()[at] <= ' ') {
      at++;
    }
  }

  private boolean startsWith(int start, String text) {
    for (int i = 0; i < text.length(); i++) {
      if (start + i >= out.source().length || out.source()[start + i] != text.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isNamePart(byte part) {
    return part < 0 || part == '_' || Character.isLetterOrDigit(part);
  }
}

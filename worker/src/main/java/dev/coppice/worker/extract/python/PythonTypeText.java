package dev.coppice.worker.extract.python;

import dev.coppice.worker.extract.TypeReader;
import dev.coppice.worker.facts.Space;

/** Reads the types that stand in strings and in {@code # type:} comments. */
final class PythonTypeText extends TypeReader {
  private final PythonExtractor python;

  PythonTypeText(PythonExtractor python) {
    super(python);
    this.python = python;
  }

  int inString(int node) {
    int content = tree.childOfKind(node, "string_content");
    at = tree.start(content);
    end = tree.end(content);
    return type();
  }

  /** The type in a comment on the line where a statement ends. */
  int inCommentAfter(int statement) {
    at = tree.end(statement);
    end = source.length;
    while (at < end && source[at] == ' ') {
      at++;
    }
    if (!takeAdjacent("# type:")) {
      return NONE;
    }
    end = at;
    while (end < source.length && source[end] != '\n' && source[end] != '\r') {
      end++;
    }
    return takeWord("ignore") ? NONE : type();
  }

  @Override
  protected int term() {
    if (take('[')) {
      return out.tuple(list(']'));
    }
    if (take('\'') || take('"') || take('(')) {
      int inner = type();
      return take('\'') || take('"') || take(')') ? inner : NONE;
    }
    if (takeAdjacent("...")) {
      return out.builtin("ellipsis");
    }
    int start = skipName();
    int type = out.reference(out.name(start, at), Space.VALUE, start);
    while (take('.')) {
      start = skipName();
      type = out.member(type, out.name(start, at), Space.VALUE, start);
    }
    if (!take('[')) {
      return python.annotations.isNamed(type, "None") ? NONE : python.annotations.orSelf(type);
    }
    if (python.annotations.isNamed(type, "Literal")) {
      skipPast('[', ']');
      return NONE;
    }
    return python.subscripted(type, list(']'));
  }
}

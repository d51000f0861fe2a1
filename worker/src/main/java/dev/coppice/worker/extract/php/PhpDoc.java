package dev.coppice.worker.extract.php;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.PhpForms;
import dev.coppice.worker.facts.Space;

/** A cursor over the tags of a doc comment, which reads their types straight from the bytes. */
final class PhpDoc extends Part {
  private static final int MAX_DEPTH = 16;

  private final PhpExtractor php;
  private final byte[] text;
  private int at;
  private int end;
  private int start;

  /** No comment starts before this, which keeps the search for starts linear. */
  private int floor;

  private int tag;
  private int wordStart;

  PhpDoc(PhpExtractor php) {
    super(php);
    this.php = php;
    this.text = out.source();
  }

  /** Turns to the doc comment just before a node. Without one there are no tags. */
  void open(int node) {
    int close = tree.start(node);
    while (close > floor && text[close - 1] >= 0 && text[close - 1] <= ' ') {
      close--;
    }
    at = 0;
    end = 0;
    start = 0;
    if (close - floor > 4 && text[close - 1] == '/' && text[close - 2] == '*') {
      start = close - 4;
      while (start > floor && !(text[start] == '/' && text[start + 1] == '*')) {
        start--;
      }
      at = start;
      end = close - 2;
      floor = close;
    }
  }

  void rewind() {
    at = start;
  }

  /** Moves on to the next tag, which {@link #is} then tells. An analyzer's prefix is passed. */
  boolean nextTag() {
    while (at < end && text[at] != '@') {
      at++;
    }
    if (at >= end) {
      return false;
    }
    at++;
    tag = at + (starts(at, "phpstan-") ? "phpstan-".length() : 0);
    tag += starts(at, "psalm-") ? "psalm-".length() : 0;
    word();
    return true;
  }

  boolean is(String name) {
    return starts(tag, name) && !isLetter(tag + name.length());
  }

  /** Reads a variable, and gives its name; or -1. */
  int variable() {
    skipSpaces();
    while (at < end && (text[at] == '.' || text[at] == '&')) {
      at++;
    }
    return take('$') ? nextName() : NONE;
  }

  int nextName() {
    skipSpaces();
    word();
    return out.name(wordStart, at);
  }

  /** Declares the name that was read last, with the range of its tag. */
  int declareLast(Kind kind, int name, int flags) {
    return out.declare(kind, name, flags, wordStart, tag - 1, at);
  }

  /** Passes a keyword, if it comes next. */
  boolean takeWord(String keyword) {
    skipSpaces();
    boolean found = starts(at, keyword + " ");
    at += found ? keyword.length() : 0;
    return found;
  }

  /** Whether a name with a parameter list comes next. */
  boolean atMethod() {
    skipSpaces();
    int after = at;
    while (isLetter(after)) {
      after++;
    }
    return after > at && after < end && text[after] == '(';
  }

  /** Reads a type. One that has no members, such as a scalar, gives -1. */
  int type() {
    return union(0);
  }

  private int union(int depth) {
    int type = depth < MAX_DEPTH ? single(depth) : NONE;
    while (depth < MAX_DEPTH && joins()) {
      type = php.either(type, single(depth));
    }
    return type;
  }

  private boolean joins() {
    skipSpaces();
    return !starts(at, "&$") && !starts(at, "&.") && (take('|') || take('&'));
  }

  private int single(int depth) {
    skipSpaces();
    take('?');
    int type;
    if (take('(')) {
      type = union(depth + 1);
      skipPast('(', ')');
    } else if (starts(at, "$this") && !isLetter(at + "$this".length())) {
      at += "$this".length();
      type = out.typeOf(out.self());
    } else {
      type = named(depth);
    }
    for (; starts(at, "[]"); at += 2) {
      type = out.builtin(PhpForms.ARRAY, NONE, type);
    }
    return type;
  }

  private int named(int depth) {
    word();
    int from = wordStart;
    int to = at;
    if (from == to) {
      return NONE;
    }
    int first = NONE;
    int last = NONE;
    int count = 0;
    int list = out.startList();
    if (take('<')) {
      do {
        last = union(depth + 1);
        first = count++ == 0 ? last : first;
        out.push(last);
      } while (take(','));
      skipPast('<', '>');
    } else if (take('{')) {
      skipPast('{', '}');
    } else if (take('(')) {
      skipPast('(', ')');
      if (take(':')) {
        union(depth + 1);
      }
    }
    int arguments = out.endList(list);
    if (!isClass(from, to)) {
      return switch (out.text(out.name(from, to))) {
        case "array", "non-empty-array", "list", "non-empty-list", "iterable" ->
            last == NONE ? NONE : out.builtin(PhpForms.ARRAY, count > 1 ? first : NONE, last);
        case "class-string" -> out.typeOf(first);
        case "static" -> out.typeOf(out.self());
        case "self" -> out.apply(php.ownType(), arguments);
        default -> NONE;
      };
    }
    if (count == 1 && isTraversable(from, to)) {
      arguments = out.listOf(NONE, first);
    }
    int type = out.apply(php.names.named(from, to, Space.TYPE, true), arguments);
    if (starts(at, "::")) {
      at += 2;
      word();
      take('*');
      return NONE;
    }
    return type;
  }

  /** PHP's own types are all in lower case. */
  private boolean isClass(int from, int to) {
    for (int i = from; i < to; i++) {
      if (text[i] == '\\' || (text[i] >= 'A' && text[i] <= 'Z')) {
        return true;
      }
    }
    return false;
  }

  /** These take a key's type first, which may be left out. */
  private boolean isTraversable(int from, int to) {
    return switch (out.text(out.name(text[from] == '\\' ? from + 1 : from, to))) {
      case "Traversable", "Iterator", "IteratorAggregate", "Generator", "ArrayIterator" -> true;
      default -> false;
    };
  }

  private void skipPast(char opener, char closer) {
    for (int open = 1; at < end && open > 0 && text[at] != '@'; at++) {
      open += text[at] == opener ? 1 : text[at] == closer ? -1 : 0;
    }
  }

  private void word() {
    wordStart = at;
    while (isLetter(at) || (at < end && (text[at] == '\\' || text[at] == '-'))) {
      at++;
    }
  }

  private boolean isLetter(int offset) {
    int c = offset < end ? text[offset] : ' ';
    return c < 0 || c == '_' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
  }

  private boolean take(char wanted) {
    boolean found = at < end && text[at] == wanted;
    at += found ? 1 : 0;
    return found;
  }

  private void skipSpaces() {
    while (at < end && (text[at] == ' ' || text[at] == '\t')) {
      at++;
    }
  }

  private boolean starts(int offset, String word) {
    for (int i = 0; i < word.length(); i++) {
      if (offset + i >= end || text[offset + i] != word.charAt(i)) {
        return false;
      }
    }
    return true;
  }
}

package dev.coppice.worker.extract.php;

import dev.coppice.worker.extract.TypeReader;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.PhpFacts;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.text.Bytes;
import java.util.Locale;
import java.util.Set;

/** A cursor over the tags of a doc comment and their types. */
final class PhpDoc extends TypeReader {
  /** These take a key's type first, which may be left out. Those in lower case are arrays. */
  private static final Set<String> KEYED =
      Set.of(
          ("array non-empty-array list non-empty-list iterable"
                  + " Traversable Iterator IteratorAggregate Generator ArrayIterator")
              .split(" ", -1));

  private final PhpExtractor php;
  private int start;

  /** No comment starts before this, which keeps the search for starts linear. */
  private int floor;

  private int tagStart;

  private int nameStart;

  PhpDoc(PhpExtractor php) {
    super(php);
    this.php = php;
  }

  /** Turns to the doc comment just before a node. Without one there are no tags. */
  void open(int node) {
    int close = tree.start(node);
    while (close > floor && isSpace(source[close - 1])) {
      close--;
    }
    start = 0;
    end = 0;
    if (close - floor > 4 && Bytes.reads(source, close - 2, "*/")) {
      start = close - 4;
      while (start > floor && !(source[start] == '/' && source[start + 1] == '*')) {
        start--;
      }
      end = close - 2;
      floor = close;
    }
    rewind();
  }

  void rewind() {
    at = start;
  }

  /** Moves on to the next tag, which {@link #is} then tells. An analyzer's prefix is passed. */
  boolean nextTag() {
    while (at < end && source[at] != '@') {
      at++;
    }
    tagStart = at;
    if (!takeAdjacent("@")) {
      return false;
    }
    if (!takeAdjacent("phpstan-")) {
      takeAdjacent("psalm-");
    }
    // Psalm's @template-extends is @extends, but @template-covariant is a @template.
    if (!Bytes.reads(source, at, "template-co")) {
      takeAdjacent("template-");
    }
    nameStart = skipName();
    return true;
  }

  /**
   * Whether the tag that was just reached has this name, or is a variant such as {@code
   * property-read}.
   */
  boolean is(String name) {
    int after = nameStart + name.length();
    return Bytes.reads(source, nameStart, name) && (after == at || source[after] == '-');
  }

  /** Reads a variable, and gives its name; or -1. */
  int variable() {
    take('&');
    takeAdjacent("...");
    return take('$') ? nextName() : NONE;
  }

  int nextName() {
    nameStart = skipName();
    return out.name(nameStart, at);
  }

  /** Declares the name that was read last, with the range of its tag. */
  int declareLast(Kind kind, int name, int flags) {
    return out.declare(kind, name, flags, nameStart, tagStart, at);
  }

  /** Whether a name with a parameter list comes next. */
  boolean atMethod() {
    int name = skipName();
    boolean found = at > name && takeAdjacent("(");
    at = name;
    return found;
  }

  /** A type that has no members, such as a scalar, gives -1. */
  @Override
  protected int term() {
    take('?');
    int type;
    if (take('(')) {
      type = type();
      skipPast('(', ')');
    } else {
      type = takeWord("$this") ? out.typeOf(out.self()) : named();
    }
    while (takeAdjacent("[]")) {
      type = out.builtin(PhpFacts.ARRAY, NONE, type);
    }
    return type;
  }

  /** An ampersand before a parameter's name is no intersection. */
  @Override
  protected boolean takeUnionOperator() {
    return take('|')
        || (!Bytes.reads(source, at, "&$") && !Bytes.reads(source, at, "&.") && take('&'));
  }

  /** A tag's type ends with its line. */
  @Override
  protected void skipSpace() {
    while (at < end && (source[at] == ' ' || source[at] == '\t')) {
      at++;
    }
  }

  @Override
  protected boolean isNamePart(byte part) {
    return super.isNamePart(part) || part == '\\' || part == '-';
  }

  private int named() {
    int from = skipName();
    int to = at;
    if (from == to) {
      return NONE;
    }
    String word = out.text(out.name(source[from] == '\\' ? from + 1 : from, to));
    if (word.equals("class-string") && takeAdjacent("<")) {
      int named = type();
      skipPast('<', '>');
      return out.typeOf(named);
    }
    int arguments = arguments(KEYED.contains(word));
    // PHP's own types are all in lower case.
    if (source[from] != '\\'
        && word.indexOf('\\') < 0
        && word.equals(word.toLowerCase(Locale.ROOT))) {
      return switch (word) {
        case "static" -> out.typeOf(out.self());
        case "self" -> out.apply(php.ownType(), arguments);
        default ->
            KEYED.contains(word) && arguments != NONE
                ? out.apply(out.builtin(PhpFacts.ARRAY), arguments)
                : NONE;
      };
    }
    int type = out.apply(php.names.named(from, to, Space.TYPE, true), arguments);
    if (takeAdjacent("::")) {
      skipName();
      takeAdjacent("*");
      return NONE;
    }
    return type;
  }

  /**
   * Reads the list of a name's type arguments, or passes over a shape or a callable's signature.
   */
  private int arguments(boolean keyed) {
    int list = out.startList();
    if (takeAdjacent("<")) {
      int first = type();
      if (keyed && peek() != ',') {
        out.push(NONE);
      }
      out.push(first);
      while (take(',')) {
        out.push(type());
      }
      skipPast('<', '>');
    } else if (takeAdjacent("{")) {
      skipPast('{', '}');
    } else if (takeAdjacent("(")) {
      skipPast('(', ')');
      if (takeAdjacent(":")) {
        type();
      }
    }
    return out.endList(list);
  }
}

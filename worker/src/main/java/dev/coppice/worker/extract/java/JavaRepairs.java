package dev.coppice.worker.extract.java;

import dev.coppice.worker.extract.SourceRepairs;
import dev.coppice.worker.text.Bytes;
import dev.coppice.worker.text.Lexicon;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Rewrites the valid forms that the grammar rejects. */
final class JavaRepairs extends SourceRepairs {
  private static final String[] NOT_TYPES =
      "_ var final extends super boolean byte char short int long float double".split(" ");
  private static final String[] GUARD = {"when"};

  /** The start and the end of each type's name that was blanked out of a pattern. */
  final NavigableMap<Integer, Integer> blankedTypes = new TreeMap<>();

  private boolean inPattern;
  private boolean inLabel;

  /** The brackets that the present pattern has opened. */
  private int depth;

  /** Whether the label has shown an unnamed variable or a record, and so lists no constants. */
  private boolean listsPatterns;

  JavaRepairs() {
    super(Lexicon.JAVA);
  }

  static boolean isEllipsis(byte[] source, int at) {
    return Bytes.reads(source, at, "...");
  }

  @Override
  protected void rewrite() {
    if (is("case") || is("instanceof")) {
      inPattern = true;
      inLabel = is("case");
      listsPatterns = false;
      depth = 0;
    } else if (is("new") || is("when") || ";:&|-{".indexOf(text[start]) >= 0) {
      inPattern = false;
    } else if ((is("super") || is("this")) && !follows("{") && reads(next(), "(")) {
      write(start, "_"); // check(size); super(size);
    } else if (is("module") && follows("import") && Bytes.isWordByte(Bytes.at(text, next()))) {
      blank(start, end);
    } else if (inPattern) {
      rewritePattern();
    } else if (follows("@") && reads(next(), "...")) {
      write(next(), "[ ]"); // Object @Nullable ... rest
    }
  }

  private void rewritePattern() {
    if (is("(") || is("<")) {
      depth++;
    } else if (is(")") || is(">")) {
      inPattern = --depth >= 0;
    } else if (is("final")) {
      blank(start, end);
    } else if (is("@")) {
      blankAnnotation();
    } else if (is("_")) {
      listsPatterns = true;
    } else if (is(",") && depth == 0 && inLabel && listsPatterns) {
      blankOtherPatterns();
    } else if (depth == 0 && (is("?") || (is(",") && !inLabel))) {
      inPattern = false;
    } else if (!follows(".") && namesRecord()) {
      listsPatterns = true;
      joinName(start, afterName(start)); // case Shape.Dot(int x)
    }
  }

  private void blankAnnotation() {
    int name = next();
    int at = afterName(name);
    if (at > name) {
      blankedTypes.put(name, at);
    }
    if (reads(scanner.afterSpace(at), "(")) {
      int open = 0;
      do {
        at = scanner.afterSpace(at);
        open += reads(at, "(") ? 1 : reads(at, ")") ? -1 : 0;
        at = at < text.length ? scanner.afterToken(at) : at;
      } while (open > 0 && at < text.length && text[at] != ';');
    }
    blank(start, at);
    end = at;
  }

  /** The grammar takes one pattern of {@code case A _, B _}. Those after it declare no names. */
  private void blankOtherPatterns() {
    int at = next();
    while (at < text.length && ";:-{}".indexOf(text[at]) < 0 && !isAny(at, GUARD)) {
      int after = Math.max(afterName(at), scanner.afterToken(at));
      if (Bytes.isWordByte(text[at]) && !isAny(at, NOT_TYPES)) {
        blankedTypes.put(at, after);
      }
      at = scanner.afterSpace(after);
    }
    blank(start, at);
    end = at;
  }

  private boolean namesRecord() {
    int nameEnd = Bytes.isWordByte(text[start]) ? afterName(start) : start;
    return nameEnd > start
        && reads(scanner.afterSpace(nameEnd), "(")
        && Character.isUpperCase(text[Bytes.wordStart(text, nameEnd)]);
  }
}

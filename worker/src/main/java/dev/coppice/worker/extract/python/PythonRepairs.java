package dev.coppice.worker.extract.python;

import dev.coppice.worker.extract.SourceRepairs;
import dev.coppice.worker.text.Bytes;
import dev.coppice.worker.text.Lexicon;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Rewrites the syntax that is newer than the grammar. The extractor tells from the original text
 * what stood there.
 *
 * <ul>
 *   <li>{@code lazy import a} loses its first word.
 *   <li>The {@code =} before a type parameter's default becomes a comma.
 *   <li>{@code [*a for ...]} becomes {@code [+a for ...]}, and {@code **a} becomes {@code 0:a}.
 * </ul>
 */
final class PythonRepairs extends SourceRepairs {
  private static final String[] IMPORTS = {"import", "from"};

  /** A bracket that is still open, with the offset of the token after it. */
  private record Open(int content, boolean holdsTypeParameters) {}

  private final Deque<Open> brackets = new ArrayDeque<>();

  /** Where the type parameters of the latest definition would start. */
  private int afterDefinedName = -1;

  PythonRepairs() {
    super(Lexicon.PYTHON);
  }

  @Override
  protected void rewrite() {
    Open open = brackets.peek();
    if (is("(") || is("[") || is("{")) {
      brackets.push(new Open(next(), is("[") && start == afterDefinedName));
    } else if (is(")") || is("]") || is("}")) {
      brackets.poll();
    } else if (is("def") || is("class") || (is("type") && startsStatement())) {
      int nameEnd = Bytes.wordEnd(text, next());
      afterDefinedName = nameEnd > next() && continuesLine() ? scanner.afterSpace(nameEnd) : -1;
    } else if (is("lazy") && startsStatement() && continuesLine() && isAny(next(), IMPORTS)) {
      // The keyword moves to the front, which keeps the indentation.
      String keyword = reads(next(), "from") ? "from" : "import";
      blank(start, next() + keyword.length());
      write(start, keyword);
      end = start + keyword.length();
    } else if (open != null && open.holdsTypeParameters && is("=")) {
      write(start, ",");
      blank(next(), reads(next(), "*") ? next() + 1 : next());
    } else if (open != null && is("for") && reads(open.content, "*")) {
      write(open.content, reads(open.content, "**") ? "0:" : "+");
    }
  }

  private boolean startsStatement() {
    return startsLine() || follows(";") || follows(":");
  }

  private boolean continuesLine() {
    int at = end;
    while (reads(at, " ") || reads(at, "\t")) {
      at++;
    }
    return at == next();
  }
}

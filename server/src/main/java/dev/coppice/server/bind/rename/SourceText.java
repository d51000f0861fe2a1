package dev.coppice.server.bind.rename;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.text.Lexicon;
import dev.coppice.worker.text.Scanner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file's text, which knows where its comments and strings are. For one thread at a time. */
public final class SourceText {
  /** A comment or a string, with its delimiters. */
  public record Literal(int start, int end, boolean isComment) {}

  private final String text;
  private final @Nullable Language language;
  private final List<Literal> literals = new ArrayList<>();
  private @Nullable Scanner scanner;
  private int scanned;

  /** Without a language, all of it counts as code. */
  public SourceText(String text, @Nullable Language language) {
    this.text = text;
    this.language = language;
  }

  public String text() {
    return text;
  }

  /** The character at an offset, or 0 outside the text. */
  public char at(int offset) {
    return offset >= 0 && offset < text.length() ? text.charAt(offset) : 0;
  }

  /** The offset of the last character before this one that is no white space, or -1. */
  public int previous(int offset) {
    do {
      offset--;
    } while (Character.isWhitespace(at(offset)));
    return offset;
  }

  /** The first offset from this one on that holds no white space. */
  public int next(int offset) {
    while (Character.isWhitespace(at(offset))) {
      offset++;
    }
    return offset;
  }

  /** The line up to an offset. */
  public String lineBefore(int offset) {
    return text.substring(text.lastIndexOf('\n', offset - 1) + 1, offset);
  }

  /** The word that ends at an offset; it may be empty. */
  public String wordBefore(int end) {
    int start = end;
    while (isWordPart(at(start - 1))) {
      start--;
    }
    return start < 0 ? "" : text.substring(start, end);
  }

  /** Where a name stands as a whole word. */
  public List<Integer> find(String name, boolean ignoreCase) {
    String searched = ignoreCase ? Ascii.toLowerCase(text) : text;
    String wanted = ignoreCase ? Ascii.toLowerCase(name) : name;
    List<Integer> found = new ArrayList<>();
    for (int at = searched.indexOf(wanted); at >= 0; at = searched.indexOf(wanted, at + 1)) {
      int end = at + name.length();
      if ((!isWordPart(at(at - 1)) || !isWordPart(at(at)))
          && (!isWordPart(at(end)) || !isWordPart(at(end - 1)))) {
        found.add(at);
      }
    }
    return found;
  }

  /** The comment or string that holds an offset, if any does. */
  public @Nullable Literal literalAt(int offset) {
    scanPast(offset);
    int at = firstEndingAfter(offset);
    return at < literals.size() && literals.get(at).start <= offset ? literals.get(at) : null;
  }

  /** Most comments show themselves at the start of their line, which saves a scan of the file. */
  public boolean isInComment(int offset) {
    int start = next(text.lastIndexOf('\n', offset) + 1);
    if (language != null
        && !Lexicon.forLanguage(language).commentStart().equals("#")
        && (text.startsWith("//", start)
            || (at(start) == '*'
                && text.lastIndexOf("/**", offset) > text.lastIndexOf("*/", offset)))) {
      return true;
    }
    Literal literal = literalAt(offset);
    return literal != null && literal.isComment;
  }

  /** A stretch without its comments. */
  public String code(int start, int end) {
    scanPast(end);
    StringBuilder code = new StringBuilder();
    for (int at = firstEndingAfter(start);
        at < literals.size() && literals.get(at).start < end;
        at++) {
      Literal literal = literals.get(at);
      if (literal.isComment) {
        code.append(text, start, Math.max(start, literal.start)).append(' ');
        start = Math.min(end, literal.end);
      }
    }
    return code.append(text, start, end).toString();
  }

  public static boolean isWordPart(char each) {
    return each == '_' || Character.isLetterOrDigit(each);
  }

  private int firstEndingAfter(int offset) {
    int found =
        Collections.binarySearch(Lists.transform(literals, Literal::end), Integer.valueOf(offset));
    return found >= 0 ? found + 1 : -found - 1;
  }

  private void scanPast(int offset) {
    if (language == null) {
      return;
    }
    if (scanner == null) {
      byte[] bytes = new byte[text.length()]; // One for each character, so that offsets agree.
      for (int at = 0; at < bytes.length; at++) {
        bytes[at] = (byte) Math.min(text.charAt(at), 0x80);
      }
      scanner = new Scanner(Lexicon.forLanguage(language), bytes);
      scanned = noteGap(0, scanner.first());
    }
    while (scanned <= offset && scanned < text.length()) {
      int end = scanner.afterToken(scanned);
      if (end > scanned + 1 && !isWordPart(at(end - 1))) {
        literals.add(new Literal(scanned, end, false));
      }
      scanned = noteGap(end, scanner.afterSpace(end));
    }
  }

  /** What the scanner passes over between two tokens is comments, unless it is a heredoc's body. */
  private int noteGap(int start, int end) {
    int first = next(start);
    if (first < end) {
      literals.add(new Literal(first, end, "/#=?".indexOf(at(first)) >= 0));
    }
    return end;
  }
}

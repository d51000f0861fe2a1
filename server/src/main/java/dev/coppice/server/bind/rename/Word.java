package dev.coppice.server.bind.rename;

import dev.coppice.server.index.Unit;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A name in a file's text of which the file's facts say nothing, as in a string or a template.
 *
 * @param unit null for a file that is not indexed
 */
public record Word(Path file, @Nullable Unit unit, SourceText text, int offset, String name) {
  public int end() {
    return offset + name.length();
  }

  public boolean isInComment() {
    return text.isInComment(offset);
  }

  public boolean isInString() {
    return !isInComment() && text.literalAt(offset) != null;
  }

  /** Whether its string is a name or a path of names, or has it in a placeholder: not prose. */
  public boolean isNameInString() {
    SourceText.Literal string = isInComment() ? null : text.literalAt(offset);
    if (string == null || string.isComment()) {
      return false;
    }
    String whole = text.text().substring(string.start(), string.end());
    boolean isPartOfSlug = isOneOf(offset - 1, "-/") || isOneOf(end(), "-/");
    return isOneOf(offset - 1, ".#$@:{")
        || (!isPartOfSlug && whole.chars().noneMatch(Character::isWhitespace));
  }

  /** The name before the dot, colon or the like that precedes it; else empty. */
  public String qualifier() {
    int end = offset;
    while (isOneOf(end - 1, ".:\\#$")) {
      end--;
    }
    return end == offset ? "" : text.wordBefore(end);
  }

  /** Its file's ending, without the dot. */
  public String ending() {
    return endingOf(file);
  }

  public static String endingOf(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.substring(name.lastIndexOf('.') + 1);
  }

  private boolean isOneOf(int at, String characters) {
    return characters.indexOf(text.at(at)) >= 0;
  }
}

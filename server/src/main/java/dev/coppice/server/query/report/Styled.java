package dev.coppice.server.query.report;

import java.util.Arrays;
import java.util.stream.Collectors;

/** A part of a line. */
public record Styled(Style style, String text) {
  /** The {@linkplain Words#inert inert} text of a part, which is styled or else plain. */
  public static String inert(Object part) {
    if (!(part instanceof Styled styled)) {
      return Words.inert(part.toString());
    }
    return styled.style == Style.CODE
        ? Arrays.stream(styled.text.split("\t", -1))
            .map(Words::inert)
            .collect(Collectors.joining("\t"))
        : Words.inert(styled.text);
  }
}

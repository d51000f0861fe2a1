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
    if (styled.style != Style.CODE) {
      return Words.inert(styled.text);
    }
    String end = styled.text.endsWith("\r") ? "\r" : "";
    return Arrays.stream(
            styled.text.substring(0, styled.text.length() - end.length()).split("\t", -1))
        .map(Words::inert)
        .collect(Collectors.joining("\t", "", end));
  }
}

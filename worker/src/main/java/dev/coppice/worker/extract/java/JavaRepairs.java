package dev.coppice.worker.extract.java;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.coppice.worker.syntax.FlatTree;
import dev.coppice.worker.syntax.Grammar;
import dev.coppice.worker.syntax.Parser;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The grammar rejects two valid forms, and loses what they declare. A file with errors is parsed
 * again with those masked; every byte keeps its place.
 */
final class JavaRepairs {
  /** {@code Object @Nullable ... rest}: the dots are read as the brackets of an array. */
  private static final Pattern ANNOTATED_DOTS = Pattern.compile("@\\w++ *+(\\.\\.\\.)");

  private static final Pattern PATTERN = Pattern.compile("\\b(?:case|instanceof) [^\\n;:&|-]*+");

  /** {@code case Shape.Dot(int x)}: the dotted name is read as one. */
  private static final Pattern RECORD =
      Pattern.compile("(?<![\\w.]|new )(?:\\w++\\.)++[A-Z]\\w*+(?=\\()");

  private JavaRepairs() {}

  static FlatTree parse(Parser parser, byte[] source) {
    FlatTree tree = parser.parse(Grammar.JAVA, source);
    if (!tree.hasErrors()) {
      return tree;
    }
    String text = new String(source, ISO_8859_1);
    StringBuilder repaired = new StringBuilder(text);
    for (Matcher dots = ANNOTATED_DOTS.matcher(text); dots.find(); ) {
      repaired.replace(dots.start(1), dots.end(1), "[ ]");
    }
    Matcher name = RECORD.matcher(text);
    for (Matcher pattern = PATTERN.matcher(text); pattern.find(); ) {
      for (name.region(pattern.start(), pattern.end()); name.find(); ) {
        repaired.replace(name.start(), name.end(), name.group().replace('.', '_'));
      }
    }
    return text.contentEquals(repaired)
        ? tree
        : parser.parse(Grammar.JAVA, repaired.toString().getBytes(ISO_8859_1));
  }

  static boolean isEllipsis(byte[] source, int at) {
    return at >= 0 && source[at] == '.' && source[at + 1] == '.' && source[at + 2] == '.';
  }
}

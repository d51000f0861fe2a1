package dev.coppice.server.query.docs;

import dev.coppice.server.language.DocFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites the block tags of Javadoc, KDoc, JSDoc, PHPDoc, Doxygen and YARD as Markdown. */
final class BlockTags {
  private static final Pattern TAG =
      Pattern.compile("\\s*([@\\\\])([a-zA-Z][\\w-]*+)(?:\\[[a-z, ]+\\])?:?(?:\\s+(.*))?");

  private final DocFormat format;
  private final StringBuilder body = new StringBuilder();
  private final Sections sections = new Sections();

  /** What is still unread of the present tag's text. */
  private String rest = "";

  private boolean inFence;

  private BlockTags(DocFormat format) {
    this.format = format;
  }

  static String toMarkdown(String text, DocFormat format) {
    return new BlockTags(format).rewrite(new Lines(text));
  }

  private String rewrite(Lines lines) {
    while (lines.hasNext()) {
      body.append(lines.takeWhile(line -> !startsTag(line))).append("\n\n");
      Matcher tag = TAG.matcher(lines.hasNext() ? lines.next() : "");
      if (tag.matches()) {
        // Doxygen's tags end with their paragraph, and the others at the next tag.
        String more = lines.takeWhile(line -> !startsTag(line) && !endsParagraph(line));
        rest = (tag.group(3) == null ? "" : tag.group(3)) + "\n" + more;
        add(tag.group(2));
      }
    }
    return body + sections.markdown();
  }

  /** To be asked of each line in turn, since an annotation in an example is no tag. */
  private boolean startsTag(String line) {
    inFence ^= line.strip().startsWith("```");
    Matcher tag = TAG.matcher(line);
    return !inFence && tag.matches() && (tag.group(1).equals("@") || isDoxygen());
  }

  private boolean endsParagraph(String line) {
    return isDoxygen() && !inFence && line.isBlank();
  }

  private boolean isDoxygen() {
    return format == DocFormat.DOXYGEN;
  }

  private void add(String tag) {
    String title = Sections.titleOf(tag);
    switch (tag) {
      case "brief", "short", "details", "summary", "description", "desc", "remarks" ->
          body.append(rest).append("\n\n");
      case "example" ->
          sections.add(title, "", "", rest.contains("```") ? "\n\n" + rest : example());
      case "var", "type" -> sections.add("Type", "", takeType(true), rest);
      default -> addEntry(title);
    }
  }

  private String example() {
    String[] titleAndCode = rest.split("\n", 2);
    return format == DocFormat.YARD && !titleAndCode[0].isBlank()
        ? titleAndCode[0] + Lines.fenced(titleAndCode[1])
        : Lines.fenced(rest);
  }

  private void addEntry(String title) {
    boolean isNamed = Sections.listsNames(title);
    boolean isThrown = title.equals(Sections.THROWS) || title.equals(Sections.RAISES);
    boolean isTyped = title.equals(Sections.PARAMETERS) || title.equals(Sections.PROPERTIES);
    String type = takeType(isTyped || title.equals(Sections.RETURNS));
    String name = "";
    if (isThrown ? type.isEmpty() && format != DocFormat.JSDOC : isNamed) {
      name = takeWord();
      type = type.isEmpty() && format == DocFormat.YARD ? takeType(false) : type;
    } else if (title.equals(Sections.SEE) && rest.matches("(?s)\\w*[#.:(]\\S.*|\\w+\\s*")) {
      name = Html.reference(takeWord());
    }
    if (name.startsWith("<") && name.endsWith(">")) {
      sections.add(Sections.TYPE_PARAMETERS, name.substring(1, name.length() - 1), type, rest);
    } else {
      sections.add(title, name, type, rest.stripLeading().replaceFirst("^[-:] ", ""));
    }
  }

  /** JSDoc has a type in braces and YARD in brackets. PHPDoc has a bare one, where one is due. */
  private String takeType(boolean isDue) {
    rest = rest.stripLeading();
    if (format == DocFormat.PHPDOC) {
      return isDue && !rest.matches("(?s)[&.]*\\$(?!this).*") ? takeWord() : "";
    }
    if (!rest.startsWith(format == DocFormat.YARD ? "[" : "{")) {
      return "";
    }
    return takeWord().replaceAll("^.|[\\]}]$", "");
  }

  /** Up to the first blank that no bracket encloses, or else the first of all. */
  private String takeWord() {
    rest = rest.stripLeading();
    int end = 0;
    int depth = 0;
    for (; end < rest.length() && (depth > 0 || rest.charAt(end) > ' '); end++) {
      char c = rest.charAt(end);
      boolean closes = ")]}>".indexOf(c) >= 0 && !rest.startsWith("=>", end - 1);
      depth += "([{<".indexOf(c) >= 0 ? 1 : closes ? -1 : 0;
    }
    String word = depth > 0 ? rest.split("\\s", 2)[0] : rest.substring(0, end);
    rest = rest.substring(word.length());
    return word;
  }
}

package dev.coppice.server.query.docs;

import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites a Python docstring as Markdown: reStructuredText, and Google's and NumPy's sections. */
final class Docstrings {
  private static final Pattern FIELD = Pattern.compile(":(\\w+)(?: +([^:`]+))?:(?: +(.*))?");
  private static final Pattern DIRECTIVE = Pattern.compile("\\.\\. +([\\w:-]+):: *(.*)");
  private static final Pattern HEADING = Pattern.compile("[A-Z][a-z]+( [A-Za-z]+)?:?");
  private static final Pattern UNDERLINE = Pattern.compile("\\s*([-=~^])\\1{2,}+\\s*");
  private static final Pattern GOOGLE_ENTRY =
      Pattern.compile("([*\\\\\\w.`]+)(?: *\\((.*?)\\))?:(?: +(.*))?");
  private static final Pattern ROLE =
      Pattern.compile("(?::[\\w:-]+:)?(?<!`)`([^`]+)`(?!`)(_{0,2})");
  private static final Pattern PROSE_HEADING =
      Pattern.compile("Examples?|Notes?|Warnings?|Todo|References|Usage|See also");

  private final Lines lines;
  private final StringBuilder out = new StringBuilder();
  private Sections fields = new Sections();

  private Docstrings(String text) {
    lines = new Lines(text);
  }

  static String toMarkdown(String text) {
    Docstrings docstring = new Docstrings(text);
    while (docstring.lines.hasNext()) {
      docstring.readLine(docstring.lines.next());
    }
    return docstring.out + docstring.fields.markdown();
  }

  private void readLine(String line) {
    String text = line.strip();
    int indent = Lines.indentOf(line);
    Matcher field = FIELD.matcher(text);
    Matcher directive = DIRECTIVE.matcher(text);
    if (text.startsWith("```")) {
      out.append(line).append('\n');
      out.append(lines.takeWhile(next -> !next.strip().startsWith("```"))).append('\n');
      out.append(lines.hasNext() ? lines.next() : "").append('\n');
    } else if (text.startsWith(">>>")) {
      out.append(Lines.fenced(line + "\n" + lines.takeWhile(next -> !next.isBlank())));
    } else if (field.matches()) {
      addField(field.group(1), group(field, 2), group(field, 3) + "\n" + nested(indent));
    } else if (directive.matches()) {
      out.append(fields.markdown()).append("\n\n");
      fields = new Sections();
      addDirective(directive.group(1), directive.group(2), indent);
    } else if (text.startsWith(".. ")) {
      lines.indentedBeyond(indent); // A comment, or the target of a link.
      out.append('\n');
    } else if (!text.isEmpty() && UNDERLINE.matcher(lines.peek()).matches()) {
      lines.next();
      addNumPySection(text);
    } else if (text.endsWith("::")) {
      out.append(inline(line.stripTrailing().replaceFirst("(^|\\s)::$|:$", "")));
      out.append(Lines.fenced(lines.indentedBeyond(indent)));
    } else if (isGoogleHeading(text)) {
      addGoogleSection(Sections.titleOf(text.replace(":", "")), lines.indentedBeyond(indent));
    } else {
      out.append(inline(line)).append('\n');
    }
  }

  private void addField(String field, String argument, String text) {
    int blank = argument.lastIndexOf(' ');
    switch (field) {
      case "type" -> fields.add(Sections.PARAMETERS, argument, text.replace("`", "").strip(), "");
      case "rtype" -> fields.add(Sections.RETURNS, "", text.replace("`", "").strip(), "");
      default ->
          fields.add(
              Sections.titleOf(field),
              argument.substring(blank + 1).replace("\\", ""),
              argument.substring(0, Math.max(0, blank)),
              inline(text));
    }
  }

  private void addDirective(String name, String argument, int indent) {
    if (List.of("code", "code-block", "sourcecode", "doctest", "math").contains(name)) {
      lines.takeWhile(option -> option.strip().startsWith(":"));
      out.append(Lines.fenced(lines.indentedBeyond(indent)));
      return;
    }
    String title =
        switch (name) {
          case "versionadded" -> "Since";
          case "versionchanged" -> "Changed in";
          default -> Sections.titleOf(name);
        };
    out.append("\n**").append(title).append("** ").append(inline(argument)).append('\n');
    out.append(nested(indent)).append("\n\n");
  }

  private static boolean isGoogleHeading(String text) {
    if (!text.endsWith(":") || !HEADING.matcher(text).matches()) {
      return false;
    }
    String title = Sections.titleOf(text.replace(":", ""));
    return hasEntries(title) || PROSE_HEADING.matcher(title).matches();
  }

  private static boolean hasEntries(String title) {
    return Sections.listsNames(title)
        || title.equals(Sections.RETURNS)
        || title.equals(Sections.YIELDS);
  }

  private void addGoogleSection(String title, String body) {
    if (!Sections.listsNames(title) || body.isBlank()) {
      out.append("\n**").append(title).append(hasEntries(title) ? "** " : "**\n\n");
      out.append(toMarkdown(Lines.dedent(body))).append("\n\n");
      return;
    }
    Sections section = new Sections();
    for (Lines entries = new Lines(Lines.dedent(body)); entries.hasNext(); ) {
      String head = entries.next().replaceFirst("^- ", "");
      String more = "\n" + Lines.dedent(entries.indentedBeyond(0));
      Matcher entry = GOOGLE_ENTRY.matcher(head);
      if (entry.matches()) {
        String name = entry.group(1).replaceAll("[`\\\\]", "");
        section.add(title, name, group(entry, 2), inline(group(entry, 3) + more));
      } else {
        section.add(title, "", "", inline(head + more));
      }
    }
    out.append(section.markdown()).append("\n\n");
  }

  private void addNumPySection(String heading) {
    String title = Sections.titleOf(heading);
    if (!hasEntries(title)) {
      out.append("\n# ").append(inline(heading)).append("\n\n");
      return;
    }
    Sections section = new Sections();
    lines.takeWhile(String::isBlank);
    while (lines.hasNext() && !lines.startsHeading(UNDERLINE)) {
      String head = lines.next();
      String[] nameAndType = head.strip().split(" *: +", 2);
      String text = inline(Lines.dedent(lines.indentedBeyond(Lines.indentOf(head))));
      section.add(title, nameAndType[0], nameAndType.length > 1 ? nameAndType[1] : "", text);
    }
    out.append(section.markdown()).append("\n\n");
  }

  private String nested(int indent) {
    return toMarkdown(Lines.dedent(lines.indentedBeyond(indent)));
  }

  /** Keeps of a role or a link its label, or else its target. */
  private static String inline(String text) {
    return ROLE.matcher(text).replaceAll(role -> Matcher.quoteReplacement(label(role)));
  }

  private static String label(MatchResult role) {
    if (role.group().startsWith("`") && role.group(2).isEmpty()) {
      return role.group();
    }
    String label = role.group(1).replaceFirst("\\s+<[^<>]*>$", "");
    label = label.startsWith("~") ? label.substring(label.lastIndexOf('.') + 1) : label;
    return role.group(2).isEmpty() ? "`" + label.replaceFirst("^[~.!]", "") + "`" : label;
  }

  private static String group(Matcher match, int group) {
    return Objects.requireNonNullElse(match.group(group), "");
  }
}

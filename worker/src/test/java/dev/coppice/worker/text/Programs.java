package dev.coppice.worker.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Random texts in a lexicon, whose comments and strings are full of brackets and quotes. */
final class Programs {
  private static final List<String> NOISE =
      List.of(
          "(", ")", "[", "]", "{", "}", "\"", "'", "`", "\"\"\"", "\\", "/", "//", "/*", "*/", "#",
          "$", "@", "${", "#{", "R\"", "r#", "<<~A", "<<<A", "A", "%w", "?>", "<?", "=begin",
          "def ", "1", ";", ":", " ", "  ", "\n", "\n  ", "\r\n", "é", "\0");

  private Programs() {}

  /** Whole strings, each of which is one token. */
  static List<String> strings(Lexicon lexicon) {
    List<String> all = new ArrayList<>(List.of("\"(\\\"]\"", "\"\\\\\"", "\"\"", "'}'", "'\\''"));
    all.addAll(
        switch (lexicon) {
          case C -> List.of("R\"x()\" ()x\"", "u8R\"(\n{\\)\"", "\"a\\\r\n(\"");
          case C_SHARP ->
              List.of(
                  "@\"\\\"\"(\n\"",
                  "$\"{{ {a[\"(\"]} {b:hh'h}\"",
                  "\"\"\"\"\n\"\"\"(\n\"\"\"\"",
                  "$@\"{\"}\"}\\\"");
          case CSS, DASHES -> List.<String>of();
          case GO -> List.of("`(\n\\`");
          case JAVA -> List.of("\"\"\"\n(\\\"\"\" \"\"\"");
          case KOTLIN -> List.of("\"${f(\"}\")} (\"", "\"\"\"(\n\\\"\"\"\"", "`it's (`");
          case PHP -> List.of("'(\n'");
          case PYTHON -> List.of("'''(\n' '''", "\"\"\"\\\"\"\" [\"\"\"");
          case RUBY -> List.of("\"#{f(\"}\")}\n(\"", "%w[( [a] ']", "/[/(]\\/'/");
          case RUST -> List.of("r#\"\"(\\\"#", "br\"\\\"", "\"(\n\"", "'é'");
          case SCRIPT -> List.of("`${f(`}`)}\n(`", "/[/(]\\/'/");
        });
    return all;
  }

  /** Whole comments, each of which may end a line. */
  static List<String> comments(Lexicon lexicon) {
    return switch (lexicon) {
      case C -> List.of("// it's \\\n(", "/* \" /* ( */");
      case CSS -> List.of("/* it's ( */");
      case DASHES -> List.of("-- it's (");
      case KOTLIN, RUST -> List.of("// it's (", "/* /* \" */ ( */");
      case PHP -> List.of("// it's (", "# (", "/* { */");
      case PYTHON, RUBY -> List.of("# it's (");
      case C_SHARP, GO, JAVA, SCRIPT -> List.of("// it's (", "/* \" /* ( */");
    };
  }

  static String prologue(Lexicon lexicon) {
    return lexicon == Lexicon.PHP ? "it's ( <?php\n" : "";
  }

  /** Nested groups, indented as a formatter would. Each closer of a group has a line to itself. */
  static List<String> lines(Lexicon lexicon, Random random) {
    List<String> lines = new ArrayList<>(List.of(prologue(lexicon)));
    for (int i = 0; i < 3; i++) {
      group(lexicon, random, "", lines);
    }
    return lines;
  }

  private static void group(Lexicon lexicon, Random random, String indent, List<String> lines) {
    int kind = random.nextInt(3);
    lines.add(indent + "f" + "([{".charAt(kind) + "\n");
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      if (indent.length() < 16 && random.nextInt(5) < 2) {
        group(lexicon, random, indent + "    ", lines);
      } else {
        lines.add(
            "%s    g(%s); %s\n"
                .formatted(
                    indent, pick(strings(lexicon), random), pick(comments(lexicon), random)));
      }
    }
    lines.add(indent + ")]}".charAt(kind) + "\n");
  }

  /** Text that follows no rule. */
  static String noise(Random random) {
    StringBuilder text = new StringBuilder();
    for (int left = random.nextInt(30); left > 0; left--) {
      text.append(pick(NOISE, random));
    }
    return text.toString();
  }

  static String pick(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}

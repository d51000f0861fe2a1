package dev.coppice.worker.facts;

import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells the language of a file whose name does not, by its {@code #!} line or PHP's open tag. */
public final class FirstLine {
  /** How much of a file's start is needed. Linux reads as much of a {@code #!} line. */
  public static final int LENGTH = 256;

  /** The endings that more than one language uses, or that PHP shares with other kinds of file. */
  private static final Set<String> OPEN_ENDINGS =
      Set.of(
          "cgi", "fcgi", "wsgi", "inc", "module", "install", "theme", "profile", "engine", "test",
          "ctp", "php3", "php4", "php5", "php7", "php8", "phps");

  /** Large trees hold thousands of these, and opening each would slow every start. */
  private static final Set<String> NEVER_SCRIPTS =
      Set.of("Makefile", "Kconfig", "Kbuild", "BUILD", "OWNERS", "LICENSE", "README", "Gemfile");

  /** Words that stand before the interpreter, as in {@code env -S bundle exec ruby}. */
  private static final Set<String> LAUNCHERS =
      Set.of("env", "npx", "pnpm", "yarn", "bundle", "poetry", "pipenv", "pdm", "exec", "run");

  private static final Pattern SPACE = Pattern.compile("\\s+");
  private static final Pattern FOLDER_AND_VERSION =
      Pattern.compile("^.*[/\\\\]|(-?\\d[\\d.]*[a-z]?)?(\\.exe)?$");

  private FirstLine() {}

  /** Whether it takes the first line to tell if a file of this name is source. */
  public static boolean decides(String fileName) {
    int dot = fileName.lastIndexOf('.');
    return dot < 0
        ? !NEVER_SCRIPTS.contains(fileName)
        : dot > 0 && OPEN_ENDINGS.contains(fileName.substring(dot + 1));
  }

  static @Nullable Language languageOf(String text) {
    String head = text.substring(0, Math.min(text.length(), LENGTH));
    head = head.startsWith("\uFEFF") ? head.substring(1) : head;
    if (!head.startsWith("#!")) {
      return head.stripLeading().regionMatches(true, 0, "<?php", 0, 5) ? Language.PHP : null;
    }
    String previous = "";
    for (String word : SPACE.split(head.lines().findFirst().orElseThrow().substring(2), -1)) {
      boolean isOption = word.startsWith("-") || word.contains("=") || previous.equals("-u");
      String program = FOLDER_AND_VERSION.matcher(word).replaceAll("");
      if (!word.isEmpty() && !isOption && !LAUNCHERS.contains(program)) {
        return runBy(program);
      }
      previous = word;
    }
    return null;
  }

  private static @Nullable Language runBy(String program) {
    return switch (program) {
      case "python", "pythonw", "pypy", "uv" -> Language.PYTHON;
      case "node", "nodejs", "zx" -> Language.JAVASCRIPT;
      case "deno", "bun", "tsx", "ts-node", "ts-node-script" -> Language.TYPESCRIPT;
      case "ruby", "jruby", "truffleruby" -> Language.RUBY;
      case "php", "php-cgi" -> Language.PHP;
      case "java" -> Language.JAVA;
      case "kotlin" -> Language.KOTLIN;
      case "rust-script" -> Language.RUST;
      default -> outlinedRunBy(program);
    };
  }

  private static @Nullable Language outlinedRunBy(String program) {
    for (Language language : Language.values()) {
      if (language.has(Feature.OUTLINE)
          && LanguageTable.of(language).words("programs").contains(program)) {
        return language;
      }
    }
    return null;
  }
}

package dev.coppice.server.project;

import java.util.regex.Pattern;

/**
 * What the usual names say of a file in any ecosystem. Each takes a path from a workspace folder.
 */
public final class Customs {
  private static final Pattern TEST_FOLDER =
      folders("(?:[^/]*[._-])?(?:tests?|specs?|e2e)|[^/]*(?-i:Tests?)|__tests__|testsuite|cypress");
  private static final Pattern TEST_DATA_FOLDER =
      folders("__mocks__|(?:[^/]*[_-])?(?:fixtures|snapshots)(?:__)?|test[_-]?(?:data|cases)");
  private static final Pattern SAMPLE_FOLDER =
      folders("examples?|samples?|demos?|benche?s?|benchmarks?|playground|docs?|scripts?|tools");
  private static final Pattern DOCS_FOLDER =
      Pattern.compile("(?i)docs?|documentation|changelog\\.d");

  /** Prose that lies in one of these is something that code reads. */
  private static final Pattern DATA_FOLDER =
      folders("resources|templates?|views|content|data|assets|prompts?|static|public|pages");

  private static final Pattern README = Pattern.compile("(?i)(.*/)?readme\\.(md|rst|txt)");
  private static final Pattern PROSE = Pattern.compile("(?i).*\\.(md|markdown|rst|adoc|rdoc)");
  private static final Pattern FOR_PEOPLE =
      Pattern.compile(
          "(?i)(?:.*/)?(?:(?:readme|changelog|changes|history|news|licen[cs]e|copying|notice"
              + "|authors|contributors|contributing|maintainers|codeowners|citation|todo)"
              + "(?:[_-][\\w-]+)?(?:\\.(?:md|markdown|rst|adoc|rdoc|txt|cff))?"
              + "|\\.(?:gitignore|mailmap|editorconfig|coppice\\.json|coppice-baseline\\.json))"
              + "|\\.(?:vscode|idea|changeset|github/(?:issue|pull_request)_template)/.*");

  private Customs() {}

  /** Whether it lies among tests, or among what they read. */
  public static boolean isAmongTests(String path) {
    return TEST_FOLDER.matcher(path).find() || isTestData(path);
  }

  public static boolean isTestData(String path) {
    return TEST_DATA_FOLDER.matcher(path).find();
  }

  /** Whether it lies where projects keep what people run by hand, such as examples. */
  public static boolean isSample(String path) {
    return SAMPLE_FOLDER.matcher(path).find();
  }

  /** Whether a file that is no code is written for people or their editors. */
  static boolean isForPeople(String path) {
    if (isAmongTests(path) || DATA_FOLDER.matcher(path).find()) {
      return README.matcher(path).matches();
    }
    return PROSE.matcher(path).matches() || FOR_PEOPLE.matcher(path).matches();
  }

  /** Takes a folder's name. */
  static boolean isNamedAsDocs(String name) {
    return DOCS_FOLDER.matcher(name).matches();
  }

  private static Pattern folders(String names) {
    return Pattern.compile("(?i)(?:^|/)(?:" + names + ")/");
  }
}

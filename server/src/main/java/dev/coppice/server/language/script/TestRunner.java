package dev.coppice.server.language.script;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * What each of the usual test runners of JavaScript is known by, and runs unless told otherwise.
 */
@SuppressWarnings("ImmutableEnumChecker") // List.of cannot be changed.
enum TestRunner {
  JEST(
      "jest|ts-jest|react-scripts|craco",
      "jest(\\.[\\w-]+)*\\.config(\\.\\w+)+|jest[\\w.-]*\\.json",
      "**/__tests__/** **/?(*.){spec,test}.*",
      "testMatch"),
  VITEST(
      "vitest",
      "vite(st)?([.-][\\w-]+)*\\.(config|workspace)(\\.\\w+)+",
      "**/*.{test,spec}.*",
      "include"),
  MOCHA("mocha|_mocha|ts-mocha", "\\.mocharc\\.\\w+", "test/*", "spec"),
  AVA(
      "ava",
      "ava\\.config\\.\\w+",
      Usual.BY_NODE + " **/{tests,__tests__}/** **/*.spec.*",
      "files"),
  TAP("tap", "\\.taprc", "**/{test,tests,__tests__}/** **/?(*.){test,tests,spec}.*", "files"),
  JASMINE("jasmine", "jasmine\\.(json|m?js)", "spec/**/*{s,S}pec.*", "spec_files"),
  KARMA("karma", "karma[\\w.-]*\\.conf\\.\\w+", "**/*.{test,spec}.* **/{test,spec}/**", ""),
  PLAYWRIGHT(
      "playwright|@playwright/test",
      "playwright[\\w.-]*\\.config\\.\\w+",
      "**/*.{test,spec}.*",
      "testMatch"),
  CYPRESS("cypress", "cypress\\.config\\.\\w+", "**/*.cy.* cypress/integration/**", "specPattern"),
  NODE("--test", "", Usual.BY_NODE, "");

  /** For a package whose runner is unknown. */
  static final class Usual {
    private static final String BY_NODE = "**/*{.,-,_}test.* **/test-* **/test.* **/test/**";
    static final List<String> GLOBS =
        List.of(
            (BY_NODE
                    + " **/{tests,__tests__}/** **/*{.,_,-}spec.* **/spec.* **/*.cy.* **/*.e2e.* spec/**/*Spec.*")
                .split(" "));

    private Usual() {}
  }

  /** Its packages, and the words that start it in a script. */
  final List<String> words;

  final Pattern settings;
  final List<String> defaults;

  /** The setting that takes the place of the defaults. */
  final String includes;

  TestRunner(String words, String settings, String defaults, String includes) {
    this.words = List.of(words.split("\\|"));
    this.settings = Pattern.compile(settings);
    this.defaults = List.of(defaults.split(" "));
    this.includes = includes;
  }

  /** The key of package.json that may hold its settings. */
  String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}

package dev.coppice.server.language.php;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.server.fixture.Expectations;
import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.LibraryStatus;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.language.ProjectModels;
import dev.coppice.server.query.assist.Completions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PhpProjectsTest {
  private static final String PROJECT =
      """
      --- .gitignore
      /vendor
      --- composer.json
      {}
      --- composer.lock
      {"packages": [
        {"name": "acme/kit", "autoload": {"psr-4": {"Acme\\\\": "src"}, "files": ["helpers.php"]}},
        {"name": "acme/absent"}, {"name": "acme/all", "type": "metapackage"}]}
      --- vendor/acme/kit/helpers.php
      <?php function boxed() {}
      --- vendor/acme/kit/src/Box.php
      <?php namespace Acme; class Box { function open() {} }
      --- vendor/acme/kit/src/Bolts/Bolt.php
      <?php namespace Acme\\Bolts; class Bolt {}
      """;

  @TempDir Path folder;

  @Test
  void saysWhichLockedPackagesAreMissing() {
    List<LibraryStatus> all = ProjectModels.survey(project("").snapshot(), budget());

    assertThat(all).hasSize(1);
    assertThat(all.get(0).complaint()).isEqualTo("not found: acme/absent (composer install)");
  }

  @Test
  void completesMembersClassesAndFunctions() {
    assertThat(completions("function f(Acme\\Box $box) { $box->«here» }")).containsExactly("open");
    assertThat(completions("class Bonus {} use Acme\\Bo«here»;")).containsExactly("Bolts", "Box");
    assertThat(completions("boxe«here»")).containsExactly("boxed");
  }

  @Test
  void parsesOnlyTheFileThatANameNeeds() {
    Fixture fixture = project("strlen(new Acme\\«library Box.php»Box());");
    Snapshot snapshot = fixture.snapshot();
    Expectations.check(fixture, snapshot);

    assertThat(snapshot.libraries().known(fixture.path("vendor/acme/kit/helpers.php"))).isNull();
  }

  @Test
  void knowsAnOpenedFileOfAPackage() {
    Fixture fixture = project("");
    Snapshot snapshot = fixture.snapshot();

    assertThat(ProjectModels.libraryOf(snapshot, fixture.path("vendor/acme/kit/src/Box.php")))
        .isNotNull();
    assertThat(ProjectModels.libraryOf(snapshot, fixture.path("vendor/autoload.php"))).isNull();
  }

  @Test
  void aLinkOutOfAPackageOrInACircleCostsOnlyItsOwnAnswer() throws IOException {
    Fixture fixture =
        project(
            "new Acme\\«none»Key(new Acme\\«none»Loop(), new Acme\\«library Box.php»Box());\n--- /Key.php\n<?php namespace Acme; class Key {}");
    Files.createSymbolicLink(fixture.path("vendor/acme/kit/src/Key.php"), fixture.path("/Key.php"));
    Files.createSymbolicLink(fixture.path("vendor/acme/kit/src/Loop.php"), Path.of("Loop.php"));

    Expectations.check(fixture, fixture.snapshot());
  }

  private List<String> completions(String code) {
    return Completions.at(project(code).cursor("here")).items().stream()
        .map(Completions.Item::name)
        .toList();
  }

  private Fixture project(String code) {
    return Fixture.in(folder, PROJECT + "--- main.php\n<?php\n" + code + "\n");
  }

  private static Budget budget() {
    return new Budget(Cancellation.NEVER);
  }
}

package dev.coppice.server.language.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.coppice.server.fixture.Expectations;
import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.language.Languages;
import dev.coppice.server.resolve.Edges;
import dev.coppice.server.resolve.Problem;
import dev.coppice.server.resolve.Resolution;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScriptProjectsTest {
  @TempDir Path folder;

  @Test
  void eachBrokenProjectFileGivesOneProblemAndTheRestResolves() {
    Fixture fixture =
        Fixture.in(
            folder,
            """
            --- a/tsconfig.json
            \uFEFF{
              // The aliases before the mistake still count.
              "compilerOptions": { "paths": { "@/*": ["./src/*"] } }
              "include": ["src"]
            }
            --- a/src/main.ts
            import "@/util";«deps a/src/util.ts»
            --- a/src/util.ts
            --- b/tsconfig.json
            {
              "extends": ["@tsconfig/not-installed", "./.generated/tsconfig.json",
                "./gone.json"]
            }
            --- c/package.json
            { "name": 1, "exports": 2, "workspaces": {},
            --- d/tsconfig.json
            """);

    assertThat(Languages.problems(fixture.snapshot()))
        .extracting(problem -> fixture.snapshot().relative(problem.file()), Problem::line)
        .containsExactly(
            tuple("a/tsconfig.json", 3), tuple("b/tsconfig.json", 2), tuple("c/package.json", 0));
    Expectations.check(fixture, fixture.snapshot());
  }

  @Test
  void deeplyNestedJsonIsAProblem() {
    String json = "{\"a\":".repeat(100_000);
    Fixture fixture = Fixture.in(folder, "--- a.js\n--- package.json\n" + json);

    assertThat(Languages.problems(fixture.snapshot())).hasSize(1);
  }

  @Test
  void onlyARelativeImportOfNothingIsBroken() throws IOException {
    Fixture fixture =
        Fixture.in(
            folder,
            """
            --- main.ts
            import "./logo.svg?url";
            import "./generated/api.js";
            import "./data";
            import "./gone";
            import "~/alias";
            (function (require) { require("./bundled"); })();
            --- logo.svg
            --- data.json
            """);
    Files.createDirectory(fixture.path("generated"));
    Files.createFile(fixture.path("generated/api.ts"));

    assertThat(resolutions(fixture))
        .containsExactly(
            new Resolution.Unindexed(fixture.path("logo.svg")),
            new Resolution.Unindexed(fixture.path("generated/api.ts")),
            new Resolution.Unindexed(fixture.path("data.json")),
            Resolution.noFile(fixture.path("gone")),
            new Resolution.Unresolved("no tsconfig or jsconfig defines this alias"),
            new Resolution.Unresolved("no such file", false, List.of(fixture.path("bundled"))));
  }

  @Test
  void linksLeadToRealFiles() throws IOException {
    Fixture fixture =
        Fixture.in(
            folder,
            """
            --- main.ts
            import "./shortcut/a";«deps real/a.ts kit/index.ts»
            import "kit";
            --- real/a.ts
            --- kit/package.json
            { "name": "kit" }
            --- kit/index.ts
            """);
    Files.createSymbolicLink(fixture.path("shortcut"), fixture.path("real"));
    Files.createDirectory(fixture.path("node_modules"));
    Files.createSymbolicLink(fixture.path("node_modules/kit"), fixture.path("kit"));

    Expectations.check(fixture, fixture.snapshot());
  }

  private static List<Resolution> resolutions(Fixture fixture) {
    return Languages.edges(fixture.snapshot()).links(fixture.file("main.ts")).stream()
        .map(Edges.Link::resolution)
        .toList();
  }
}

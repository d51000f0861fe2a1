package dev.coppice.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.workspace.Git;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckTest {
  @TempDir Path folder;
  private Fixture shop;

  @BeforeEach
  void writeWorkspace() {
    shop =
        Fixture.in(
            folder,
            "--- .git/HEAD\n--- core/a b.py\nimport ui\n--- ui.py\n--- test_ui.py\nimport ui");
    shop.put(
        ".coppice.json", "\ufeff{\r\n// Ours\r\n\"rules\": [{\"layers\": [\"ui.py\", \"core\"]}]}");
  }

  @Test
  void printsFindingsInEachFormat() {
    assertThat(run(1, "check"))
        .isEqualTo(
            "core/a b.py:1:8  May not import ui.py: core lies below ui.py  [layers]\n1 finding in 3 files, with 1 rule\n");
    assertThat(run(1, "check", "--json"))
        .contains("\"file\":\"core/a b.py\"", "\"target\":\"ui.py\"");
    assertThat(run(1, "check", "--format", "sarif"))
        .contains(
            "\"version\":\"2.1.0\"",
            "\"ruleId\":\"layers\"",
            "\"uri\":\"core/a%20b.py\"",
            "\"startColumn\":8");
  }

  @Test
  void aBaselineSurvivesMovedLinesAndAcceptsNothingNew() {
    run(0, "check", "--write-baseline");
    assertThat(shop.path(".coppice-baseline.json"))
        .hasContent(
            "{\n  \"version\": 1,\n  \"findings\": [\n    [\"core/a b.py\",\"layers\",\"ui.py\"]\n  ]\n}");
    shop.put("core/a b.py", "\n\nimport ui");
    assertThat(run(0, "check")).contains("the baseline accepts 1");
    run(1, "check", "--no-baseline");
    shop.put("core/a b.py", "");
    shop.put("core/c.py", "import ui");
    assertThat(run(1, "check")).startsWith("core/c.py:1:8").contains("1 mended finding");
    shop.put(".coppice-baseline.json", "{\n\"version\": 2}");
    assertThat(run(2, "check")).contains(".coppice-baseline.json:2: ", "version 1");
  }

  @Test
  void aFileThatWasLeftOutNeverPasses() {
    shop.put("core/a b.py", "");
    shop.put("core/big.py", "import ui\n" + "#".repeat(2000));
    assertThat(run(1, "check", "--max-file-size=0.001", "--write-baseline"))
        .contains("core/big.py  Not checked: larger than");
  }

  @Test
  void aFileOfOthersThatWasLeftOutIsANote() {
    shop.put("core/a b.py", "");
    shop.put("third_party/big.py", "#".repeat(2000));
    shop.put("web/app.min.js", "var a;");
    assertThat(run(0, "check", "--max-file-size=0.001"))
        .startsWith("No findings")
        .contains("not checked: third_party/big.py (larger than the limit of 0.001 MB) and 1 more");
    assertThat(run(0, "check", "--json"))
        .contains("\"failed\":[],\"skipped\":[{\"file\":\"web/app.min.js\"");
  }

  @Test
  void aCycleIsShownOnceWithWhatToCut() {
    shop.put(".coppice.json", "{}");
    shop.put("a.py", "import b");
    shop.put("b.py", "import c");
    shop.put("c.py", "import a\nimport b");
    assertThat(run(1, "check"))
        .isEqualTo(
            """
            b.py:1:8  Import cycle: b.py -> c.py -> b.py  [cycle]
              The shortest loop among 3 files. Worth cutting:
                b.py:1:8 -> c.py  leaves no cycle
            1 finding in 6 files, with 0 rules
            """);
    assertThat(run(1, "check", "--json").split("\"rule\":\"cycle\"", -1)).hasSize(1 + 4);

    run(0, "check", "--write-baseline");
    shop.put("a.py", "import b\nimport c");
    assertThat(run(1, "check"))
        .startsWith(
            """
            a.py:2:8  Import cycle: a.py -> c.py -> a.py  [cycle]
              In a cycle of 3 files, of whose imports these are to cut:
                a.py:2:8 -> c.py
            1 finding\
            """);
  }

  @Test
  void rulesJudgeRustsPaths() {
    shop.put("Cargo.toml", "[package]\nname = \"shop\"\nedition = \"2021\"");
    shop.put("src/lib.rs", "mod model;\nmod ui;");
    shop.put("src/ui.rs", "use crate::model;\npub fn draw() {}");
    shop.put("src/model.rs", "fn save() {\n  crate::ui::draw();\n  std::fs::write();\n}");
    rules(
        "{'layers': ['src/ui.rs', 'src/model.rs']}, {'forbidPackages': 'std::fs'},"
            + " {'noCycles': 'src/*', 'kinds': ['import', 'lazy']}");
    assertThat(run(1, "check"))
        .contains(
            "src/model.rs:2:14  May not import src/ui.rs",
            "src/model.rs:3:8  May not import std::fs",
            "src/model.rs:2:14  Cycle between modules: src/model.rs -> src/ui.rs -> src/model.rs",
            "3 findings");
  }

  @Test
  void whatIsSaidOfADeclarationFileHoldsForItsScript() {
    shop.put("app/main.js", "import '../db/api.js';");
    shop.put("db/api.js", "import '../app/main.js';");
    shop.put("db/api.d.ts", "");
    rules("{'from': 'app', 'forbid': ['db', '!db/api.d.ts']}");
    assertThat(run(1, "check")).contains("[cycle]").doesNotContain("[forbid]");
    rules("{'from': 'app', 'forbid': 'db'}");
    assertThat(run(1, "check")).containsOnlyOnce("[forbid]").contains("import db/api.d.ts");
    rules("{'from': 'app', 'forbid': 'db/*.js'}");
    assertThat(run(1, "check")).contains("May not import db/api.js");

    shop.put("db/api.js", "");
    shop.put(
        ".coppice-baseline.json",
        "{\"version\": 1, \"findings\": [[\"app/main.js\", \"forbid\", \"db/api.d.ts\"]]}");
    for (String forbidden : List.of("db", "db/*.js")) {
      rules("{'from': 'app', 'forbid': '" + forbidden + "'}");
      assertThat(run(0, "check")).contains("the baseline accepts 1").doesNotContain("mended");
    }
  }

  @Test
  void sarifHasWhatCodeScanningNeeds() {
    shop.put("core/a b.py", "from .gone import x\n");
    assertThat(run(1, "check", "--format", "sarif", "--root", "core"))
        .contains(
            "\"uri\":\"core/a%20b.py\"",
            "\"SRCROOT\":{\"uri\":\"" + shop.root().toUri() + "\"",
            "\"shortDescription\":{\"text\":\"Broken import\"},\"fullDescription\":{",
            "\"help\":{",
            "\"primaryLocationLineHash\":\"" + LineHashes.in("from.goneimportx\r\n").get(0));
    assertThat(LineHashes.in("")).containsExactly("c129715d7a2bc9a3:1");
    assertThat(LineHashes.in(("x".repeat(100) + "\n").repeat(2)).get(1)).endsWith(":2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--no-sparse-index", "--sparse-index"})
  void whatIsNotCheckedOutIsNotBroken(String index) throws IOException {
    shop.put(".coppice.json", "{}");
    shop.put(".gitmodules", "[submodule \"kit\"]\n\tpath = kit\n");
    shop.put(
        "app/main.js", "import '../lib/a.js';\nimport '../kit/b.js';\nimport '../lib/gone.js';");
    shop.put("lib/a.js", "");
    Files.delete(shop.path(".git/HEAD"));
    Git.run(
        shop.root(), "init", "add .", "commit -m first", "sparse-checkout set " + index + " app");
    assertThat(run(1, "check")).startsWith("app/main.js:3:").contains("\n1 finding ");
  }

  private void rules(String rules) {
    shop.put(".coppice.json", "{\"rules\": [" + rules.replace('\'', '"') + "]}");
  }

  @Test
  void aFaultyConfigurationIsAnError() {
    shop.put(".coppice.json", "{\n\"rulez\": []}");
    assertThat(run(2, "check")).startsWith("coppice: .coppice.json:2: unknown key \"rulez\"");
  }

  private String run(int code, String... arguments) {
    StringWriter out = new StringWriter();
    assertThat(new Cli(new Terminal(out, out, false), shop.root()).execute(Map.of(), arguments))
        .as("%s", out)
        .isEqualTo(code);
    return out.toString();
  }
}

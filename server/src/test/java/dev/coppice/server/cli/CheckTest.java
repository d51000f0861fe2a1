package dev.coppice.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.server.fixture.Fixture;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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

package dev.coppice.server.language.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.Decl;
import dev.coppice.server.language.ProjectModels;
import dev.coppice.server.query.assist.Completions;
import dev.coppice.server.query.assist.Hover;
import dev.coppice.server.query.assist.Signatures;
import dev.coppice.server.query.navigation.Definitions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PythonLibrariesTest {
  private static final String SITE = ".venv/lib/python3.12/site-packages/";
  private static final String INSTALLED =
      """
      --- /usr/bin/python3
      --- /usr/lib/python3.12/os.py
      --- /usr/lib/python3.12/textwrap.py
      def dedent(text):
          '''Removes the margin.'''
      --- .venv/pyvenv.cfg
      home = ../../machine/usr/bin
      version = 3.12.0
      --- SITE/kiln_tools-1.0.dist-info/METADATA
      --- SITE/kiln/__init__.py
      from .oven import Oven
      --- SITE/kiln/oven.py
      class Heater: ...
      class Oven(«inside»Heater):
          def bake(self, tray: str) -> int:
              '''Bakes a tray.'''
      """
          .replace("SITE/", SITE);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--- tools/pyvenv.cfg\n--- tools/lib/python3.9/site-packages/kiln.py",
        "--- venv/pyvenv.cfg\n--- venv/Lib/site-packages/kiln.py",
        "--- /environment\nVIRTUAL_ENV=/env\n--- /env/pyvenv.cfg\n--- /env/lib/python3.9/site-packages/kiln.py",
        "--- /environment\nCONDA_PREFIX=/env\n--- /env/lib/python3.9/os.py\n--- /env/lib/python3.9/site-packages/kiln.py",
        "--- /environment\nPATH=/usr/bin\n--- /usr/bin/python3\n--- /usr/lib/python3.9/os.py\n--- /usr/lib/python3/dist-packages/kiln.py",
        "--- /environment\nPATH=/pyenv/shims\n--- .python-version\n3.9\n--- /pyenv/versions/3.9.2/lib/python3.9/os.py\n--- /pyenv/versions/3.9.2/lib/python3.9/site-packages/kiln.py",
        "--- pyproject.toml\n--- /home/.cache/pypoetry/virtualenvs/a-HASH-py3.9/pyvenv.cfg\n--- /home/.cache/pypoetry/virtualenvs/a-HASH-py3.9/lib/python3.9/site-packages/kiln.py",
        "--- Pipfile\n--- /home/.local/share/virtualenvs/a/.project\nROOT\n--- /home/.local/share/virtualenvs/a/pyvenv.cfg\n--- /home/.local/share/virtualenvs/a/lib/python3.9/site-packages/kiln.py"
      })
  void findsTheEnvironment(String layout) throws IOException {
    Path root = folder.toRealPath().resolve("workspace");
    Fixture fixture =
        Fixture.in(
            folder,
            layout.replace("HASH", Interpreters.poetryHash(root)).replace("ROOT", root.toString())
                + "\ndef fire(): ...\n--- .gitignore\ntools\nvenv\n--- app/use.py\nfrom kiln import «here»fire");
    assertThat(fixture.cursor("here").targets().exact()).singleElement().matches(Decl::isInLibrary);
  }

  @Test
  void eachProjectHasItsOwnEnvironment() {
    Fixture fixture =
        installed(
            """
            from kiln import «outer»Oven
            --- api/requirements.txt
            --- api/.venv/pyvenv.cfg
            --- api/.venv/lib/python3.9/site-packages/kiln.py
            class Oven: ...
            --- api/main.py
            from kiln import «inner»Oven
            """);
    assertThat(fileOf(fixture, "outer")).isEqualTo(SITE + "kiln/oven.py");
    assertThat(fileOf(fixture, "inner")).startsWith("api/.venv");
  }

  @Test
  void hoverTakesAStubsDocumentationFromItsSource() {
    Fixture fixture =
        installed("import textwrap, kiln\ntextwrap.«standard»dedent\nkiln.Oven().«own»bake");
    Hover standard = Hover.at(fixture.cursor("standard"));
    assertThat(standard.code()).isEqualTo("def dedent(text: str) -> str");
    assertThat(standard.documentation()).isEqualTo("Removes the margin.");
    assertThat(Hover.at(fixture.cursor("own")).documentation()).isEqualTo("Bakes a tray.");
    assertThat(Hover.at(fixture.cursor("own")).note()).isEqualTo("In Oven, from kiln");
  }

  @Test
  void completesLibraryNames() {
    assertThat(completions("import kiln\nkiln.Oven().«here»")).startsWith("bake");
    assertThat(completions("import kiln\nkiln.«here»")).containsExactly("Oven", "oven");
    assertThat(completions("from kiln import O«here»")).contains("Oven");
    assertThat(completions("import kil«here»")).startsWith("kiln");
    assertThat(completions("[].ap«here»")).containsExactly("append");
    assertThat(completions("isins«here»")).containsExactly("isinstance");
    assertThat(completions("import json\njson.«here»")).contains("loads").doesNotContain("Any");
  }

  @Test
  void showsSignatures() {
    Fixture fixture = installed("import kiln\nkiln.Oven().bake(«here»");
    assertThat(Signatures.at(fixture.cursor("here")).toString()).contains("tray: str");
  }

  @Test
  void navigationGoesOnInsideALibrary() {
    assertThat(fileOf(installed(""), "inside")).isEqualTo(SITE + "kiln/oven.py");
  }

  @Test
  void namesTheRequirementsThatAreNotInstalled() {
    Fixture fixture =
        installed(
            """
            import «here»glaze
            --- pyproject.toml
            [project]
            dependencies = ["Kiln.Tools[hot]>=1", "glaze", "pywin32; sys_platform == 'win32'"]
            --- requirements.txt
            -r other.txt
            clay==2.0  # pinned
            git+https://example.org/wheel.git
            --- uv.lock
            """);
    assertThat(Definitions.definitions(fixture.cursor("here")).incomplete())
        .containsExactly("not found: glaze, clay (uv sync)");
    assertThat(ProjectModels.survey(fixture.snapshot(), new Budget(Cancellation.NEVER)))
        .singleElement()
        .matches(status -> status.found().startsWith("Python 3.12 in "));
  }

  @Test
  void aWorkspacesOwnNameReadsNoLibrary() {
    Fixture fixture =
        installed("import kiln\nclass Mine(kiln.Oven):\n    def a(self):\n        self.«here»a()");
    assertThat(fileOf(fixture, "here")).isEqualTo("use.py");
    assertThat(fixture.snapshot().libraries().known(fixture.path(SITE + "kiln/oven.py"))).isNull();
  }

  @Test
  void linksShowNothingOutsideALibraryAndDamageCostsOnlyItsOwnAnswers() throws IOException {
    Fixture fixture =
        installed(
            """
            from secret import «secret»KEY
            from loop.loop import «loop»KEY as LOOP
            from kiln import «fine»Oven
            --- /home/secret.txt
            KEY = 1
            --- pyproject.toml
            [project
            --- SITE/broken.pth
            \0
            loop
            """
                .replace("SITE/", SITE));
    Files.createSymbolicLink(fixture.path(SITE + "secret.py"), fixture.path("/home/secret.txt"));
    Files.createSymbolicLink(fixture.path(SITE + "loop"), fixture.path(SITE + "loop"));
    Files.createSymbolicLink(fixture.path("requirements.txt"), fixture.path("/home/secret.txt"));
    assertThat(ProjectModels.survey(fixture.snapshot(), new Budget(Cancellation.NEVER)))
        .allMatch(status -> status.missing().isEmpty());
    assertThat(fixture.cursor("secret").targets().isEmpty()).isTrue();
    assertThat(fixture.cursor("loop").targets().isEmpty()).isTrue();
    assertThat(fileOf(fixture, "fine")).endsWith("oven.py");
  }

  private Fixture installed(String use) {
    return Fixture.in(folder, INSTALLED + "--- use.py\n" + use);
  }

  private List<String> completions(String use) {
    return Completions.at(installed(use).cursor("here")).items().stream()
        .map(Completions.Item::name)
        .toList();
  }

  private static String fileOf(Fixture fixture, String mark) {
    return fixture.nameOf(fixture.cursor(mark).targets().exact().get(0).file().path());
  }
}

package dev.coppice.server.language.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.language.Languages;
import dev.coppice.server.query.assist.Completions;
import dev.coppice.server.query.assist.Hover;
import dev.coppice.server.query.assist.Signatures;
import dev.coppice.server.query.navigation.Cursor;
import dev.coppice.server.query.navigation.References;
import dev.coppice.server.query.navigation.Use;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class PythonTest {
  private static final String OVEN =
      """
      --- kitchen/oven.py
      class Oven:
          def __init__(self):
              self.heat = 0
          def bake(self, tray: str, minutes=5) -> int:
              '''Bakes a tray.'''
      --- use.py
      from kitchen import oven as ovens
      def cook(oven: ovens.Oven):
      """;

  @TempDir Path folder;

  @Test
  void onlyARelativeImportOfNothingOnDiskIsBroken() {
    Fixture fixture =
        Fixture.in(
            folder,
            """
            --- p/__init__.py
            VERSION = 1
            --- p/_fast.cpython-312-x86_64-linux-gnu.so
            --- p/_slow.pyx
            --- p/assets/logo.txt
            --- p/six.py
            --- p/use.py
            import absent, p.absent
            from . import VERSION
            from ._fast import a
            from ._slow import b
            from .assets import c
            from .six.moves import d
            from .gone import e
            from ..above import f
            try:
                from ._version import g
            except ImportError:
                from .fallback import g
            """);
    assertThat(Languages.edges(fixture.snapshot()).broken(fixture.file("p/use.py")))
        .map(link -> link.source().specifier())
        .containsExactly(".gone", "..above", "p.absent");
  }

  @Test
  void aBrokenProjectFileIsOneProblemWithItsLine() {
    Fixture fixture =
        Fixture.in(folder, "--- pyproject.toml\n[project]\nname = = 1\nx y\n--- a.py\npass\n");
    assertThat(Languages.problems(fixture.snapshot())).map(each -> each.line()).containsExactly(1);
  }

  @Test
  void aProjectFileMayHaveAByteOrderMark() {
    Fixture fixture = Fixture.in(folder, "--- a.py\nimport b\n--- code/b.py\n");
    fixture.put("pyproject.toml", "\uFEFF[tool.pyright]\r\nextraPaths = ['code']\r\n");
    assertThat(Languages.problems(fixture.snapshot())).isEmpty();
    assertThat(Languages.edges(fixture.snapshot()).of(fixture.file("a.py"))).hasSize(1);
  }

  @Test
  void helpsWhileTyping() {
    assertThat(completions("oven.«here»")).contains("bake", "heat");
    assertThat(completions("ovens.«here»")).containsExactly("Oven");
    assertThat(completions("print(ove«here»")).startsWith("oven", "ovens");
    assertThat(completions("de«here»")).doesNotContain("deepcopy");
    Signatures help = Signatures.at(use("oven.bake('a', «here»").cursor("here"));
    assertThat(help.overloads().get(0).label()).contains("tray: str, minutes=5) -> int");
    assertThat(Hover.at(use("oven.«here»bake('a')").cursor("here")).documentation())
        .isEqualTo("Bakes a tray.");
  }

  @Test
  void longChainsOverflowNoStack() {
    Fixture fixture =
        Fixture.in(
            folder,
            "--- a.py\nclass A:\n  def «m»m(self): pass\nif x: pass\n"
                + "elif isinstance(x, A): x = x.y\n".repeat(3_000)
                + "else: A().«here»m()\n");
    assertThat(fixture.cursor("here").targets().exact())
        .containsExactly(fixture.cursor("m").declared());
  }

  @Test
  void aNameKeepsItsTypeThroughManyAssignments() {
    Fixture fixture =
        Fixture.in(
            folder,
            "--- a.py\nclass A:\n  def «m»m(self): return self\nx = A()\n"
                + "x = x.m()\n".repeat(2_000)
                + "x.«here»m()\n");
    Cursor here = fixture.cursor("here");
    assertThat(here.binder().bind(here.unit(), here.reference()).decls())
        .containsExactly(fixture.cursor("m").declared());
  }

  @Test
  @Timeout(60)
  void theLastOfThousandsOfAssignmentsCounts() {
    Fixture fixture =
        Fixture.in(
            folder,
            "--- a.py\nclass A:\n  def m(self): pass\nclass B:\n  def «m»m(self): pass\n"
                + "x = A()\nx.m()\nx = B()\nx.m()\n".repeat(10_000));
    Cursor method = fixture.cursor("m");
    Answer<Use> uses = References.of(method.binder(), method.subjects());
    assertThat(uses.exact()).filteredOn(use -> use.role() != Use.Role.DECLARATION).hasSize(10_000);
    assertThat(uses.incomplete()).isEmpty();
  }

  @Test
  @Timeout(60)
  void thousandsOfAssignmentsThatReadAnUntypedVariableAreAllPossible() {
    Fixture fixture =
        Fixture.in(
            folder,
            "--- a.py\nclass A:\n  def «m»m(self): pass\ndef f(y):\n  x = y\n"
                + "  x = x.m(x)\n".repeat(3_000));
    Cursor method = fixture.cursor("m");
    assertThat(References.of(method.binder(), method.subjects()).possible()).hasSize(3_000);
  }

  private List<String> completions(String code) {
    return Completions.at(use(code).cursor("here")).items().stream()
        .map(Completions.Item::name)
        .toList();
  }

  private Fixture use(String code) {
    return Fixture.in(folder, OVEN + "    " + code + "\n    return oven\n");
  }
}

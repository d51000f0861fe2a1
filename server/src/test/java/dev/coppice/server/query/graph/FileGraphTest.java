package dev.coppice.server.query.graph;

import static dev.coppice.server.index.Cancellation.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.wire.Codec;
import dev.coppice.worker.wire.Reply;
import dev.coppice.worker.wire.Request;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileGraphTest {
  @TempDir Path folder;

  @Test
  void anEdgeHasItsStrongestImportAndOnlyThoseMakeCycles() {
    Fixture shop =
        Fixture.in(
            folder,
            """
            --- a.py
            def late():
                import b
            import b
            import a
            --- b.py
            from typing import TYPE_CHECKING
            if TYPE_CHECKING:
                import a
            import c
            --- c.py
            def late():
                import b
            """);
    assertThat(steps(shop, "a.py")).containsExactly("a.py:3 import b.py");
    assertThat(steps(shop, "b.py")).containsExactly("b.py:3 type a.py", "b.py:4 import c.py");
    assertThat(steps(shop, "c.py")).containsExactly("c.py:2 lazy b.py");
    assertThat(Cycle.in(FileGraph.of(shop.snapshot(), new Budget(NEVER)), NEVER)).isEmpty();
  }

  @Test
  void foldersCanFormACycleThatFilesDoNotButNotThroughTests() {
    Fixture shop =
        Fixture.in(
            folder,
            """
            --- app/ui/page.py
            import core.money
            --- app/ui/form.py
            import core.money
            --- app/ui/theme.py
            --- core/money.py
            --- core/report.py
            import app.ui.theme
            --- base/units.py
            --- base/test_units.py
            import core.money
            --- core/scale.py
            import base.units
            """);
    FileGraph files = FileGraph.of(shop.snapshot(), new Budget(NEVER));
    assertThat(Cycle.in(files, NEVER)).isEmpty();
    List<Cycle> cycles = Cycle.in(new FolderGraph(files, 1), NEVER);
    assertThat(cycles).hasSize(1);
    assertThat(cycles.get(0).members()).containsExactly(shop.path("app"), shop.path("core"));
    assertThat(cycles.get(0).cuts())
        .extracting(cut -> describe(cut.hop().step()) + " x" + cut.imports())
        .containsExactly("report.py:1 import theme.py x1");
  }

  @Test
  void anEditChangesOnlyTheLaterSnapshotsGraph() {
    Fixture shop = Fixture.in(folder, "--- a.py\nimport b\n--- b.py\nx = 1\n");
    Snapshot first = shop.snapshot();
    FileGraph before = FileGraph.of(first, new Budget(NEVER));

    Snapshot moved = edited(first, shop.path("a.py"), "\n\nimport b\n");
    assertThat(FileGraph.of(moved, new Budget(NEVER)).edges()).isSameAs(before.edges());
    assertThat(describe(FileGraph.of(moved, new Budget(NEVER)).step(0, 1)))
        .isEqualTo("a.py:3 import b.py");

    Snapshot closed = edited(moved, shop.path("b.py"), "import a\nx = 1\n");
    assertThat(FileGraph.of(closed, new Budget(NEVER)).loadTime().groups()).hasSize(1);
    assertThat(before.loadTime().groups()).isEmpty();
    assertThat(FileGraph.stepsFrom(first, shop.file("b.py"), new Budget(NEVER))).isEmpty();
  }

  @Test
  void aLongChainIsResolvedOnSeveralThreadsAndWalkedInOrder() {
    int length = 400;
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < length; i++) {
      text.append("--- m").append(i).append(".py\nimport m").append(i + 1).append('\n');
    }
    Fixture chain = Fixture.in(folder, text.toString());
    SourceFile last = chain.file("m" + (length - 1) + ".py");
    assertThat(Dependencies.path(chain.snapshot(), chain.file("m0.py"), last, new Budget(NEVER)))
        .hasSize(length - 1);
    List<Dependencies.Reached> users =
        Dependencies.dependents(chain.snapshot(), last, true, new Budget(NEVER));
    assertThat(users).extracting(Dependencies.Reached::depth).isSorted().hasSize(length - 1);
    assertThat(users.get(length - 2).via()).isSameAs(chain.file("m1.py"));
  }

  private static Snapshot edited(Snapshot snapshot, Path file, String text) {
    Reply.Facts facts =
        (Reply.Facts) snapshot.sources().parse(Request.Job.FACTS, Language.PYTHON, text);
    Snapshot.Editor editor = snapshot.edit();
    editor.put(file, Language.PYTHON, Codec.decodeSummary(facts.summary()), facts::body);
    return editor.build();
  }

  private static List<String> steps(Fixture fixture, String file) {
    return FileGraph.stepsFrom(fixture.snapshot(), fixture.file(file), new Budget(NEVER)).stream()
        .map(FileGraphTest::describe)
        .toList();
  }

  private static String describe(Step step) {
    return "%s:%d %s %s"
        .formatted(
            step.from().path().getFileName(),
            step.range().line() + 1,
            step.kind().id(),
            step.to().path().getFileName());
  }
}

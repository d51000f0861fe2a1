package dev.coppice.server.engine;

import static dev.coppice.server.engine.Bench.function;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.server.workspace.Git;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A running engine follows git's index and settings. */
class GitFilesTest {
  @TempDir Path scratch;
  private Bench bench;

  @BeforeEach
  void write() throws IOException {
    bench = new Bench(scratch);
    bench.write(".gitignore", "out/\n");
    bench.write("app.py", function("app"));
    bench.write("out/made.py", function("made"));
  }

  @AfterEach
  void close() {
    bench.close();
  }

  @Test
  void withItsOwnWatcher() throws IOException {
    bench.settings = bench.settings.withWatch(true);
    bench.index();
    Git.run(bench.root, "init");
    followsChanges();
  }

  @Test
  void whereTheEditorWatchesTheWorkspace() throws IOException {
    Git.run(bench.root, "init");
    bench.settings = bench.settings.withWatch(false);
    bench.index();
    bench.engine.watchLibraries();
    followsChanges();
  }

  @Test
  void aNewWorktreeAddsNothing() throws IOException {
    Git.run(bench.root, "init", "add app.py", "commit -m first");
    bench.index();
    Git.run(bench.root, "worktree add other");
    bench.engine.changed(List.of(bench.root.resolve("other/app.py")));
    assertThat(bench.symbols()).containsExactly("app");
  }

  @Test
  void aLargeIndexIsReadBeforeTheEngineIsIdle() throws IOException {
    for (int i = 0; i < 1000; i++) {
      bench.write("d".repeat(100) + "/" + "n".repeat(50) + i + ".txt", "");
    }
    Git.run(bench.root, "init", "add -f .");
    bench.index();
    assertThat(bench.symbols()).containsExactly("app", "made");
  }

  private void followsChanges() throws IOException {
    Git.run(bench.root, "add -f out");
    await("app", "made");
    Path excludes = Files.createDirectory(scratch.resolve("user")).resolve("excludes");
    Files.writeString(excludes, "app.py");
    Git.run(bench.root, "config core.excludesFile ../user/excludes");
    await("made");
    Files.writeString(excludes, "");
    await("app", "made");
    Git.run(bench.root, "rm -r --cached out");
    await("app");
  }

  private void await(String... symbols) {
    bench.await((snapshot, budget) -> Bench.symbols(snapshot), List.of(symbols));
  }
}

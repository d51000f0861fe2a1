package dev.coppice.server.query.affected;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.query.lookup.LookupFailure;
import dev.coppice.server.workspace.Git;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(OS.WINDOWS)
class GitChangesTest {
  @TempDir Path scratch;
  @TempDir Path unrelated;
  private Path origin;
  private Path mark;

  @BeforeEach
  void placeFolders() throws IOException {
    scratch = scratch.toRealPath();
    origin = Files.createDirectory(scratch.resolve("origin"));
    mark = scratch.resolve("mark");
  }

  /**
   * After the first commit, main changes stock.py. The branch topic changes cart.py, then tax.py.
   */
  private void branch(String options) throws IOException {
    Git.run(origin, "init -b main " + options);
    for (String name : List.of("app/cart.py", "app/stock.py", "app/tax.py", "docs/conf.py")) {
      write(origin, name, "x = 1\n");
    }
    write(origin, ".gitignore", "*.log\n");
    Git.run(origin, "add .", "commit -m first", "tag -a v1 -m one", "branch --track topic");
    commit("app/stock.py");
    Git.run(origin, "checkout topic");
    commit("app/cart.py");
    commit("app/tax.py");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--object-format=sha1", "--object-format=sha256"})
  void takesGitsSpellings(String format) throws IOException {
    branch(format);
    write(origin, "docs/conf.py", "unstaged");
    String all = "app/cart.py app/stock.py app/tax.py docs/conf.py";
    String own = "app/cart.py app/tax.py docs/conf.py";
    Map<String, String> expected =
        Map.ofEntries(
            Map.entry("@", "docs/conf.py"),
            Map.entry("@~", "app/tax.py docs/conf.py"),
            Map.entry("HEAD@{1}", "app/tax.py docs/conf.py"),
            Map.entry("v1", own),
            Map.entry(":/first", own),
            Map.entry("main...HEAD", own),
            Map.entry("@{u}...", own),
            Map.entry("@{u}", all),
            Map.entry("@{-1}", all),
            Map.entry("main..", all),
            Map.entry("main^{tree}", all),
            Map.entry("topic...main", "app/stock.py"),
            Map.entry("@~2..@~", "app/cart.py"),
            Map.entry("@~^!", "app/cart.py"));
    expected.forEach(
        (revision, files) -> assertThat(since(origin, revision)).as(revision).isEqualTo(files));
    for (String wrong : List.of("nowhere", "@~9", "a..b", "", "HEAD^{", "--all", "^HEAD", "@^@")) {
      assertThatThrownBy(() -> since(origin, wrong)).as(wrong).isInstanceOf(LookupFailure.class);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "update-index --index-version 4",
        "update-index --split-index",
        "sparse-checkout set app",
        "sparse-checkout set --cone --sparse-index app"
      })
  void readsEveryKindOfIndex(String command) throws IOException {
    branch("-q");
    Git.run(origin, command);
    assertThat(since(origin, "HEAD")).isEmpty();
    write(origin, "app/cart.py", "edited");
    Files.delete(origin.resolve("app/tax.py"));
    assertThat(since(origin, "HEAD")).isEqualTo("app/cart.py app/tax.py");
  }

  @Test
  void aNewFileOfAnyKindCountsUnlessItIsIgnored() throws IOException {
    branch("-q");
    for (String name : List.of("app/mail/welcome.txt", "uv.lock", "app/run.log")) {
      write(origin, name, "new");
    }
    Git.run(origin, "update-index --chmod=+x app/tax.py");
    assertThat(since(origin, "HEAD")).isEqualTo("app/mail/welcome.txt app/tax.py uv.lock");
    assertThat(since(origin.resolve("app"), "HEAD")).isEqualTo("mail/welcome.txt tax.py");
  }

  @Test
  void aSubmoduleCountsByItsFilesOrElseAsAWhole() throws IOException {
    branch("-q");
    Path outer = Files.createDirectory(scratch.resolve("outer"));
    Git.run(
        outer,
        "init",
        "-c protocol.file.allow=always submodule add " + origin + " lib",
        "commit -m first");
    assertThat(since(outer, "HEAD")).isEmpty();
    Git.run(outer.resolve("lib"), "checkout HEAD~");
    assertThat(since(outer, "HEAD")).isEqualTo("lib/app/tax.py");
    Git.run(outer, "commit -am older", "submodule deinit lib");
    assertThat(since(outer, "HEAD")).isEmpty();
    assertThat(since(outer, "@~")).isEqualTo("lib");
  }

  @ParameterizedTest
  @CsvSource({"origin/main...HEAD, no merge base", "@~, no such revision"})
  void aShallowCloneSaysWhatToFetch(String revision, String cause) throws IOException {
    branch("-q");
    Path clone = cloneWith("--depth=1 --no-single-branch");
    assertThat(since(clone, "origin/main")).isEqualTo("app/cart.py app/stock.py app/tax.py");
    assertThatThrownBy(() -> since(clone, revision))
        .hasMessageContainingAll(cause, "git fetch --unshallow");
  }

  /** Each trap is then sprung by a plain git, to show that it works. */
  @ParameterizedTest
  @ValueSource(strings = {"--object-format=sha1", "--object-format=sha256"})
  void aPartialCloneFetchesNothing(String format) throws IOException {
    branch(format);
    Path blobless = cloneWith("--filter=blob:none");
    Path treeless = cloneWith("--filter=tree:0");
    for (Path clone : List.of(blobless, treeless)) {
      Git.run(
          clone,
          "config remote.origin.uploadpack " + trap("exec git upload-pack \"$@\""),
          "config protocol.file.allow always");
    }
    assertThat(since(blobless, "origin/main...")).isEqualTo("app/cart.py app/tax.py");
    assertThatThrownBy(() -> since(treeless, "@~")).hasMessageContaining("git ls-tree -r");
    assertThatThrownBy(() -> since(treeless, "@~:app")).isInstanceOf(LookupFailure.class);
    assertThat(mark).doesNotExist();

    Git.run(treeless, "ls-tree -r @~");
    assertThat(mark).exists();
    assertThat(since(treeless, "@~")).isEqualTo("app/tax.py");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--object-format=sha1", "--object-format=sha256"})
  void aHostileConfigurationRunsNothing(String format) throws IOException {
    branch(format);
    Git.run(origin, "update-index --split-index");
    Path trap = trap("cat");
    for (String key :
        List.of(
            "core.fsmonitor",
            "core.pager",
            "core.alternateRefsCommand",
            "pager.rev-parse",
            "diff.external",
            "diff.x.textconv",
            "filter.x.clean",
            "gpg.program")) {
      Git.run(origin, "config " + key + " " + trap);
    }
    write(origin, ".git/info/attributes", "* filter=x diff=x");
    for (String hook : List.of("post-index-change", "reference-transaction")) {
      Files.copy(trap, Files.createDirectories(origin.resolve(".git/hooks")).resolve(hook));
    }
    write(origin, "app/cart.py", "edited");
    assertThat(since(origin, "@{-1}...@{0}")).isEqualTo("app/cart.py app/tax.py");
    assertThat(mark).doesNotExist();

    Git.run(origin, "-c core.fsmonitor= hash-object app/cart.py");
    assertThat(mark).exists();
  }

  private Path cloneWith(String options) throws IOException {
    Path clone = Files.createTempDirectory(scratch, "clone");
    Git.run(origin, "config uploadpack.allowFilter true");
    Git.run(scratch, "clone " + options + " file://" + origin + " " + clone);
    return clone;
  }

  private Path trap(String then) throws IOException {
    write(scratch, "trap", "#!/bin/sh\n: > '" + mark + "'\n" + then + "\n");
    assertThat(scratch.resolve("trap").toFile().setExecutable(true)).isTrue();
    return scratch.resolve("trap");
  }

  private void commit(String name) throws IOException {
    write(origin, name, "x = 22\n");
    Git.run(origin, "commit -am " + name);
  }

  private static void write(Path folder, String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  private String since(Path root, String revision) {
    Snapshot empty = Fixture.in(unrelated, "--- a.py\n").snapshot();
    Snapshot snapshot = empty.edit().roots(List.of(root)).build();
    return GitChanges.since(snapshot, root, revision, Cancellation.NEVER).stream()
        .map(change -> snapshot.relative(change.path()))
        .collect(Collectors.joining(" "));
  }
}

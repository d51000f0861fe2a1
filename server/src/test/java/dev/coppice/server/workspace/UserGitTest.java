package dev.coppice.server.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Each trap leaves a mark, and is then sprung by a plain git, to show that it works. */
@DisabledOnOs(OS.WINDOWS)
class UserGitTest {
  @TempDir Path scratch;
  private Path origin;
  private Path mark;

  @BeforeEach
  void commit() throws IOException {
    origin = scratch.resolve("origin");
    mark = scratch.resolve("mark");
    Files.writeString(Files.createDirectories(origin.resolve("src")).resolve("a b.py"), "");
    Git.run(origin, "init", "add .", "commit -m first");
  }

  @Test
  void listsTheIndexAndATree() throws IOException {
    UserGit git = gitOf(origin);
    assertThat(git.resolve("HEAD")).isEqualTo(Git.run(origin, "rev-parse HEAD"));
    assertThat(files(git))
        .containsExactly(new UserGit.Entry(0100644, git.resolve("HEAD:src/a b.py"), "src/a b.py"))
        .isEqualTo(git.tree("HEAD"));
    assertThatIOException().isThrownBy(() -> git.resolve("absent"));
    assertThatIOException().isThrownBy(() -> git.resolve("--git-dir"));
  }

  @Test
  void aConfigurationRunsNoProgram() throws IOException {
    Path trap = trap(scratch.resolve("trap"), "");
    for (String key : List.of("core.fsmonitor", "core.pager", "pager.ls-files", "filter.x.clean")) {
      Git.run(origin, "config " + key + " " + trap);
    }
    Files.writeString(origin.resolve(".gitattributes"), "* filter=x");
    trap(origin.resolve(".git/hooks/post-index-change"), "");
    UserGit git = gitOf(origin);
    assertThat(files(git)).hasSize(1).isEqualTo(git.tree("HEAD"));
    assertThat(git.resolve(":src/a b.py")).isNotEmpty();
    assertThat(mark).doesNotExist();
    Git.run(origin, "ls-files");
    assertThat(mark).exists();
  }

  @Test
  void aPartialCloneFetchesNothing() throws IOException {
    Git.run(origin, "config uploadpack.allowFilter true");
    Git.run(scratch, "clone --no-checkout --filter=tree:0 file://" + origin + " clone");
    Path clone = scratch.resolve("clone");
    Path trap = trap(scratch.resolve("trap"), "exec git upload-pack \"$@\"");
    Git.run(clone, "config remote.origin.uploadpack " + trap, "config protocol.file.allow always");
    assertThatIOException().isThrownBy(() -> gitOf(clone).tree("HEAD"));
    assertThat(mark).doesNotExist();
    Git.run(clone, "ls-tree -r HEAD");
    assertThat(mark).exists();
  }

  @Test
  void aGitInTheWorkspaceIsNeverTaken() throws IOException {
    Path other = scratch.resolve("other");
    Path own = trap(origin.resolve("bin/git"), "");
    trap(other.resolve("git"), "");
    Path links = Files.createDirectories(scratch.resolve("links"));
    Files.createSymbolicLink(links.resolve("git"), own);
    String traps = "bin::" + own.getParent() + ":" + other + ":" + links;
    GitFolders folders = GitFolders.of(origin);
    assertThatIOException().isThrownBy(() -> UserGit.find(folders, List.of(other), traps));
    assertThat(UserGit.find(folders, List.of(other), traps + ":" + System.getenv("PATH")).index())
        .hasSize(1);
    assertThat(mark).doesNotExist();
  }

  private static List<UserGit.Entry> files(UserGit git) throws IOException {
    return git.index().stream().map(GitIndex.Entry::file).toList();
  }

  private static UserGit gitOf(Path top) throws IOException {
    return UserGit.find(GitFolders.of(top), List.of(top));
  }

  private Path trap(Path file, String then) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, "#!/bin/sh\n: > '" + mark + "'\n" + then + "\n");
    assertThat(file.toFile().setExecutable(true)).isTrue();
    return file;
  }
}

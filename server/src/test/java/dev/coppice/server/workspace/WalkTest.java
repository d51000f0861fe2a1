package dev.coppice.server.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class WalkTest {
  @TempDir Path root;

  @Test
  void nestedIgnoreFilesApplyAsGitReadsThem() throws IOException {
    write(".gitignore", "\ufeff/top.py\r\n*_gen.py\r\nout/\r\n# a.py\r\n!out/kept.py\r\n");
    write("sub/.gitignore", "!wanted_gen.py\n**/deep/*.py\n");
    touch("a.py top.py x_gen.py out/kept.py sub/top.py sub/wanted_gen.py sub/x/deep/b.py");
    assertFinds(root, "a.py", "sub/top.py", "sub/wanted_gen.py");
  }

  @Test
  void foreignFoldersAreSkippedButNotThoseMerelyNamedLikeOutput() throws IOException {
    touch(".git/a.py node_modules/a.py env/pyvenv.cfg env/a.py build/a.py target/a.py venv/a.py");
    assertFinds(root, "build/a.py", "target/a.py", "venv/a.py");
  }

  @Test
  void aHomeFolderGivesItsProjectsAndNotItsToolchains() throws IOException {
    write(".coppiceignore", "!.config/\n");
    touch(".pyenv/lib/a.py .config/a.py Library/a.py code/.ci/a.py code/Library/a.py");
    String home = System.setProperty("user.home", root.toString());
    try {
      assertFinds(root, ".config/a.py", "code/.ci/a.py", "code/Library/a.py");
      assertFinds(root.resolve(".pyenv"), "lib/a.py");
    } finally {
      System.setProperty("user.home", home);
    }
  }

  @Test
  void coppiceignoreHasTheLastWord() throws IOException {
    write(".gitignore", "generated/\n");
    write(".coppiceignore", "!generated/\n!node_modules/\nvendor/\n");
    touch("generated/a.py node_modules/a.py vendor/a.py");
    assertFinds(root, "generated/a.py", "node_modules/a.py");
  }

  @Test
  void aWorktreeSharesItsRepositorysExcludes() throws IOException {
    write("main/.git/info/exclude", "mine.py\n");
    write("main/.git/worktrees/w/commondir", "../..\n");
    write("tree/.git", "gitdir: ../main/.git/worktrees/w\n");
    touch("main/a.py main/mine.py tree/a.py tree/mine.py");
    assertFinds(root, "main/a.py", "tree/a.py");
  }

  @Test
  void aFolderInheritsItsRepositorysRulesUnlessTheyHideIt() throws IOException {
    write(".git/HEAD", "");
    write(".gitignore", "/app/old.py\nscratch\nscratch/*\n");
    touch("app/a.py app/old.py scratch/a.py");
    assertFinds(root.resolve("app"), "a.py");
    assertFinds(root.resolve("scratch"), "a.py");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void linksAndPipesAreNeverOpened() throws IOException, InterruptedException {
    touch("real/a.py");
    Files.createSymbolicLink(root.resolve("real/loop"), root);
    Files.createSymbolicLink(root.resolve("b.py"), root.resolve("real/a.py"));
    Files.createSymbolicLink(root.resolve("dangling.py"), root.resolve("nowhere.py"));
    assertThat(
            new ProcessBuilder("mkfifo", "pipe.py", ".gitignore")
                .directory(root.toFile())
                .start()
                .waitFor())
        .isZero();
    assertFinds(root, "real/a.py");
    assertThat(walk(root, root.resolve("real/loop/real/a.py"))).isEmpty();
  }

  /** Checks the whole walk, and that a look at each single file agrees with it. */
  private static void assertFinds(Path folder, String... files) throws IOException {
    assertThat(walk(folder, folder)).containsExactly(files);
    Set<String> oneByOne = new TreeSet<>();
    try (var all = Files.walk(folder)) {
      all.filter(Files::isRegularFile).forEach(file -> oneByOne.addAll(walk(folder, file)));
    }
    assertThat(oneByOne).containsExactly(files);
  }

  private static Set<String> walk(Path folder, Path start) {
    Set<String> found = new TreeSet<>();
    Walk.Visitor visitor =
        new Walk.Visitor() {
          @Override
          public void file(Path file, String name, Stamp stamp) {
            found.add(folder.relativize(file).toString().replace('\\', '/'));
          }

          @Override
          public boolean folder(Path entered) {
            return true;
          }

          @Override
          public void link(Path link, Stamp stamp) {}

          @Override
          public void unreadable(Path path, String reason) {
            found.add(reason);
          }
        };
    new Walk(name -> name.endsWith(".py"), visitor).visit(folder, start);
    return found;
  }

  private void touch(String files) throws IOException {
    for (String file : files.split(" ", -1)) {
      write(file, "");
    }
  }

  private void write(String file, String text) throws IOException {
    Files.createDirectories(root.resolve(file).getParent());
    Files.writeString(root.resolve(file), text);
  }
}

package dev.coppice.server.workspace;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.jgit.ignore.IgnoreNode;

/**
 * The ignore rules in force in one folder. {@code .coppiceignore} files come first, then git's, the
 * nearest of each first, and the built-in names last; so a {@code !} line can bring anything back.
 * Immutable.
 */
final class IgnoreRules {
  static final String GIT = ".git";
  static final String GITIGNORE = ".gitignore";
  static final String COPPICEIGNORE = ".coppiceignore";
  static final IgnoreRules NONE = new IgnoreRules(List.of(), List.of());

  /** Git skips a larger ignore file too. */
  private static final int LARGEST_FILE = 100 << 20;

  private static final Set<String> FOREIGN_FOLDERS =
      Set.of(".hg", ".svn", ".jj", "node_modules", "__pycache__");

  private record Layer(int prefixLength, IgnoreNode patterns) {}

  private final List<Layer> own;
  private final List<Layer> git;

  private IgnoreRules(List<Layer> own, List<Layer> git) {
    this.own = own;
    this.git = git;
  }

  /** The rules that a workspace folder inherits from the repository around it. */
  static IgnoreRules above(Path root) {
    List<Path> chain = new ArrayList<>();
    for (Path folder = root; folder != null; folder = folder.getParent()) {
      chain.add(0, folder);
      if (Files.exists(folder.resolve(GIT))) {
        IgnoreRules rules = NONE;
        for (int i = 0; i + 1 < chain.size(); i++) {
          rules = rules.inside(chain.get(i));
          if (rules.ignores(chain.get(i + 1), true, false)) {
            return NONE; // Whoever opens an ignored folder wants to see what is in it.
          }
        }
        return rules;
      }
    }
    return NONE;
  }

  IgnoreRules inside(Path folder) {
    return inside(folder, name -> Files.exists(folder.resolve(name)));
  }

  /** These rules and those of a folder, given a test for the names in it. */
  IgnoreRules inside(Path folder, Predicate<String> holds) {
    List<Layer> newGit = git;
    if (holds.test(GIT)) {
      newGit = with(List.of(), folder, commonGitFolder(folder).resolve("info").resolve("exclude"));
    }
    if (holds.test(GITIGNORE)) {
      newGit = with(newGit, folder, folder.resolve(GITIGNORE));
    }
    return new IgnoreRules(
        holds.test(COPPICEIGNORE) ? with(own, folder, folder.resolve(COPPICEIGNORE)) : own, newGit);
  }

  boolean ignoresFile(Path file) {
    return ignores(file, false, false);
  }

  boolean ignoresFolder(Path folder) {
    String name = folder.getFileName().toString();
    return name.equals(GIT)
        || ignores(folder, true, FOREIGN_FOLDERS.contains(name) || isHiddenInHome(folder, name));
  }

  /** Toolchains, package caches and the trash live there, and outweigh the user's own code. */
  private static boolean isHiddenInHome(Path folder, String name) {
    return (name.startsWith(".") || name.equals("Library") || name.equals("AppData"))
        && String.valueOf(folder.getParent()).equals(System.getProperty("user.home"));
  }

  /** Whether a folder's names show it to be a virtual environment or a tool's cache. */
  boolean ignoresByContent(Path folder, Predicate<String> holds) {
    return (holds.test("pyvenv.cfg") || holds.test("conda-meta") || holds.test("CACHEDIR.TAG"))
        && ignores(folder, true, true);
  }

  private boolean ignores(Path path, boolean isFolder, boolean otherwise) {
    for (List<Layer> layers : List.of(own, git)) {
      for (int i = layers.size() - 1; i >= 0; i--) {
        Layer layer = layers.get(i);
        String relative = path.toString().substring(layer.prefixLength());
        Boolean verdict =
            layer.patterns().checkIgnored(relative.replace(File.separatorChar, '/'), isFolder);
        if (verdict != null) {
          return verdict;
        }
      }
    }
    return otherwise;
  }

  private static List<Layer> with(List<Layer> layers, Path folder, Path file) {
    IgnoreNode patterns = new IgnoreNode();
    try {
      patterns.parse(new ByteArrayInputStream(readIfRegular(file)));
    } catch (IOException e) {
      return layers; // As git does.
    }
    List<Layer> more = new ArrayList<>(layers);
    more.add(new Layer(folder.resolve("x").toString().length() - 1, patterns));
    return more;
  }

  /** In a worktree or a submodule {@code .git} is a file, which names the real folder. */
  private static Path commonGitFolder(Path folder) {
    Path dotGit = folder.resolve(GIT);
    if (!Files.isRegularFile(dotGit)) {
      return dotGit;
    }
    try {
      String pointer = Contents.text(readIfRegular(dotGit));
      Path own = folder.resolve(pointer.substring(pointer.indexOf(':') + 1).strip());
      return own.resolve(Contents.text(readIfRegular(own.resolve("commondir"))).strip());
    } catch (IOException | InvalidPathException e) {
      return dotGit;
    }
  }

  private static byte[] readIfRegular(Path file) throws IOException {
    boolean readable = Files.isRegularFile(file) && Files.size(file) <= LARGEST_FILE;
    return readable ? Contents.read(file) : new byte[0];
  }
}

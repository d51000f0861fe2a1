package dev.coppice.server.query.rules;

import dev.coppice.server.index.Disk;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.server.workspace.SparseCheckout;
import dev.coppice.worker.facts.Language;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jgit.ignore.FastIgnoreRule;
import org.eclipse.jgit.ignore.IgnoreNode;

/**
 * Tells when a file that an import needs may be absent through no fault of the project: it is not
 * checked out, it is kept out of the repository on purpose, or a build makes it. For one thread.
 */
final class Absences {
  private static final Pattern SUBMODULE = Pattern.compile("(?m)^\\s*+path\\s*+=\\s*+(.*\\S)");

  /** Stands for any file at all in a folder. */
  private static final String ANY_NAME = "any-name-at-all";

  private final Snapshot snapshot;
  private final Disk disk;
  private final Generators generators;
  private final Map<Path, IgnoreNode> ignoreFiles = new HashMap<>();
  private final Map<Path, SparseCheckout> checkouts = new HashMap<>();

  Absences(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.disk = snapshot.disk();
    this.generators = new Generators(snapshot);
  }

  /** Takes the paths at which the importer's file would lie; none if it may lie anywhere. */
  boolean areExplained(SourceFile from, List<Path> sought) {
    Path root = Objects.requireNonNullElse(snapshot.rootOf(from.path()), from.folder());
    SparseCheckout checkout =
        checkouts.computeIfAbsent(root, unused -> SparseCheckout.around(root, snapshot.roots()));
    if (sought.isEmpty()) {
      return checkout.hidesFile(name -> isKin(from, name))
          || snapshot.gaps().keySet().stream().anyMatch(gap -> mayDeclare(from, gap))
          || !absentSubmodules(checkout.top()).isEmpty();
    }
    for (Path path : sought) {
      if (checkout.hides(path)
          || absentSubmodules(checkout.top()).stream().anyMatch(path::startsWith)
          || isIgnored(from, path, checkout.top())
          || generators.mayMake(from, path, checkout.top())) {
        return true;
      }
    }
    return false;
  }

  private boolean mayDeclare(SourceFile from, Path gap) {
    return isKin(from, String.valueOf(gap.getFileName())) || disk.isFolder(gap);
  }

  private static boolean isKin(SourceFile from, String fileName) {
    Language language = Language.ofFileName(fileName);
    return language != null && language.isKin(from.language());
  }

  private List<Path> absentSubmodules(Path top) {
    List<Path> absent = new ArrayList<>();
    for (Matcher each = SUBMODULE.matcher(textOf(top.resolve(".gitmodules"))); each.find(); ) {
      Path folder = PathProbe.join(top, each.group(1));
      if (folder != null && disk.list(folder, "").isEmpty()) {
        absent.add(folder);
      }
    }
    return absent;
  }

  /**
   * Whether a {@code .gitignore} expects the file. A line such as {@code *.js}, which is about all
   * files of a kind, says nothing of this one.
   */
  private boolean isIgnored(SourceFile from, Path path, Path top) {
    for (Path at = path; at != null && at.startsWith(top) && !at.equals(top); at = at.getParent()) {
      boolean mayBeFolder = !at.equals(path) || !String.valueOf(at.getFileName()).contains(".");
      if (mayBeFolder && ignores(at, true, top)) {
        return true;
      }
    }
    String name = String.valueOf(path.getFileName());
    String stem = name.replaceFirst("\\.[cm]?jsx?$", "");
    String own = String.valueOf(from.path().getFileName()).substring(from.stem().length());
    List<String> names = new ArrayList<>(List.of(name, name + own));
    for (String ending : List.of(".ts", ".d.ts", ".js", ".json", ".c", ".cpp")) {
      names.add(stem + ending);
    }
    for (String each : names) {
      String ending = each.substring(Math.max(0, each.lastIndexOf('.')));
      ending = each.endsWith(".d.ts") ? ".d.ts" : ending;
      if (ignores(path.resolveSibling(each), false, top)
          && (ending.equals(own) || !ignores(path.resolveSibling(ANY_NAME + ending), false, top))) {
        return true;
      }
    }
    return ignores(path.resolve(ANY_NAME + own), false, top);
  }

  /** The user's own ignore files do not count, so that every machine gives the same verdict. */
  private boolean ignores(Path path, boolean isFolder, Path top) {
    for (Path at = path.getParent(); at != null && at.startsWith(top); at = at.getParent()) {
      String relative = at.relativize(path).toString().replace(File.separatorChar, '/');
      Boolean verdict =
          ignoreFiles.computeIfAbsent(at, this::ignoreFileIn).checkIgnored(relative, isFolder);
      if (verdict != null) {
        return verdict;
      }
    }
    return false;
  }

  private IgnoreNode ignoreFileIn(Path folder) {
    List<FastIgnoreRule> rules = new ArrayList<>();
    for (String line : textOf(folder.resolve(".gitignore")).lines().toList()) {
      if (!line.isBlank() && !line.startsWith("#")) {
        rules.add(new FastIgnoreRule(line));
      }
    }
    return new IgnoreNode(rules);
  }

  private String textOf(Path file) {
    return Objects.requireNonNullElse(disk.isFile(file) ? disk.consult(file) : null, "");
  }
}

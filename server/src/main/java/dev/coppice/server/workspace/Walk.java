package dev.coppice.server.workspace;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One look at the disk. It follows no link: what a link leads to inside the workspace is found
 * under its real path, and nothing outside is read. Ignore files are read once for each walk, so
 * make a new one for each batch of changes. Not thread-safe.
 */
public final class Walk {
  /** Receives what is not ignored. */
  public interface Visitor {
    void file(Path file, String name, Stamp stamp);

    /** Returns whether to look inside. */
    boolean folder(Path folder);

    void link(Path link, Stamp stamp);

    void unreadable(Path path, IOException failure);
  }

  private record Pending(Path folder, IgnoreRules inherited, ForkJoinTask<FolderReading> reading) {
    Pending(Path folder, IgnoreRules inherited) {
      this(folder, inherited, FolderReading.start(folder));
    }
  }

  private final Checkouts checkouts;
  private final Predicate<String> wantedName;
  private final Visitor visitor;
  private final Map<Path, Optional<IgnoreRules>> rulesInside = new HashMap<>();

  public Walk(Checkouts checkouts, Predicate<String> wantedName, Visitor visitor) {
    this.checkouts = checkouts;
    this.wantedName = wantedName;
    this.visitor = visitor;
  }

  /** The path to look at again when this one has changed: a rule file affects its whole folder. */
  static Path scopeOf(Path changed) {
    Path folder = changed.getParent();
    if (folder == null) {
      return changed;
    }
    String name = changed.getFileName().toString();
    return switch (name) {
      case IgnoreRules.GITIGNORE, IgnoreRules.COPPICEIGNORE -> folder;
      case "pyvenv.cfg", "conda-meta", "CACHEDIR.TAG" -> folder;
      default -> Spelling.isUncertain(name) ? folder : changed;
    };
  }

  /** The stamps of the ignore files that stand in the folders above some roots. */
  public static List<Long> stampsOfRulesAbove(List<Path> roots) {
    List<Long> stamps = new ArrayList<>();
    for (Path root : roots) {
      for (Path above = root.getParent(); above != null; above = above.getParent()) {
        for (String name : List.of(IgnoreRules.GITIGNORE, IgnoreRules.COPPICEIGNORE)) {
          if (Files.isRegularFile(above.resolve(name))) {
            stamps.add(Checkout.stampOf(above.resolve(name)));
          }
        }
      }
    }
    return stamps;
  }

  /** Visits a file, or a folder and all below it, as a walk from {@code root} would meet it. */
  public void visit(Path root, Path path) {
    ArrayDeque<Pending> pending = new ArrayDeque<>();
    Path parent = path.getParent();
    if (path.equals(root) || parent == null) {
      pending.push(new Pending(root, IgnoreRules.above(root, checkouts)));
    } else {
      IgnoreRules rules = rulesInside(root, parent);
      // After a rename to another case, the old name still leads to the file. On Windows the two
      // paths are equal, and so the new one takes the place of the old.
      Path listed = Spelling.onDisk(path);
      if (rules != null && listed.equals(path)) {
        visitEntry(FolderReading.Entry.of(listed), listed.getFileName().toString(), rules, pending);
      }
    }
    while (!pending.isEmpty()) {
      list(root, pending.pop(), pending);
    }
  }

  private void list(Path root, Pending next, ArrayDeque<Pending> pending) {
    Path folder = next.folder();
    FolderReading reading = next.reading().join();
    IOException failure = reading.failure();
    if (failure != null) {
      if (!(failure instanceof NoSuchFileException || failure instanceof NotDirectoryException)) {
        visitor.unreadable(folder, failure);
      }
      return;
    }
    Predicate<String> holds = reading.entries()::containsKey;
    if ((folder.equals(root) || !next.inherited().ignoresByContent(folder, holds))
        && visitor.folder(folder)) {
      IgnoreRules rules = next.inherited().inside(folder, holds, !folder.equals(root));
      reading.entries().forEach((name, entry) -> visitEntry(entry, name, rules, pending));
    }
  }

  private void visitEntry(
      FolderReading.Entry entry, String name, IgnoreRules rules, ArrayDeque<Pending> pending) {
    Path path = entry.path();
    Stamp stamp = entry.stamp();
    IOException failure = entry.failure();
    if (stamp != null && stamp.type() == Stamp.Type.FOLDER) {
      if (!rules.ignoresFolder(path)) {
        pending.push(new Pending(path, rules));
      }
    } else if (!wantedName.test(name) || rules.ignoresFile(path)) {
      return;
    } else if (failure != null) {
      visitor.unreadable(path, failure);
    } else if (stamp != null && stamp.type() == Stamp.Type.LINK) {
      visitor.link(path, stamp);
    } else if (stamp != null && stamp.type() == Stamp.Type.FILE) {
      visitor.file(path, name, stamp);
    }
  }

  /** Null if a walk would never enter the folder. */
  private @Nullable IgnoreRules rulesInside(Path root, Path folder) {
    Optional<IgnoreRules> known = rulesInside.get(folder);
    if (known == null) {
      known = Optional.ofNullable(findRules(root, folder));
      rulesInside.put(folder, known);
    }
    return known.orElse(null);
  }

  private @Nullable IgnoreRules findRules(Path root, Path folder) {
    Path parent = folder.getParent();
    if (folder.equals(root) || parent == null) {
      return IgnoreRules.above(root, checkouts).inside(root);
    }
    IgnoreRules outer = rulesInside(root, parent);
    Predicate<String> holds = name -> Files.exists(folder.resolve(name));
    boolean entered =
        outer != null
            && Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
            && Spelling.onDisk(folder).equals(folder)
            && !outer.ignoresFolder(folder)
            && !outer.ignoresByContent(folder, holds);
    return entered && outer != null ? outer.inside(folder, holds, true) : null;
  }
}

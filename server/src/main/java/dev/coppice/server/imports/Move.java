package dev.coppice.server.imports;

import com.google.common.base.Suppliers;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.Edges;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Files and folders that are about to move, with the workspace as it is and as it will be. */
public final class Move {
  private final Map<Path, Path> goals = new ConcurrentHashMap<>();
  private final Binder binder;
  private final Map<Path, Path> destinations;
  private final List<SourceFile> files = new ArrayList<>();
  private final Set<Language> languages = new HashSet<>();
  private final Set<String> names = new HashSet<>();
  private final Supplier<Snapshot> after;
  private final Supplier<Edges> edgesAfter;
  private final Set<String> warnings = new LinkedHashSet<>();

  /**
   * Describes a move.
   *
   * @param destinations the new path of each file or folder that moves
   * @param after makes the snapshot after the move, in which files have only their summaries
   */
  public Move(
      Binder binder,
      Map<Path, Path> destinations,
      Function<Move, Snapshot> after,
      Function<Snapshot, Edges> edges) {
    this.binder = binder;
    this.destinations = destinations;
    this.after = Suppliers.memoize(() -> after.apply(this));
    this.edgesAfter = Suppliers.memoize(() -> edges.apply(after()));
    for (SourceFile file : binder.snapshot().files()) {
      if (moves(file.path())) {
        files.add(file);
        languages.add(file.language());
      }
    }
    files.sort(Snapshot.BY_PATH);
    destinations.forEach(
        (from, to) -> {
          names.add(nameOf(from));
          names.add(nameOf(to));
        });
  }

  /** The indexed files that move, by path. */
  public List<SourceFile> files() {
    return files;
  }

  /** The paths that were asked to move, and where to. */
  public Map<Path, Path> destinations() {
    return destinations;
  }

  /** Where a file or a folder will be. */
  public Path to(Path path) {
    return goals.computeIfAbsent(path, each -> mapped(destinations, each));
  }

  public Path folderAfter(SourceFile file) {
    return Objects.requireNonNullElse(to(file.path()).getParent(), file.folder());
  }

  public boolean moves(Path path) {
    return !to(path).equals(path);
  }

  /** A path under the replacement of itself or of the nearest folder above it. */
  public static Path mapped(Map<Path, Path> replacements, Path path) {
    for (Path at = path; at != null; at = at.getParent()) {
      Path replacement = replacements.get(at);
      if (replacement != null) {
        return replacement.resolve(at.relativize(path));
      }
    }
    return path;
  }

  /** Whether some text holds the old or the new name of something that was asked to move. */
  public boolean isNamedIn(String text) {
    for (String name : names) {
      if (text.contains(name)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a file imports one that moves, or has an import that {@link #isNamedIn names} one. */
  public boolean concerns(SourceFile file) {
    for (int edge :
        languages.stream().anyMatch(file.language()::isKin)
            ? binder.edges().of(file)
            : new int[0]) {
      SourceFile target = binder.snapshot().file(Edges.target(edge));
      if (target != null && moves(target.path())) {
        return true;
      }
    }
    return file.summary().imports().get().stream()
        .anyMatch(each -> isNamedIn(each.specifier()) || isNamedIn(each.member()));
  }

  public Snapshot after() {
    return after.get();
  }

  /** The file that an import will lead to, if it stands in a file of today. */
  public @Nullable Path targetAfter(SourceFile from, Import wanted) {
    SourceFile moved = after().file(to(from.path()));
    return moved == null ? null : targetOf(after(), edgesAfter.get().resolve(moved, wanted));
  }

  /** The file that an import leads to, or the first of them. */
  public static @Nullable Path targetOf(Snapshot snapshot, Resolution resolution) {
    if (resolution instanceof Resolution.Unindexed unindexed) {
      return unindexed.path();
    }
    SourceFile file =
        resolution instanceof Resolution.Files found && found.ids().length > 0
            ? snapshot.file(found.ids()[0])
            : null;
    return file == null ? null : file.path();
  }

  /** Says what the edits cannot mend in a file, as a clause that follows the file's name. */
  public void warn(SourceFile file, String clause) {
    warnings.add(binder.snapshot().relative(file.path()) + " " + clause);
  }

  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  /** A file's name as imports hold it: without endings, and without a partial's underscore. */
  private static String nameOf(Path path) {
    return String.valueOf(path.getFileName()).replaceFirst("^_?(.[^.]*).*", "$1");
  }
}

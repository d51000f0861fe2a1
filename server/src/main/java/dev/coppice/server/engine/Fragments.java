package dev.coppice.server.engine;

import dev.coppice.server.index.ProjectFiles;
import dev.coppice.worker.facts.CFacts;
import dev.coppice.worker.facts.CFacts.IncludeForm;
import dev.coppice.worker.facts.FileSummary;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Keys;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The files that are source only because source includes them, such as {@code table.def}. It only
 * judges what the walk finds, so no include reaches an ignored file or one outside the workspace.
 * Thread-safe.
 */
final class Fragments {
  private static final int MARKER = Keys.hash(CFacts.FRAGMENT);

  /**
   * An include, with the two ways in which it may name a file.
   *
   * @param ending how that file's path ends, under any folder of the include path
   */
  private record Include(Path from, Path beside, Path ending) {
    String name() {
      return String.valueOf(beside.getFileName());
    }

    boolean names(Path file) {
      return !file.equals(from)
          && (file.equals(beside) || (file.endsWith(ending) && !Files.isRegularFile(beside)));
    }
  }

  private final Map<Path, Set<Include>> byIncluder = new HashMap<>();
  private final Map<String, Set<Include>> byName = new HashMap<>();
  private Set<String> changedNames = new HashSet<>();

  /**
   * Notes what a file now includes; with null, that it is gone. Returns whether that makes a call
   * of {@link #takeChangedNames} due, where none was.
   */
  synchronized boolean update(Path file, @Nullable FileSummary summary) {
    boolean marked = summary != null && summary.mentions().mayHold(MARKER);
    Set<Include> now = summary != null && marked ? includes(file, summary) : Set.of();
    Set<Include> before = byIncluder.getOrDefault(file, Set.of());
    if (now.equals(before)) {
      return false;
    }
    boolean wasDue = !changedNames.isEmpty();
    for (Include each : before) {
      byName.computeIfPresent(
          each.name(), (name, all) -> all.remove(each) && all.isEmpty() ? null : all);
      changedNames.add(each.name());
    }
    for (Include each : now) {
      byName.computeIfAbsent(each.name(), name -> new HashSet<>()).add(each);
      changedNames.add(each.name());
    }
    byIncluder.compute(file, (path, old) -> now.isEmpty() ? null : now);
    return !wasDue;
  }

  /** The names of the files that may have become fragments, or have ceased to be. */
  synchronized Set<String> takeChangedNames() {
    Set<String> taken = changedNames;
    changedNames = new HashSet<>();
    return taken;
  }

  boolean isIncluded(Path file, String name) {
    Set<Include> includes = named(name);
    return !includes.isEmpty()
        && !ProjectFiles.isProjectFile(name)
        && includes.stream().anyMatch(each -> each.names(file));
  }

  private synchronized Set<Include> named(String name) {
    return Set.copyOf(byName.getOrDefault(name, Set.of()));
  }

  private static Set<Include> includes(Path file, FileSummary summary) {
    Set<Include> found = new HashSet<>();
    for (Import each : summary.imports().get()) {
      String specifier = each.specifier().replace('\\', '/');
      if (!each.implicit()
          && !each.is(IncludeForm.MODULE)
          && CFacts.mayBeFragment(specifier, each.is(IncludeForm.ANGLED))) {
        try {
          Path ending = Path.of(specifier.replaceFirst("^(\\.\\.?/)++", ""));
          found.add(new Include(file, file.resolveSibling(specifier).normalize(), ending));
        } catch (InvalidPathException e) {
          // It names no file.
        }
      }
    }
    return found;
  }
}

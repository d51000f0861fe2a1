package dev.coppice.server.index;

import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What is installed for a workspace: its toolchains and packages, as project models find them. It
 * outlasts layouts, since finding them is costly, and is replaced once anything that was seen on
 * its {@link #disk} changes. Thread-safe.
 */
public final class Environment {
  private final Libraries libraries;
  private final Host host;
  private final List<Path> roots;
  private final Disk disk;
  private final Memo memo = new Memo();
  private final Map<String, LibraryStatus> statuses = new ConcurrentSkipListMap<>();

  Environment(Libraries libraries, Sources sources, List<Path> roots) {
    this.libraries = libraries;
    this.host = sources.host();
    this.roots = roots;
    this.disk = new Disk(sources, roots, null);
  }

  public Host host() {
    return host;
  }

  /** The workspace folders. */
  public List<Path> roots() {
    return roots;
  }

  public Disk disk() {
    return disk;
  }

  /** Holds the project models. */
  public Memo memo() {
    return memo;
  }

  /** A library's file, parsed now if need be. Null where {@link #files} gives none. */
  public @Nullable SourceFile file(Library library, Path path, Budget budget) {
    List<SourceFile> found = files(library, List.of(path), budget);
    return found.isEmpty() ? null : found.get(0);
  }

  /**
   * Some of a library's files, in their order, parsed side by side and ahead of all other work. A
   * path is passed over if nothing is there, if it leads out of the library, or if it is not in the
   * library's language. Of a file that cannot be read, the budget is told.
   */
  public List<SourceFile> files(Library library, List<Path> paths, Budget budget) {
    Path root = disk.real(library.root());
    Map<Path, Language> wanted = new LinkedHashMap<>();
    for (Path path : paths) {
      Path real = disk.isFile(path) ? disk.real(path) : null;
      Language language =
          real == null || root == null || !real.startsWith(root) ? null : library.languageOf(real);
      if (real != null && language != null) {
        wanted.put(real, language);
      }
    }
    return libraries.files(library, wanted, budget);
  }

  /** The {@link #files} of several libraries. A path for which there is none is passed over. */
  public List<SourceFile> files(
      Collection<Path> paths, Function<Path, @Nullable Library> libraryOf, Budget budget) {
    Map<Library, List<Path>> byLibrary = new LinkedHashMap<>();
    for (Path path : paths) {
      Library library = libraryOf.apply(path);
      if (library != null) {
        byLibrary.computeIfAbsent(library, unused -> new ArrayList<>()).add(path);
      }
    }
    List<SourceFile> found = new ArrayList<>();
    byLibrary.forEach((library, some) -> found.addAll(files(library, some, budget)));
    return found;
  }

  /** Takes note of what a project model found, in place of what it said of that subject before. */
  public void report(LibraryStatus status) {
    statuses.put(status.language().id() + " " + status.subject(), status);
  }

  /** What has been reported so far, by language and subject. */
  public List<LibraryStatus> statuses() {
    return List.copyOf(statuses.values());
  }
}

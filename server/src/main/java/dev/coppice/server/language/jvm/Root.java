package dev.coppice.server.language.jvm;

import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.Kind;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a class path. Packages are written as folders here, such as {@code java/util}.
 * Thread-safe.
 */
interface Root {
  /** The query for which files are read. */
  record Asker(Snapshot snapshot, Budget budget) {}

  /** The packages that hold something. */
  Set<String> packages();

  Collection<String> typeNames(String folder);

  boolean hasType(String folder, String name);

  /**
   * What sort a type that it has is, or null unless that is public. Sources are not read to tell.
   */
  default @Nullable Kind publicKind(String folder, String name) {
    return Kind.CLASS;
  }

  /** The file of a type that it {@linkplain #hasType has}; null if that cannot be read. */
  @Nullable SourceFile type(String folder, String name, Asker asker);

  /** The Kotlin sources of a package; with a name, only those that may declare it. */
  List<SourceFile> kotlinFiles(String folder, @Nullable String name, Asker asker);

  /** The names for which {@link #kotlinFiles} has files. */
  Collection<String> kotlinNames(String folder);

  /**
   * Forgets what was read of files that have changed since. Then {@link #packages} is a new set.
   */
  default void refresh() {}
}

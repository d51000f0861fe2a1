package dev.coppice.server.imports;

import dev.coppice.server.bind.Site;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.Import;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How one language spells imports, for one binder. Completion, quick fixes and moves decide what is
 * to be imported, and leave the text to these.
 */
public interface ImportRules {
  /** For a language whose imports Coppice does not write. */
  ImportRules NONE = new ImportRules() {};

  /**
   * How a site can import a top-level declaration of the workspace; null if it cannot, or need not.
   */
  default @Nullable Importable importable(Site site, Decl decl) {
    return null;
  }

  /** The workspace's modules that a file can import as a whole, of those with a wanted name. */
  default List<Importable> modules(SourceFile from, Predicate<String> wanted) {
    return List.of();
  }

  /** Equal for all files that have the same {@link #libraryNames}; null where there are none. */
  default @Nullable Object libraryKey(SourceFile from) {
    return null;
  }

  /** What a file can import from its libraries. It may take seconds, so the caller keeps it. */
  default List<Importable> libraryNames(SourceFile from) {
    return List.of();
  }

  /**
   * Checks what is too costly to check of all {@link #modules} and {@link #libraryNames}. Null
   * rules the name out.
   */
  default @Nullable Importable confirmed(Site site, Importable listed) {
    return listed;
  }

  /** Adds an import for a name that stands at an offset. False if the file has no place for it. */
  default boolean add(Rewrite file, int offset, Importable wanted) {
    return false;
  }

  /** What an import could say to lead to a file, in the style of what it says now; best first. */
  default List<String> spellings(Rewrite file, Import broken, Path target) {
    return List.of();
  }

  /** Whether a file that stays may need an edit. It should rule most files out cheaply. */
  default boolean mayFollow(Move move, SourceFile file) {
    return false;
  }

  /** Edits a file so that after a move each of its names means what it does now. */
  default void follow(Move move, Rewrite file) {}
}

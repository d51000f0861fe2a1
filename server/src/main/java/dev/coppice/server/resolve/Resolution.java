package dev.coppice.server.resolve;

import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Import;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where one import leads. */
public sealed interface Resolution {
  /** For an import that names nothing to depend on, such as a mention of a type parameter. */
  Resolution NOTHING = new Files(new int[0], EdgeKind.IMPORT);

  /** To indexed files, by their ids: one, or as in Go all of a package. */
  record Files(int[] ids, EdgeKind kind) implements Resolution {}

  /** To a package outside the workspace, the standard library's too. */
  record External(String name) implements Resolution {}

  /** To something on disk that is not indexed: an asset, or an ignored or left-out file. */
  record Unindexed(Path path) implements Resolution {}

  /**
   * Nowhere.
   *
   * @param broken whether the language's rules leave no other place to look. It is a mistake unless
   *     the import is guarded, or something else explains that the file is absent
   * @param sought where the file would lie, with or without its ending; none if it may be anywhere
   */
  record Unresolved(String reason, boolean broken, List<Path> sought) implements Resolution {
    /** For an import that may well work. */
    public Unresolved(String reason) {
      this(reason, false, List.of());
    }
  }

  static Unresolved broken(String reason, List<Path> sought) {
    return new Unresolved(reason, true, sought);
  }

  /** For a path with nothing at its end, or with null one that no file can have. */
  static Unresolved noFile(@Nullable Path sought) {
    return broken("no such file", sought == null ? List.of() : List.of(sought));
  }

  static Resolution of(SourceFile file, Import wanted) {
    return new Files(new int[] {file.id()}, wanted.kind());
  }

  static Resolution of(List<SourceFile> files, Import wanted) {
    int[] ids = new int[files.size()];
    for (int i = 0; i < ids.length; i++) {
      ids[i] = files.get(i).id();
    }
    return new Files(ids, wanted.kind());
  }
}

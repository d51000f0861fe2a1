package dev.coppice.server.language.rust;

import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.RustFacts.RustForm;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A module: a file, or a {@code mod} block in one. Unchanged once its tree is built. */
final class Mod {
  /** A module under one of its names, with its declaration if one was found. */
  record Child(Mod module, @Nullable Import declaration, boolean inactive) {}

  /**
   * The file as the layout first saw it: only its id, path and signature hold in later snapshots.
   */
  final SourceFile file;

  /** The inline modules down to this one, as in {@link Import#within}. */
  final String within;

  /** Where the files of its own modules are. */
  final Path folder;

  /** For a file that several modules declare, the first of them. */
  final @Nullable Mod parent;

  final Mod root;

  /** Whether its macros stay in scope after it. */
  final boolean macroUse;

  final Map<String, Child> children = new HashMap<>();

  /** The files whose items {@code include!} brings into it, directly or not. */
  final List<SourceFile> included = new ArrayList<>();

  /** Whether it is no module, but a file that its parent includes. */
  boolean isIncluded;

  Mod(SourceFile file, String within, Path folder, @Nullable Mod parent, boolean macroUse) {
    this.file = file;
    this.within = within;
    this.folder = folder;
    this.parent = parent;
    this.root = parent == null ? this : parent.root;
    this.macroUse = macroUse;
  }

  /** The module that its items belong to. */
  Mod host() {
    return isIncluded && parent != null ? parent : this;
  }

  boolean isInside(Mod ancestor) {
    Mod at = this;
    while (at != null && at != ancestor) {
      at = at.parent;
    }
    return at != null;
  }

  /** Whether what this module declares or imports can be named from another. */
  boolean shows(@Nullable Import declaration, Mod asker) {
    return declaration == null
        || declaration.is(RustForm.PUBLIC)
        || (declaration.is(RustForm.RESTRICTED) && asker.root == root)
        || asker.isInside(this);
  }

  /** The widest module in which this one's macros are in scope. */
  Mod macroScope() {
    Mod at = this;
    while (at.parent != null && at.macroUse) {
      at = at.parent;
    }
    return at;
  }
}

package dev.coppice.server.query.rules;

import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The files of one layout that some patterns select, each with its module: the folder or file that
 * matched. A file is matched when first asked about. Thread-safe, as a race only matches it twice.
 */
final class Selection {
  private static final String OUTSIDE = "";

  private final Path base;
  private final List<Glob> globs;
  private final @Nullable String[] modules;

  Selection(Snapshot layout, Path base, List<Glob> globs) {
    this.base = base;
    this.globs = globs;
    this.modules = new String[layout.idLimit()];
  }

  /** A file's path below a folder, with forward slashes; null for a file elsewhere. */
  static @Nullable String below(Path base, SourceFile file) {
    if (!file.path().startsWith(base)) {
      return null;
    }
    String rest = file.path().toString().substring(base.toString().length());
    return rest.substring(rest.charAt(0) == File.separatorChar ? 1 : 0)
        .replace(File.separatorChar, '/');
  }

  boolean has(SourceFile file) {
    return module(file) != null;
  }

  /** Whether any pattern matches a file, if only to exclude it. */
  boolean mentions(SourceFile file) {
    String path = below(base, file);
    return path != null && globs.stream().anyMatch(glob -> glob.match(path) != null);
  }

  @Nullable String module(SourceFile file) {
    String module = modules[file.id()];
    if (module == null) {
      String path = below(base, file);
      String matched = path == null ? null : Glob.match(globs, path);
      module = matched == null ? OUTSIDE : matched.intern();
      modules[file.id()] = module;
    }
    return module.isEmpty() ? null : module;
  }

  @Override
  public String toString() {
    List<String> included = new ArrayList<>();
    for (Glob glob : globs) {
      if (!glob.excludes()) {
        included.add(glob.written());
      }
    }
    return String.join(", ", included);
  }
}

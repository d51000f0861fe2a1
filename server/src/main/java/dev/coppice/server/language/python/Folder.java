package dev.coppice.server.language.python;

import dev.coppice.server.index.SourceFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A folder with Python files somewhere below it. Filled once, and then only read. */
final class Folder {
  final Path path;
  final String name;
  final @Nullable Folder parent;
  final Map<String, Folder> folders = new HashMap<>();

  /** By file name. */
  final Map<String, SourceFile> files = new HashMap<>();

  Folder(Path path, @Nullable Folder parent) {
    this.path = path;
    this.name = String.valueOf(path.getFileName());
    this.parent = parent;
  }

  /** Whether it is a regular package. */
  boolean isPackage() {
    return file("__init__", false) != null;
  }

  /** The file of the module or regular package with a name; a package wins, as in Python. */
  @Nullable SourceFile module(String moduleName, boolean preferStub) {
    Folder folder = folders.get(moduleName);
    SourceFile init = folder == null ? null : folder.file("__init__", preferStub);
    return init != null ? init : file(moduleName, preferStub);
  }

  @Nullable SourceFile file(String stem, boolean preferStub) {
    SourceFile preferred = files.get(stem + (preferStub ? ".pyi" : ".py"));
    return preferred != null ? preferred : files.get(stem + (preferStub ? ".py" : ".pyi"));
  }
}

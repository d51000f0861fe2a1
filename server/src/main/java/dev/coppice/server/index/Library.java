package dev.coppice.server.index;

import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A body of code that the workspace uses but does not own: a package, or a toolchain's standard
 * library. Its files are read-only, and search, references and the graph pass them over.
 *
 * @param name what users know it by
 * @param root the folder that holds it; nothing outside is read as part of it
 * @param language only files with an ending of its kin are read
 * @param endless whether files without an ending count too, as a C++ toolchain's headers do
 */
public record Library(String name, Path root, Language language, boolean endless) {
  public Library(String name, Path root, Language language) {
    this(name, root, language, false);
  }

  // Written out, as the generated ones take 20 ms to link and the first answer would wait for that.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Library that
        && name.equals(that.name)
        && root.equals(that.root)
        && language == that.language
        && endless == that.endless;
  }

  @Override
  public int hashCode() {
    return root.hashCode();
  }

  /** The language in which a file of this library is read; null if it is not to be read. */
  @Nullable Language languageOf(Path file) {
    String fileName = String.valueOf(file.getFileName());
    Language own = Language.ofFileName(fileName);
    if (own != null) {
      return own.isKin(language) ? own : null;
    }
    return endless && !fileName.contains(".") ? language : null;
  }
}

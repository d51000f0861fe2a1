package dev.coppice.server.imports;

import com.google.common.collect.Ordering;
import dev.coppice.server.index.FileGroups;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/** The files near one, which show a project's habits where that file does not. */
public final class Neighbours {
  private static final int FEW = 12;

  private Neighbours() {}

  /** Some others of its language's family from its own folder, and then from the folders around. */
  public static List<SourceFile> of(Snapshot snapshot, SourceFile file) {
    Path own = file.folder();
    Path above = Objects.requireNonNullElse(own.getParent(), own);
    List<SourceFile> found = new ArrayList<>(first(snapshot, file, own::equals, FEW));
    if (found.size() < FEW) {
      Predicate<Path> around = folder -> folder.startsWith(above) && !folder.equals(own);
      found.addAll(first(snapshot, file, around, FEW - found.size()));
    }
    return found;
  }

  private static List<SourceFile> first(
      Snapshot snapshot, SourceFile file, Predicate<Path> folders, int count) {
    List<SourceFile> found = FileGroups.inFolders(snapshot, folders);
    found.removeIf(
        each -> each.language().family() != file.language().family() || each.id() == file.id());
    return Ordering.from(Snapshot.BY_PATH).leastOf(found, count);
  }
}

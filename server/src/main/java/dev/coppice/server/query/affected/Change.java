package dev.coppice.server.query.affected;

import com.google.common.base.Suppliers;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.project.Inventory;
import dev.coppice.server.query.lookup.LookupFailure;
import dev.coppice.server.workspace.Folders;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A file that was added, edited or deleted. A renamed file is two of them.
 *
 * @param before its earlier text, where that is known and it is a source file
 */
public record Change(Path path, @Nullable String before) {
  /**
   * Takes the paths of files or folders from {@code base} or from the root. One that does not exist
   * counts as deleted. It may have been a folder, so it is completed only to a file whose path ends
   * so but for the ending, and only if no import passes through such a folder.
   *
   * @throws LookupFailure for a path outside the workspace
   */
  public static List<Change> named(Snapshot snapshot, Path base, List<String> names) {
    Supplier<Inventory> files = Suppliers.memoize(() -> new Inventory(snapshot));
    List<Change> changes = new ArrayList<>();
    for (String name : names) {
      for (Path path : places(snapshot, base, name)) {
        if (Files.isDirectory(path)) {
          files.get().below(path).forEach(file -> changes.add(new Change(file, null)));
        } else {
          changes.add(new Change(path, null));
          if (Files.notExists(path) && !Inventory.nameOf(path).contains(".")) {
            completions(snapshot, name).forEach(file -> changes.add(new Change(file.path(), null)));
          }
        }
      }
    }
    return changes;
  }

  private static List<SourceFile> completions(Snapshot snapshot, String name) {
    String folder = Inventory.nameOf(Path.of(name)) + "/";
    List<SourceFile> found = new ArrayList<>(snapshot.files());
    found.removeIf(file -> !file.folder().resolve(file.stem()).endsWith(name));
    boolean wasFolder =
        !found.isEmpty()
            && snapshot.files().stream()
                .flatMap(file -> file.summary().imports().get().stream())
                .anyMatch(each -> each.specifier().contains(folder));
    return wasFolder ? List.of() : found;
  }

  /** The one path that exists, or else all that the name may have meant. */
  private static Set<Path> places(Snapshot snapshot, Path base, String name) {
    Folders folders = new Folders(snapshot.roots());
    List<Path> starts = new ArrayList<>(snapshot.roots());
    starts.add(0, base);
    Set<Path> places = new LinkedHashSet<>();
    for (Path start : starts) {
      Path path;
      try {
        path = folders.canonical(start.resolve(name));
      } catch (InvalidPathException e) {
        throw new LookupFailure("no file can have the name " + name);
      }
      if (snapshot.rootOf(path) != null) {
        if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
          return Set.of(path);
        }
        places.add(path);
      }
    }
    if (places.isEmpty()) {
      throw new LookupFailure(name + " is outside the workspace");
    }
    return places;
  }
}

package dev.coppice.server.index;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Finds the files of a package or a folder by small tables of each segment, built on first use. */
public final class FileGroups {
  private record ByPackage(Map<String, List<SourceFile>> files) {}

  private record ByFolder(Map<Path, List<SourceFile>> files) {}

  private FileGroups() {}

  /** In no particular order. */
  public static List<SourceFile> inPackage(Snapshot snapshot, String name) {
    List<SourceFile> found = new ArrayList<>();
    for (Segment segment : snapshot.segments()) {
      ByPackage table =
          segment
              .memo()
              .get(
                  ByPackage.class,
                  () -> new ByPackage(group(segment, file -> file.summary().packageName())));
      found.addAll(table.files.getOrDefault(name, List.of()));
    }
    return found;
  }

  /** Those right in the folders that pass a test, in no particular order. */
  public static List<SourceFile> inFolders(Snapshot snapshot, Predicate<Path> wanted) {
    List<SourceFile> found = new ArrayList<>();
    for (Segment segment : snapshot.segments()) {
      ByFolder table =
          segment
              .memo()
              .get(ByFolder.class, () -> new ByFolder(group(segment, SourceFile::folder)));
      table.files.forEach((folder, files) -> found.addAll(wanted.test(folder) ? files : List.of()));
    }
    return found;
  }

  private static <K> Map<K, List<SourceFile>> group(Segment segment, Function<SourceFile, K> key) {
    return segment.files().stream().collect(Collectors.groupingBy(key));
  }
}

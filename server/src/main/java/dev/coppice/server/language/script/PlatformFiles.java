package dev.coppice.server.language.script;

import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.worker.facts.Import;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** React Native's files for each platform, and its images for each screen's scale. */
record PlatformFiles(Snapshot layout, ModuleFiles files) {
  private static final List<String> PLATFORMS = List.of(".native", ".ios", ".android", ".web");
  private static final Pattern VARIANT =
      Pattern.compile("(@[\\d.]+x)?(\\.(native|ios|android|web))?");

  static boolean applyIn(Path folder, Packages packages) {
    return packages.dependsOn(folder, "react-native") || packages.dependsOn(folder, "expo");
  }

  /** What a path means on any platform, the plain file first. Null if it means no such thing. */
  @Nullable Resolution resolve(Path path, Import wanted) {
    for (Path stem : List.of(path, path.resolve("index"))) {
      Set<SourceFile> found = new LinkedHashSet<>();
      SourceFile plain = files.file(stem);
      if (plain != null) {
        found.add(plain);
      }
      PLATFORMS.stream()
          .map(each -> files.file(Path.of(stem + each)))
          .filter(Objects::nonNull)
          .forEach(found::add);
      if (!found.isEmpty()) {
        return Resolution.of(List.copyOf(found), wanted);
      } else if (files.folder(path) != null && layout.disk().isFile(path.resolve("package.json"))) {
        return null;
      }
    }
    String name = String.valueOf(path.getFileName());
    int dot = name.lastIndexOf('.');
    Path folder = path.getParent();
    if (dot > 0 && folder != null && !layout.disk().exists(path)) {
      for (Path each : layout.disk().list(folder, name.substring(0, dot))) {
        String rest = String.valueOf(each.getFileName()).substring(dot);
        String ending = name.substring(dot);
        if (rest.endsWith(ending)
            && VARIANT.matcher(rest.substring(0, rest.length() - ending.length())).matches()) {
          return new Resolution.Unindexed(each);
        }
      }
    }
    return null;
  }
}

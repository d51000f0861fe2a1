package dev.coppice.server.language.script;

import com.google.common.collect.Iterables;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the file that a path means: with an ending left out or as emitted, or as a folder. */
final class ModuleFiles {
  private static final List<String> USUAL = List.of(".ts", ".tsx", ".d.ts", ".js", ".jsx");

  /** Endings that only bundlers and Node.js add. */
  private static final List<String> UNUSUAL =
      List.of(
          ".mts",
          ".mjs",
          ".cts",
          ".cjs",
          ".vue",
          ".svelte",
          ".json",
          ".node",
          ".coffee",
          ".native.tsx",
          ".native.ts",
          ".native.js",
          ".ios.tsx",
          ".ios.ts",
          ".ios.js");

  private static final Map<String, List<String>> SOURCES_OF_EMITTED =
      Map.of(
          ".js", USUAL,
          ".jsx", List.of(".tsx", ".ts", ".d.ts", ".jsx", ".js"),
          ".mjs", List.of(".mts", ".d.mts", ".mjs"),
          ".cjs", List.of(".cts", ".d.cts", ".cjs"));

  private static final List<String> SOURCE_FOLDERS = List.of("src", "source", "lib", ".");

  private final Snapshot layout;
  private final Packages packages;
  private final TsConfigs configs;

  ModuleFiles(Snapshot layout, Packages packages, TsConfigs configs) {
    this.layout = layout;
    this.packages = packages;
    this.configs = configs;
  }

  /** The path with its links followed; null where nothing is there. */
  static @Nullable Path real(Path path) {
    try {
      return Files.exists(path) ? path.toRealPath() : null;
    } catch (IOException e) {
      return null;
    }
  }

  /** The indexed file that a path means, without touching the disk. */
  @Nullable SourceFile indexed(Path path, boolean folderOnly, TsConfig config) {
    SourceFile found = folderOnly ? null : file(path, config);
    found = found == null ? folder(path, config) : found;
    return found == null && !folderOnly ? first(path.toString(), UNUSUAL, config) : found;
  }

  /**
   * What is on disk where a path may mean a file: an asset, an ignored file, or a link's target.
   */
  @Nullable Path onDisk(Path path) {
    String text = path.toString();
    List<String> places = new ArrayList<>();
    String ending = endingOf(text);
    for (String source : SOURCES_OF_EMITTED.getOrDefault(ending, List.of(ending))) {
      places.add(stem(text, ending) + source);
    }
    for (String added : Iterables.concat(USUAL, UNUSUAL)) {
      places.add(text + added);
    }
    for (String place : places) {
      if (Files.isRegularFile(Path.of(place))) {
        return real(Path.of(place));
      }
    }
    if (!Files.isDirectory(path)) {
      return null;
    }
    for (String added : Iterables.concat(USUAL, UNUSUAL)) {
      if (Files.exists(path.resolve("index" + added))) {
        return real(path.resolve("index" + added));
      }
    }
    return real(path);
  }

  /** The file that one of a package's entries names or, if that is build output, its source. */
  @Nullable SourceFile entry(PackageJson owner, String target, TsConfig config) {
    Path path = Specifiers.resolve(owner.folder(), target);
    SourceFile found = fileOrIndex(path, config);
    if (found != null || !path.startsWith(owner.folder()) || !isCode(target)) {
      return found;
    }
    for (Path source : possibleSources(owner, path)) {
      found = found == null ? fileOrIndex(source, config) : found;
    }
    return found;
  }

  /** A package's main file by its entries, else by custom. */
  @Nullable SourceFile main(PackageJson owner, TsConfig config) {
    SourceFile found = null;
    for (String target : owner.entries()) {
      found =
          found == null ? fileOrIndex(Specifiers.resolve(owner.folder(), target), config) : found;
    }
    for (String target : owner.entries()) {
      found = found == null ? entry(owner, target, config) : found;
    }
    found = found == null ? index(owner.folder(), config) : found;
    for (String folder : SOURCE_FOLDERS) {
      found = found == null ? index(Specifiers.resolve(owner.folder(), folder), config) : found;
    }
    return found;
  }

  private List<Path> possibleSources(PackageJson owner, Path output) {
    String text = output.toString();
    String name = String.valueOf(output.getFileName());
    // Of index.d.ts or index.esm.js, try index.esm and then index.
    List<Path> stems = new ArrayList<>();
    for (int dot = name.lastIndexOf('.'); dot > 0; dot = name.lastIndexOf('.', dot - 1)) {
      stems.add(Path.of(text.substring(0, text.length() - name.length() + dot)));
    }
    stems = stems.isEmpty() ? List.of(output) : stems;
    List<Path> sources = new ArrayList<>();
    List<Path> roots = new ArrayList<>();
    for (TsConfig config : configs.in(owner.folder())) {
      roots.addAll(config.paths("rootDir"));
      for (Path out : Iterables.concat(config.paths("outDir"), config.paths("declarationDir"))) {
        for (Path root : stems.get(0).startsWith(out) ? config.paths("rootDir") : List.<Path>of()) {
          stems.forEach(stem -> sources.add(root.resolve(out.relativize(stem))));
        }
      }
    }
    SOURCE_FOLDERS.forEach(folder -> roots.add(Specifiers.resolve(owner.folder(), folder)));
    int depth = owner.folder().getNameCount();
    int count = output.getNameCount();
    for (int dropped : new int[] {1, 0, 2, 3}) {
      for (Path root : depth + dropped < count ? roots : List.<Path>of()) {
        stems.forEach(stem -> sources.add(root.resolve(stem.subpath(depth + dropped, count))));
      }
    }
    return sources;
  }

  private @Nullable SourceFile fileOrIndex(Path path, TsConfig config) {
    SourceFile found = file(path, config);
    found = found == null ? index(path, config) : found;
    return found == null ? first(path.toString(), UNUSUAL, config) : found;
  }

  private @Nullable SourceFile file(Path path, TsConfig config) {
    String text = path.toString();
    String ending = endingOf(text);
    List<String> sources = SOURCES_OF_EMITTED.get(ending);
    SourceFile found =
        sources == null ? layout.file(path) : first(stem(text, ending), sources, config);
    return found == null ? first(text, USUAL, config) : found;
  }

  private @Nullable SourceFile folder(Path path, TsConfig config) {
    PackageJson owner = packages.in(path);
    return owner == null ? index(path, config) : main(owner, config);
  }

  private @Nullable SourceFile index(Path folder, TsConfig config) {
    String stem = folder.resolve("index").toString();
    SourceFile found = first(stem, USUAL, config);
    return found == null ? first(stem, UNUSUAL, config) : found;
  }

  private @Nullable SourceFile first(String stem, List<String> endings, TsConfig config) {
    List<String> suffixes = config.strings("moduleSuffixes");
    for (String ending : endings) {
      for (String suffix : suffixes.isEmpty() ? List.of("") : suffixes) {
        SourceFile found =
            layout.file(
                suffix.isEmpty()
                    ? Path.of(stem + ending)
                    : Specifiers.resolve(Path.of(""), stem + suffix + ending));
        if (found != null) {
          return found;
        }
      }
    }
    return null;
  }

  /** Whether a compiler could have made a file: not a stylesheet, an image or data. */
  private static boolean isCode(String target) {
    String ending = endingOf(target);
    return ending.isEmpty()
        || ending.endsWith("js")
        || ending.endsWith("ts")
        || ending.equals(".jsx");
  }

  private static String endingOf(String path) {
    int dot = path.lastIndexOf('.');
    return dot <= Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1
        ? ""
        : path.substring(dot);
  }

  private static String stem(String path, String ending) {
    return path.substring(0, path.length() - ending.length());
  }
}

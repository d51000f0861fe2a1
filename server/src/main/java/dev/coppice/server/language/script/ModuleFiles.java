package dev.coppice.server.language.script;

import com.google.common.collect.Iterables;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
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

  /** The endings of what a compiler makes, unlike stylesheets, images and data. */
  private static final Set<String> COMPILED =
      Set.of("", ".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts");

  private static final List<String> SOURCE_FOLDERS = List.of("src", "source", "lib", ".");

  /** Who follows an import. A runtime does not see declaration files. */
  enum Reader {
    COMPILER,
    RUNTIME
  }

  private final Reader reader;
  private final Snapshot layout;
  private final Packages packages;
  private final TsConfigs configs;

  /** The config that governs the importing file. */
  final TsConfig config;

  ModuleFiles(Snapshot layout, Packages packages, TsConfigs configs, TsConfig config) {
    this(layout, packages, configs, config, Reader.COMPILER);
  }

  ModuleFiles(
      Snapshot layout, Packages packages, TsConfigs configs, TsConfig config, Reader reader) {
    this.reader = reader;
    this.config = config;
    this.layout = layout;
    this.packages = packages;
    this.configs = configs;
  }

  static boolean isDeclaration(String path) {
    return path.endsWith(".d.ts") || path.endsWith(".d.mts") || path.endsWith(".d.cts");
  }

  private boolean sees(String path) {
    return reader == Reader.COMPILER || !isDeclaration(path);
  }

  /** The indexed file that a path means, without touching the disk. */
  @Nullable SourceFile indexed(Path path) {
    SourceFile found = file(path);
    found = found == null ? folder(path) : found;
    return found == null ? withEnding(path.toString(), UNUSUAL) : found;
  }

  /** The file that the first of some candidates leads to. */
  static <T, F> @Nullable F first(List<T> candidates, Function<T, @Nullable F> find) {
    F found = null;
    for (int i = 0; found == null && i < candidates.size(); i++) {
      found = find.apply(candidates.get(i));
    }
    return found;
  }

  /**
   * What is on disk where a path may mean a file: an asset, an ignored file, or a link's target.
   */
  @Nullable Path onDisk(Path path) {
    String text = path.toString();
    List<String> places = sourcesOf(text);
    for (String added : Iterables.concat(USUAL, UNUSUAL)) {
      places.add(text + added);
    }
    if (layout.disk().isFolder(path)) {
      Iterables.concat(USUAL, UNUSUAL).forEach(added -> places.add(path.resolve("index") + added));
    }
    if (!sees(text)) {
      return null;
    }
    places.removeIf(place -> !sees(place));
    return layout
        .disk()
        .real(places.stream().map(Path::of).filter(layout.disk()::isFile).findFirst().orElse(path));
  }

  /** The file that one of a package's entries names or, if that is build output, its source. */
  @Nullable SourceFile entry(PackageJson owner, String target) {
    if (!sees(target)) {
      return null;
    }
    Path path = owner.resolve(target);
    SourceFile found = fileOrIndex(path);
    return found == null && path.startsWith(owner.folder()) && COMPILED.contains(endingOf(target))
        ? first(possibleSources(owner, path), this::fileOrIndex)
        : found;
  }

  /** A package's main file by its entries, else by custom. */
  @Nullable SourceFile main(PackageJson owner) {
    SourceFile found = first(owner.entries(), target -> fileOrIndex(owner.resolve(target)));
    found = found == null ? first(owner.entries(), target -> entry(owner, target)) : found;
    found = found == null ? index(owner.folder()) : found;
    return found == null ? first(SOURCE_FOLDERS, folder -> index(owner.resolve(folder))) : found;
  }

  /** The files from which one with this path may be emitted, and itself. */
  static List<String> sourcesOf(String path) {
    List<String> sources = new ArrayList<>();
    String ending = endingOf(path);
    for (String source : SOURCES_OF_EMITTED.getOrDefault(ending, List.of(ending))) {
      sources.add(stem(path, ending) + source);
    }
    return sources;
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
    for (TsConfig own : configs.in(owner.folder())) {
      roots.addAll(own.paths("rootDir"));
      for (Path out : Iterables.concat(own.paths("outDir"), own.paths("declarationDir"))) {
        for (Path root : stems.get(0).startsWith(out) ? own.paths("rootDir") : List.<Path>of()) {
          stems.forEach(stem -> sources.add(root.resolve(out.relativize(stem))));
        }
      }
    }
    SOURCE_FOLDERS.forEach(folder -> roots.add(owner.resolve(folder)));
    int depth = owner.folder().getNameCount();
    int count = output.getNameCount();
    // Output lies in folders such as dist/esm, of which the sources have none. One is the usual
    // case.
    for (int i = 0; i <= count - depth; i++) {
      int dropped = i < 2 ? 1 - i : i;
      for (Path root : depth + dropped < count ? roots : List.<Path>of()) {
        stems.forEach(stem -> sources.add(root.resolve(stem.subpath(depth + dropped, count))));
      }
    }
    return sources;
  }

  private @Nullable SourceFile fileOrIndex(Path path) {
    SourceFile found = file(path);
    found = found == null ? index(path) : found;
    return found == null ? withEnding(path.toString(), UNUSUAL) : found;
  }

  @Nullable SourceFile file(Path path) {
    String text = path.toString();
    String ending = endingOf(text);
    List<String> sources = SOURCES_OF_EMITTED.get(ending);
    SourceFile found =
        sources == null ? seen(layout.file(path)) : withEnding(stem(text, ending), sources);
    return found == null ? withEnding(text, USUAL) : found;
  }

  @Nullable SourceFile folder(Path path) {
    PackageJson owner = packages.in(path);
    return owner == null ? index(path) : main(owner);
  }

  private @Nullable SourceFile index(Path folder) {
    String stem = folder.resolve("index").toString();
    SourceFile found = withEnding(stem, USUAL);
    return found == null ? withEnding(stem, UNUSUAL) : found;
  }

  private @Nullable SourceFile withEnding(String stem, List<String> endings) {
    List<String> suffixes = config.strings("moduleSuffixes");
    for (String ending : endings) {
      for (String suffix : suffixes.isEmpty() ? List.of("") : suffixes) {
        SourceFile found =
            layout.file(
                suffix.isEmpty()
                    ? Path.of(stem + ending)
                    : Specifiers.resolve(Path.of(""), stem + suffix + ending));
        if (seen(found) != null) {
          return found;
        }
      }
    }
    return null;
  }

  private @Nullable SourceFile seen(@Nullable SourceFile file) {
    return file != null && sees(file.path().toString()) ? file : null;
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

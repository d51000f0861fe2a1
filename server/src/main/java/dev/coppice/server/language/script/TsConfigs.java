package dev.coppice.server.language.script;

import com.google.common.collect.Lists;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.JsonFile;
import dev.coppice.server.resolve.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A layout's tsconfig and jsconfig files, and which one governs a file. Safe for all threads. */
final class TsConfigs {

  private final Snapshot layout;
  private final Packages packages;

  /** By folder; the ones with the usual names come first. */
  private final Map<Path, List<Path>> byFolder = new HashMap<>();

  private final Map<Path, Optional<JsonFile>> parsed = new ConcurrentHashMap<>();
  private final Map<Path, TsConfig> loaded = new ConcurrentHashMap<>();
  private final Map<Path, List<TsConfig>> candidates = new ConcurrentHashMap<>();
  private final Map<Path, TsConfig> governing = new ConcurrentHashMap<>();
  private final Map<Path, Problem> problems = new ConcurrentHashMap<>();

  static TsConfigs shared(Snapshot layout) {
    return layout
        .layoutMemo()
        .get(TsConfigs.class, () -> new TsConfigs(layout, Packages.of(layout)));
  }

  private TsConfigs(Snapshot layout, Packages packages) {
    this.layout = layout;
    this.packages = packages;
    List<Path> paths = new ArrayList<>(layout.projectFiles());
    paths.addAll(Packages.aboveRoots(layout, "tsconfig.json", "jsconfig.json"));
    for (Path path : paths) {
      String name = String.valueOf(path.getFileName());
      if (name.startsWith("tsconfig") || name.startsWith("jsconfig")) {
        List<Path> here = byFolder.computeIfAbsent(path.getParent(), unused -> new ArrayList<>());
        here.add(
            name.equals("tsconfig.json") || name.equals("jsconfig.json") ? 0 : here.size(), path);
      }
    }
  }

  /**
   * The nearest config that includes a file, or that a nearer one refers to and that does. A file
   * that none includes, such as a test, gets the nearest that has aliases.
   */
  TsConfig of(SourceFile file) {
    List<TsConfig> near = candidates.computeIfAbsent(file.folder(), this::above);
    if (near.size() < 2) {
      return near.isEmpty() ? TsConfig.NONE : near.get(0);
    }
    return governing.computeIfAbsent(file.path(), path -> choose(near, path));
  }

  /** The config of a folder, or the nearest above it. */
  TsConfig nearest(Path folder) {
    List<TsConfig> near = candidates.computeIfAbsent(folder, this::above);
    return near.isEmpty() ? TsConfig.NONE : near.get(0);
  }

  /** The configs that stand in a folder. */
  List<TsConfig> in(Path folder) {
    return byFolder.getOrDefault(folder, List.of()).stream().map(this::load).toList();
  }

  List<Problem> problems() {
    byFolder.keySet().forEach(this::in);
    return List.copyOf(problems.values());
  }

  private static TsConfig choose(List<TsConfig> near, Path file) {
    for (TsConfig config : near) {
      if (config.includes(file)) {
        return config;
      }
    }
    return near.stream().filter(TsConfig::hasAliases).findFirst().orElse(near.get(0));
  }

  private List<TsConfig> above(Path folder) {
    Set<Path> paths = new LinkedHashSet<>();
    for (Path at = folder; at != null; at = at.getParent()) {
      for (Path path : byFolder.getOrDefault(at, List.of())) {
        addWithReferences(path, paths);
      }
    }
    return paths.stream().map(this::load).toList();
  }

  private void addWithReferences(Path first, Set<Path> paths) {
    List<Path> queue = new ArrayList<>(List.of(first));
    for (int i = 0; i < queue.size(); i++) {
      if (paths.add(queue.get(i))) {
        queue.addAll(load(queue.get(i)).references());
      }
    }
  }

  private TsConfig load(Path path) {
    return loaded.computeIfAbsent(
        path,
        unused -> {
          JsonFile file = read(path);
          Map<Path, JsonFile> chain = new LinkedHashMap<>();
          if (file != null) {
            addWithBases(file, new HashSet<>(), chain);
          }
          return chain.isEmpty() ? TsConfig.NONE : TsConfig.of(List.copyOf(chain.values()));
        });
  }

  /** Lists a file and its bases, each before those that it overrides. */
  private void addWithBases(JsonFile file, Set<Path> open, Map<Path, JsonFile> chain) {
    chain.put(file.path(), file);
    report(file.problem());
    open.add(file.path());
    for (String written : Lists.reverse(JsonFile.strings(file.root().get("extends")))) {
      JsonFile base = base(file.folder(), written);
      if (base == null) {
        // A package may merely not be installed, and a framework's dot folder not yet generated.
        if (Specifiers.isRelative(written)
            && !written.contains("/.")
            && !written.contains("node_modules")) {
          report(file.problemAt(written, "extends " + written + ", which does not exist"));
        }
      } else if (open.contains(base.path())) {
        report(file.problemAt(written, "extends " + written + ", which leads back to this file"));
      } else if (!chain.containsKey(base.path())) {
        addWithBases(base, open, chain);
      }
    }
    open.remove(file.path());
  }

  /** Where the files that a config extends may lie, or did. */
  List<Path> basesOf(Path config) {
    JsonFile file = read(config);
    List<Path> bases = new ArrayList<>();
    for (String written : JsonFile.strings(file == null ? null : file.root().get("extends"))) {
      bases.addAll(placesOf(config.resolveSibling(""), written));
    }
    return bases;
  }

  /** Thousands of configs may extend one file. */
  private @Nullable JsonFile read(Path path) {
    return parsed
        .computeIfAbsent(path, unused -> Optional.ofNullable(JsonFile.read(layout, path)))
        .orElse(null);
  }

  private @Nullable JsonFile base(Path folder, String written) {
    return ModuleFiles.first(placesOf(folder, written), this::read);
  }

  private List<Path> placesOf(Path folder, String written) {
    List<Path> places = new ArrayList<>();
    if (Specifiers.isRelative(written) || written.startsWith("/")) {
      places.add(Specifiers.resolve(folder, written));
    } else {
      String name = Specifiers.packageOf(written);
      PackageJson sibling = packages.named(name, folder);
      if (sibling != null) {
        String subpath = "." + written.substring(name.length());
        for (String target : sibling.exported(subpath, condition -> true)) {
          places.add(sibling.resolve(target));
        }
        places.add(sibling.resolve(subpath));
      }
      for (Path at = folder; at != null && layout.rootOf(at) != null; at = at.getParent()) {
        places.add(Specifiers.resolve(at, "node_modules/" + written));
      }
    }
    List<Path> files = new ArrayList<>();
    for (Path place : places) {
      for (String ending :
          written.endsWith(".json") ? List.of("") : List.of(".json", "/tsconfig.json", "")) {
        files.add(Specifiers.resolve(place, place + ending));
      }
    }
    files.removeIf(file -> !file.toString().contains(".json"));
    return files;
  }

  private void report(@Nullable Problem problem) {
    if (problem != null) {
      problems.putIfAbsent(problem.file(), problem);
    }
  }
}

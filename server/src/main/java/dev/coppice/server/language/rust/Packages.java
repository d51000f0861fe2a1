package dev.coppice.server.language.rust;

import dev.coppice.server.index.Snapshot;
import dev.coppice.server.language.rust.Manifest.Dependency;
import dev.coppice.server.resolve.Nearness;
import dev.coppice.server.resolve.Problem;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The Cargo packages of a layout, and what each calls the others. Safe for all threads. */
final class Packages {
  /** A crate that code can name: the root file of one in the workspace, or else its package. */
  record Crate(String packageName, @Nullable Path root) {}

  private final Map<Path, Manifest> byFolder = new LinkedHashMap<>();
  private final Map<String, Manifest> vendored = new HashMap<>();
  private final Map<Manifest, Map<String, Crate>> visible = new ConcurrentHashMap<>();

  static Packages of(Snapshot layout) {
    return layout.layoutMemo().get(Packages.class, () -> new Packages(layout));
  }

  private Packages(Snapshot layout) {
    for (Path file : layout.projectFiles()) {
      String text = file.endsWith("Cargo.toml") ? layout.consult(file) : null;
      if (text != null) {
        Manifest manifest = new Manifest(file, text);
        byFolder.put(manifest.folder, manifest);
        Path parent = manifest.folder.getParent();
        if (parent != null && parent.endsWith("vendor")) {
          vendored.putIfAbsent(manifest.packageName(), manifest);
        }
      }
    }
  }

  Collection<Manifest> all() {
    return byFolder.values();
  }

  boolean holds(Manifest manifest) {
    return byFolder.get(manifest.folder) == manifest;
  }

  boolean holds(Path folder) {
    return byFolder.containsKey(folder);
  }

  List<Problem> problems() {
    return all().stream().map(manifest -> manifest.problem).filter(Objects::nonNull).toList();
  }

  /** The manifest in a folder, or the nearest above it. */
  @Nullable Manifest around(@Nullable Path folder) {
    return Nearness.above(byFolder, folder);
  }

  Manifest workspaceOf(Manifest member) {
    Manifest at = around(Objects.requireNonNullElse(member.workspaceFolder(), member.folder));
    while (at != null && !at.isWorkspace()) {
      at = around(at.folder.getParent());
    }
    return at == null ? member : at;
  }

  /** The crates that a package's code can name, its own library too. */
  Map<String, Crate> visibleTo(Manifest manifest) {
    return visible.computeIfAbsent(manifest, this::findVisible);
  }

  private Map<String, Crate> findVisible(Manifest manifest) {
    Manifest workspace = workspaceOf(manifest);
    Map<String, Crate> crates = new HashMap<>();
    crates.put(manifest.libraryName(), new Crate(manifest.packageName(), manifest.library()));
    manifest.dependencies.forEach(
        (key, written) -> {
          Dependency dependency =
              written.inherited() ? workspace.shared.getOrDefault(key, written) : written;
          Manifest target = find(dependency, workspace);
          boolean ownName = target != null && !dependency.renamed() && target.problem == null;
          crates.put(
              ownName && target != null ? target.libraryName() : key,
              new Crate(dependency.packageName(), target == null ? null : target.library()));
        });
    return crates;
  }

  private @Nullable Manifest find(Dependency dependency, Manifest workspace) {
    Dependency patch = workspace.patches.get(Manifest.identifier(dependency.packageName()));
    Path folder =
        dependency.folder() == null && patch != null ? patch.folder() : dependency.folder();
    return folder != null ? byFolder.get(folder) : vendored.get(dependency.packageName());
  }
}

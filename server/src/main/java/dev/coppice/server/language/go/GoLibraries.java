package dev.coppice.server.language.go;

import com.google.common.base.Suppliers;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Environment;
import dev.coppice.server.index.FileTable;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.go.GoProjects.Located;
import dev.coppice.worker.facts.GoFacts;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The libraries' packages that one binder has met. Each is read when a name in it is sought. */
final class GoLibraries {
  private final Binder binder;
  private final GoProjects projects;
  private final Supplier<Optional<Library>> standard;
  private final Map<Path, Located> byFolder = new HashMap<>();
  private final Map<List<Object>, Optional<Value.Namespace>> imports = new HashMap<>();
  private final Map<List<Object>, List<FileTable>> tables = new HashMap<>();
  private final Map<Unit, Build> builds = new HashMap<>();
  private final Supplier<Optional<Decl>> builtins = Suppliers.memoize(this::readBuiltins);

  GoLibraries(Binder binder) {
    this.binder = binder;
    GoProjects model = GoProjects.of(binder.snapshot().environment());
    projects = model;
    standard = Suppliers.memoize(() -> Optional.ofNullable(model.standard(binder.snapshot())));
  }

  /** The installed package that a file means by an import path. */
  Optional<Value.Namespace> imported(SourceFile from, String path) {
    return imports.computeIfAbsent(
        List.of(from.folder(), path),
        unused -> {
          Located found =
              projects.locate(binder.snapshot(), from, path, standard.get().orElse(null));
          if (found == null) {
            return Optional.empty();
          }
          byFolder.put(found.folder(), found);
          String name =
              GoProjects.isStandard(found.library()) && !path.contains(".")
                  ? GoFacts.likelyName(path)
                  : projects.nameOf(found, binder.budget());
          return name.isEmpty()
              ? Optional.empty()
              : Optional.of(new Value.Namespace(name, found.folder()));
        });
  }

  /** The files of a library's package that may be built with a unit; none for other folders. */
  List<FileTable> files(@Nullable Path folder, Unit asker) {
    SourceFile file = asker.file();
    Library own = file.isStub() || !file.folder().equals(folder) ? null : file.library();
    Located where = own == null ? byFolder.get(folder) : new Located(own, file.folder());
    if (where == null) {
      return List.of();
    }
    Build build = buildOf(asker);
    return tables.computeIfAbsent(
        List.of(where.folder(), build.system(), build.processor()),
        unused -> List.of(projects.files(where, build, binder.budget())));
  }

  /** The file that documents the predeclared names. */
  Optional<Decl> builtins() {
    return builtins.get();
  }

  Build buildOf(Unit unit) {
    return builds.computeIfAbsent(unit, unused -> Build.of(unit, binder.budget()));
  }

  private Optional<Decl> readBuiltins() {
    Environment environment = binder.snapshot().environment();
    return standard
        .get()
        .map(
            all -> environment.file(all, all.root().resolve("builtin/builtin.go"), binder.budget()))
        .map(file -> binder.unit(file).root());
  }
}

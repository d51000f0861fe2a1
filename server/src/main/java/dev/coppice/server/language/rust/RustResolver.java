package dev.coppice.server.language.rust;

import com.google.common.base.Suppliers;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.Context;
import dev.coppice.server.resolve.Edges;
import dev.coppice.server.resolve.PackedEdges;
import dev.coppice.server.resolve.Problem;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.server.resolve.Resolver;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.RustFacts.RustForm;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A file depends on its {@code mod} files, on those that it includes, and on the deepest module
 * that each {@code use} names.
 */
public final class RustResolver implements Resolver {
  private final Snapshot layout;
  private final Function<Context, Binder> binders;
  private final Supplier<Packages> packages;
  private final Supplier<ModulePaths> paths;

  public RustResolver(Snapshot layout, Function<Context, Binder> binders) {
    this.binders = binders;
    this.layout = layout;
    Supplier<Packages> found = Suppliers.memoize(() -> Packages.of(layout));
    packages = found;
    paths = Suppliers.memoize(() -> new ModulePaths(layout, found.get()));
  }

  ModulePaths paths() {
    return paths.get();
  }

  @Override
  public Resolution resolve(SourceFile from, Import wanted) {
    if (wanted.implicit() || wanted.is(RustForm.INLINE_MODULE)) {
      return Resolution.NOTHING;
    }
    if (wanted.is(RustForm.INCLUDE)) {
      return included(from, wanted);
    }
    Mod module = paths().tree.at(from, wanted.within());
    if (wanted.is(RustForm.FILE_MODULE)) {
      return moduleFile(from, module, wanted);
    }
    ModulePaths.End end = paths().follow(module.host(), wanted);
    if (end.module() != null) {
      return Resolution.of(end.module().file, wanted);
    }
    if (!end.outside().isEmpty()) {
      return new Resolution.External(end.outside());
    }
    // A path from a type in scope, such as an enum, names no module.
    return wanted.specifier().isEmpty() || Character.isUpperCase(wanted.specifier().charAt(0))
        ? Resolution.NOTHING
        : new Resolution.Unresolved("no module or dependency has its first name");
  }

  @Override
  public List<Edges.Link> mentions(SourceFile from, Context context) {
    return new WrittenPaths(binders.apply(context), paths(), from).links();
  }

  @Override
  public List<SourceFile> possibleTargets(SourceFile from, Context context) {
    return new WrittenPaths(binders.apply(context), paths(), from).files();
  }

  @Override
  public List<Edges.Link> broken(SourceFile from, PackedEdges edges, Context context) {
    return context
        .memo()
        .get(MissingItems.class, () -> new MissingItems(paths(), context))
        .in(from);
  }

  @Override
  public List<Problem> problems() {
    return packages.get().problems();
  }

  private Resolution included(SourceFile from, Import include) {
    Path path = ModuleTree.includedPath(from, include);
    SourceFile file = path == null ? null : layout.file(path);
    if (file != null) {
      return Resolution.of(file, include);
    }
    // A build script may write it.
    return path != null && layout.rootOf(path) != null && layout.disk().isFile(path)
        ? new Resolution.Unindexed(path)
        : new Resolution.Unresolved("no such file in the workspace");
  }

  private Resolution moduleFile(SourceFile from, Mod parent, Import declaration) {
    SourceFile file = paths().tree.fileOf(parent, declaration);
    if (file != null) {
      return Resolution.of(file, declaration);
    }
    List<Path> candidates = ModuleTree.candidates(parent, declaration);
    for (Path path : candidates) {
      if (layout.rootOf(path) != null && layout.disk().isFile(path)) {
        return new Resolution.Unindexed(path);
      }
    }
    Path expected = candidates.get(0);
    boolean sure =
        !paths().conditions.inactiveAmong(from, from.summary().imports().get()).test(declaration)
            && layout.rootOf(expected) != null;
    return new Resolution.Unresolved(
        "there is no file " + layout.relative(expected), sure, candidates);
  }
}

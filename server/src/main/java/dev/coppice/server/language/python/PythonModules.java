package dev.coppice.server.language.python;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.PathProbe;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Leads from a module's name to its file: the workspace's, else that of a library, read now. */
final class PythonModules extends RuleSet {
  private final PythonResolver resolver;
  private final Snapshot snapshot;
  private final PythonProjects projects;
  private final Map<Installation.Module, Optional<SourceFile>> files = new HashMap<>();

  PythonModules(Binder binder, PythonResolver resolver) {
    super(binder);
    this.resolver = resolver;
    this.snapshot = binder.snapshot();
    this.projects = PythonProjects.of(snapshot.environment());
  }

  Installation installation(SourceFile file) {
    return projects.of(snapshot, file);
  }

  /** The module that a dotted name, absolute or relative, means in a file. */
  Binding find(SourceFile from, String dotted) {
    boolean relative = dotted.startsWith(".");
    String top = PythonResolver.topOf(dotted);
    PythonResolver.Module own = from.isLibrary() ? null : resolver.find(from, dotted);
    if (own != null && (own.file() != null || relative)) {
      return bound(own, dotted);
    }
    if (relative && !from.isLibrary()) {
      return Binding.UNKNOWN;
    }
    if (!binder.readsLibraries()) {
      return own != null ? bound(own, dotted) : Binding.external(dotted, top);
    }
    // An installed copy of one of the workspace's packages is not the one that runs.
    PythonResolver.Module owner = from.isLibrary() ? null : resolver.find(from, top);
    Installation.Module installed =
        owner != null && owner.file() != null && owner.folder() != null
            ? null
            : locate(from, dotted);
    if (installed == null && own == null && !from.isLibrary()) {
      projects.explain(snapshot, from);
    }
    return installed != null
        ? bound(installed)
        : own != null ? bound(own, dotted) : Binding.external(dotted, top);
  }

  /** A package's module; absent if the file is no package's or that has no such module. */
  Binding below(SourceFile init, Site site) {
    if (!PythonResolver.isInit(init)) {
      return Binding.ABSENT;
    }
    if (!init.isLibrary()) {
      return below(init.folder(), site);
    }
    Installation.Module module = locate(init, "." + site.name());
    return module == null ? Binding.ABSENT : bound(module);
  }

  /** The module in a folder of the workspace. */
  Binding below(Path folder, Site site) {
    PythonResolver.Module module = resolver.submodule(folder, site.name(), site.file());
    return module == null ? Binding.ABSENT : bound(module, "." + site.name());
  }

  /** A module of the standard library, whatever the workspace has under that name. */
  Binding standard(String dotted, Unit asker) {
    Installation.Module module =
        binder.readsLibraries() ? installation(asker.file()).find(dotted) : null;
    return module == null ? Binding.ABSENT : bound(module);
  }

  /** The code that a library's stub describes, if it is written in Python. */
  Binding sourceOf(SourceFile stub) {
    Library library = stub.library();
    Installation.Module module =
        library == null || !PythonResolver.isStub(stub)
            ? null
            : installation(stub).source(Installation.dottedName(library, stub.path()));
    return module == null ? Binding.ABSENT : bound(module);
  }

  /** Reads some of the modules that a library's file imports side by side, ahead of their use. */
  void prefetch(SourceFile from, List<String> specifiers) {
    Library library = from.library();
    List<Path> paths = new ArrayList<>();
    for (String specifier : specifiers) {
      Installation.Module module = locate(from, specifier);
      if (module != null
          && module.file() != null
          && module.library().equals(library)
          && !files.containsKey(module)) {
        paths.add(module.file());
      }
    }
    if (library != null && paths.size() > 1) {
      snapshot.environment().files(library, paths, binder.budget());
    }
  }

  /** A relative import stays in its folder, unless a package of stubs leaves that module out. */
  private Installation.@Nullable Module locate(SourceFile from, String dotted) {
    Installation installation = installation(from);
    Library library = from.library();
    int dots = PythonResolver.leadingDots(dotted);
    if (dots == 0 || library == null) {
      return installation.find(dotted);
    }
    Path folder = PathProbe.join(from.folder(), "../".repeat(dots - 1));
    if (folder == null || !folder.startsWith(library.root()) || folder.equals(library.root())) {
      return null;
    }
    String rest = dotted.substring(dots);
    Installation.Module near = installation.within(library, folder, rest);
    return near != null
        ? near
        : installation.find(
            Installation.dottedName(library, folder) + (rest.isEmpty() ? "" : ".") + rest);
  }

  private Binding bound(Installation.Module module) {
    if (module.file() == null) {
      return Binding.to(new Value.Namespace(module.name()));
    }
    SourceFile file = files.computeIfAbsent(module, this::read).orElse(null);
    return file == null
        ? Binding.external(module.name(), module.library().name())
        : Binding.of(binder.unit(file).root());
  }

  /** An editable install may lead back into the workspace. */
  private Optional<SourceFile> read(Installation.Module module) {
    Path path = Objects.requireNonNull(module.file());
    SourceFile own = snapshot.file(path);
    return Optional.ofNullable(
        own != null ? own : snapshot.environment().file(module.library(), path, binder.budget()));
  }

  private Binding bound(PythonResolver.Module module, String dotted) {
    if (module.file() == null) {
      Path folder = dotted.startsWith(".") && module.folder() != null ? module.folder().path : null;
      return Binding.to(new Value.Namespace(dotted, folder));
    }
    SourceFile current = snapshot.file(module.file().id());
    return current == null ? Binding.UNKNOWN : Binding.of(binder.unit(current).root());
  }
}

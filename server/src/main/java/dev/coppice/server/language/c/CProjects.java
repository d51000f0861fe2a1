package dev.coppice.server.language.c;

import com.google.common.base.Suppliers;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Environment;
import dev.coppice.server.index.Host;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.LibraryStatus;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.language.c.SearchPath.Folder;
import dev.coppice.server.resolve.ProjectModel;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The folders in which C and C++ find library headers: those of a compile command, those of the
 * environment's variables, and the toolchain's own. A compile command is part of the workspace, so
 * a folder that only it names gives no file without a header's ending, unless it is a C++ library.
 */
public final class CProjects implements ProjectModel {
  private record Key(Invocation invocation, boolean cpp) {}

  private final Environment environment;
  private final Map<Key, SearchPath> searchPaths = new ConcurrentHashMap<>();
  private final Map<Path, Optional<HeaderScan>> scans = new ConcurrentHashMap<>();
  private final Supplier<Toolchain> usual;

  /** Those of the latest layout's databases. */
  private volatile List<Invocation> invocations = List.of();

  private CProjects(Environment environment) {
    this.environment = environment;
    this.usual = Suppliers.memoize(() -> new Toolchain(environment, Invocation.USUAL));
  }

  public static CProjects of(Environment environment) {
    return environment.memo().get(CProjects.class, () -> new CProjects(environment));
  }

  @Override
  public @Nullable Library libraryOf(Path file) {
    Path real = environment.disk().real(file);
    // An include folder may well be the workspace's own, whose new files are not indexed yet.
    if (real == null || environment.roots().stream().anyMatch(real::startsWith)) {
      return null;
    }
    return searchPath(invocationFor(real), true).libraryOf(real);
  }

  @Override
  public void survey(Snapshot snapshot, Budget budget) {
    CompileCommands commands = CompileCommands.of(snapshot);
    know(commands.invocations());
    boolean cpp = !snapshot.files(Set.of(Language.CPP)).isEmpty();
    Set<String> found = new LinkedHashSet<>();
    Set<String> missing = new LinkedHashSet<>();
    for (Invocation each : invocations.isEmpty() ? List.of(Invocation.USUAL) : invocations) {
      budget.check();
      List<Folder> folders = searchPath(each, cpp).folders();
      folders.stream()
          .filter(folder -> snapshot.rootOf(folder.path()) == null)
          .forEach(folder -> found.add(folder.path().toString()));
      if (each.standard()
          && folders.stream()
              .noneMatch(folder -> environment.disk().isFile(folder.path().resolve("stdio.h")))) {
        missing.add("the headers of the C library");
      }
      if (cpp && each.standardCpp() && folders.stream().noneMatch(Folder::ofCpp)) {
        missing.add("the headers of the C++ library");
      }
    }
    environment.report(
        new LibraryStatus(
            cpp ? Language.CPP : Language.C,
            environment.roots().get(0),
            found.isEmpty() ? "" : "headers in " + String.join(", ", found),
            List.copyOf(missing),
            "install a compiler with its headers, or name one in compile_commands.json"));
  }

  void know(List<Invocation> ofDatabases) {
    invocations = ofDatabases;
  }

  /** The command by which a library's header finds others: the first that can find it. */
  Invocation invocationFor(Path header) {
    for (Invocation each : invocations) {
      if (searchPath(each, true).folderOf(header) != null) {
        return each;
      }
    }
    return Invocation.USUAL;
  }

  SearchPath searchPath(Invocation invocation, boolean cpp) {
    return searchPaths.computeIfAbsent(
        new Key(invocation, cpp),
        unused -> new SearchPath(environment.disk(), folders(invocation, cpp), this::scan));
  }

  private List<Folder> folders(Invocation invocation, boolean cpp) {
    Host host = environment.host();
    Map<Path, Folder> standard = new LinkedHashMap<>();
    if (invocation.standard()) {
      Toolchain toolchain = new Toolchain(environment, invocation);
      for (Path folder : cpp ? toolchain.cppFolders : List.<Path>of()) {
        boolean trusted = usual.get().cppFolders.contains(folder);
        boolean endless = trusted || Toolchain.isCppLibrary(folder);
        add(standard, folder, "the C++ standard library", endless, trusted, true);
      }
      for (Path folder : toolchain.folders) {
        boolean trusted = usual.get().folders.contains(folder);
        add(standard, folder, "the system's headers", trusted, trusted, false);
      }
      // Microsoft's compiler has no folders but these.
      host.paths("INCLUDE")
          .forEach(folder -> add(standard, folder, "the system's headers", true, true, false));
    }
    Map<Path, Folder> all = new LinkedHashMap<>();
    invocation.folders().forEach(each -> add(all, each, each.toString(), false, false, false));
    for (String variable : List.of("CPATH", cpp ? "CPLUS_INCLUDE_PATH" : "C_INCLUDE_PATH")) {
      host.paths(variable).forEach(each -> add(all, each, each.toString(), false, true, false));
    }
    // As in GCC, a standard folder keeps its place if an option names it too.
    all.keySet().removeAll(standard.keySet());
    all.putAll(standard);
    invocation.lastFolders().forEach(each -> add(all, each, each.toString(), false, false, false));
    return List.copyOf(all.values());
  }

  private void add(
      Map<Path, Folder> to, Path path, String name, boolean endless, boolean trusted, boolean cpp) {
    Path real = environment.disk().isFolder(path) ? environment.disk().real(path) : null;
    if (real != null) {
      to.putIfAbsent(
          real, new Folder(new Library(name, real, Language.CPP, endless), trusted, cpp));
    }
  }

  private @Nullable HeaderScan scan(Path header) {
    return scans
        .computeIfAbsent(
            header,
            unused -> Optional.ofNullable(environment.disk().consult(header)).map(HeaderScan::new))
        .orElse(null);
  }
}

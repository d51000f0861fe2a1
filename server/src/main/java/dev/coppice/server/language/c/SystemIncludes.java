package dev.coppice.server.language.c;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.language.c.HeaderScan.Include;
import dev.coppice.server.language.c.SearchPath.Header;
import dev.coppice.worker.facts.CFacts.IncludeForm;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which library headers a file reaches, under any conditions. Parses only those asked for. */
final class SystemIncludes extends RuleSet {
  private final CResolver resolver;
  private final CProjects projects;
  private final Map<SourceFile, List<Header>> reached = new HashMap<>();
  private final Map<SourceFile, SearchPath> searchPaths = new HashMap<>();
  private final Map<Path, List<SourceFile>> loaded = new HashMap<>();

  SystemIncludes(Binder binder, CResolver resolver) {
    super(binder);
    this.resolver = resolver;
    this.projects = CProjects.of(binder.snapshot().environment());
    projects.know(resolver.commands().invocations());
  }

  /** The headers that a file reaches, in order. A library's header reaches itself. */
  List<Header> reachedBy(SourceFile file) {
    return reached.computeIfAbsent(file, this::findReached);
  }

  /** All standard headers of a library file's toolchain; for the stubs, of the workspace's. */
  List<Header> standardFor(SourceFile file) {
    return searchPathOf(file).standard();
  }

  /** Whether a library's header is compiled as C++. */
  boolean isCpp(SourceFile header) {
    if (header.language() == Language.CPP || resolver.isMostlyCpp()) {
      return true;
    }
    SearchPath.Folder folder =
        projects.searchPath(projects.invocationFor(header.path()), true).folderOf(header.path());
    return folder != null && folder.ofCpp();
  }

  /** The library's file that an include names. */
  @Nullable SourceFile target(SourceFile from, Import wanted) {
    SearchPath path = searchPathOf(from);
    Library library = from.library();
    Include include =
        new Include(
            wanted.specifier(), !wanted.is(IncludeForm.ANGLED), wanted.is(IncludeForm.NEXT));
    Header header =
        library != null
            ? path.find(path.header(from.path(), library), include)
            : reachedBy(from).isEmpty() ? null : path.find(wanted.specifier());
    List<SourceFile> files = load(header == null ? List.of() : List.of(header));
    return files.isEmpty() ? null : files.get(0);
  }

  /** Those of some headers that may declare a name in a namespace. */
  static List<Header> declaring(List<Header> headers, String path, String name) {
    List<Header> found = new ArrayList<>();
    for (Header header : headers) {
      HeaderScan scan = header.scan();
      if (scan != null && scan.mayDeclare(path, name)) {
        found.add(header);
      }
    }
    return found;
  }

  /** Parses headers side by side. One that the workspace's index holds is none of a library's. */
  List<SourceFile> load(List<Header> headers) {
    Map<Path, Library> wanted = new LinkedHashMap<>();
    for (Header header : headers) {
      if (loaded.putIfAbsent(header.path(), List.of()) == null
          && binder.snapshot().file(header.path()) == null) {
        wanted.put(header.path(), header.library());
      }
    }
    for (SourceFile file :
        binder.snapshot().environment().files(wanted.keySet(), wanted::get, binder.budget())) {
      loaded.put(file.path(), List.of(file));
    }
    List<SourceFile> files = new ArrayList<>();
    headers.forEach(header -> files.addAll(loaded.getOrDefault(header.path(), List.of())));
    return files;
  }

  private SearchPath searchPathOf(SourceFile file) {
    return searchPaths.computeIfAbsent(
        file,
        unused -> {
          if (file.isStub()) {
            List<Invocation> all = resolver.commands().invocations();
            return projects.searchPath(all.isEmpty() ? Invocation.USUAL : all.get(0), true);
          }
          return file.isLibrary()
              ? projects.searchPath(projects.invocationFor(file.path()), isCpp(file))
              : projects.searchPath(resolver.commands().invocation(file.path()), seemsCpp(file));
        });
  }

  private boolean seemsCpp(SourceFile file) {
    return file.language() != Language.HEADER
        ? file.language() == Language.CPP
        : resolver.isMostlyCpp()
            || resolver.targets(file).outside().stream()
                .anyMatch(each -> !each.specifier().endsWith(".h"));
  }

  private List<Header> findReached(SourceFile file) {
    Library library = file.library();
    if (file.isStub()) {
      return List.of();
    }
    if (library != null) {
      SearchPath path = searchPathOf(file);
      return path.closure(List.of(path.header(file.path(), library)));
    }
    Set<String> specifiers = new LinkedHashSet<>();
    if (!resolver.isFreestanding(file) || isHosted(file)) {
      collect(file, new BitSet(), specifiers);
    }
    if (specifiers.isEmpty()) {
      return List.of();
    }
    SearchPath path = searchPathOf(file);
    return path.closure(specifiers.stream().map(path::find).filter(Objects::nonNull).toList());
  }

  /** Whether a file surely includes a header of the system, as a kernel or firmware does not. */
  boolean isHosted(SourceFile file) {
    return isHosted(file, new BitSet());
  }

  private boolean isHosted(SourceFile file, BitSet seen) {
    CResolver.Targets targets = resolver.targets(file);
    boolean hosted = targets.hosted();
    for (int i = 0; i < targets.ids().length && !hosted; i++) {
      SourceFile next = targets.conditional().get(i) ? null : unseen(targets.ids()[i], seen);
      hosted = next != null && isHosted(next, seen);
    }
    return hosted;
  }

  /** Gathers what a file and the workspace's headers that it reaches include from elsewhere. */
  private void collect(SourceFile file, BitSet seen, Set<String> specifiers) {
    CResolver.Targets targets = resolver.targets(file);
    int done = 0;
    for (int i = 0; i <= targets.ids().length; i++) {
      while (done < targets.outside().size() && targets.outside().get(done).after() == i) {
        specifiers.add(targets.outside().get(done++).specifier());
      }
      SourceFile next = i < targets.ids().length ? unseen(targets.ids()[i], seen) : null;
      if (next != null) {
        collect(next, seen, specifiers);
      }
    }
  }

  private @Nullable SourceFile unseen(int id, BitSet seen) {
    if (seen.get(id)) {
      return null;
    }
    seen.set(id);
    return binder.snapshot().file(id);
  }
}

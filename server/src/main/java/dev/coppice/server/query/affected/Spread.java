package dev.coppice.server.query.affected;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Standing;
import dev.coppice.server.language.Ecosystems;
import dev.coppice.server.project.Customs;
import dev.coppice.server.project.Ecosystem;
import dev.coppice.server.project.Inventory;
import dev.coppice.server.project.Subproject;
import dev.coppice.server.project.Subprojects;
import dev.coppice.server.query.graph.FileGraph;
import dev.coppice.server.query.uses.Literals;
import dev.coppice.server.query.uses.Use;
import dev.coppice.server.query.uses.Uses;
import dev.coppice.worker.facts.Feature;
import dev.coppice.worker.facts.Language;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Follows changes through one snapshot, from each file to all that may use it. For one thread. */
final class Spread {
  /** What may tell a framework which code to load. */
  private static final Pattern CONFIGURATION =
      Pattern.compile(
          ".*\\.(xml|ya?ml|properties|json|toml|ini|cfg|conf|config|neon|factories|imports|zcml)"
              + "|(.*/)?META-INF/(?!MANIFEST|LICENSE|NOTICE).*");

  private final Snapshot snapshot;
  private final Subprojects subprojects;
  private final Inventory inventory;
  private final FileGraph graph;
  private final Uses uses;
  private final PackageTests packageTests;
  private final ListMultimap<Path, Subproject> preloading = ArrayListMultimap.create();
  private final ListMultimap<Path, Path> heirs = ArrayListMultimap.create();
  private final ListMultimap<Path, SourceFile> folderPackages = ArrayListMultimap.create();

  /** What may behave differently, and so passes the change on. */
  private final Map<Path, Link> reached = new HashMap<>();

  /** Tests that are only to be run. */
  private final Map<Path, Link> selected = new HashMap<>();

  private final Deque<Link> pending = new ArrayDeque<>();

  /** Steps that reach many files at once come last, so that a chain is as telling as it can be. */
  private final Deque<Runnable> sweeps = new ArrayDeque<>();

  private final Set<List<Object>> swept = new HashSet<>();

  Spread(Snapshot snapshot, Collection<Path> changed, Budget budget) {
    this.snapshot = snapshot;
    this.subprojects = Ecosystems.subprojects(snapshot);
    this.inventory = subprojects.inventory();
    this.graph = FileGraph.of(snapshot, budget);
    this.uses = new Uses(subprojects, changed, this::isConfiguration, budget);
    this.packageTests =
        new PackageTests(subprojects, graph, test -> selected.putIfAbsent(test.path, test));
    for (Subproject each : subprojects.all()) {
      each.preloaded().forEach(path -> preloading.put(path, each));
      each.sources().stream().filter(file -> file.language().has(Feature.FOLDER_PACKAGES)).forEach(file -> folderPackages.put(file.folder(), file));
    }
    for (Path settings : snapshot.projectFiles()) {
      for (Subproject holder : subprojects.around(settings)) {
        holder.inherited(settings).forEach(base -> heirs.put(base, settings));
      }
    }
  }

  Subprojects subprojects() {
    return subprojects;
  }

  /** Starts at a file whose uses the caller knows, or has no wish to guess. */
  void start(Link link) {
    if (reached.putIfAbsent(link.path, link) == null) {
      pending.add(link);
    }
  }

  /** Starts at a changed file, and returns whether all that uses it can be followed. */
  boolean change(Link link) {
    Path path = link.path;
    start(link);
    SourceFile file = snapshot.file(path);
    boolean placed =
        isImported(path)
            || preloading.containsKey(path)
            || heirs.containsKey(path)
            || !subprojects.configuredBy(path).isEmpty()
            || (file != null && (isOnlyRun(file) || isBuiltWithItsFolder(file)));
    for (Path user : Files.exists(path) ? Set.<Path>of() : uses.lacking(Inventory.stemOf(path))) {
      start(link.then(user, "has an import of its name that leads nowhere"));
    }
    placed |= (file == null || !placed) && addEmbedding(link);
    if (!placed && !subprojects.isDocumentation(path)) {
      sweeps.add(() -> packageTests.around(link, "holds it, and its uses are unknown"));
    }
    return placed;
  }

  /** Selects every test of the workspace. */
  void selectAll(Link cause) {
    sweeps.add(() -> subprojects.all().forEach(each -> packageTests.select(each, cause)));
  }

  /** Whether a file was reached itself, and not merely selected with its package. */
  boolean passesOn(Link link) {
    return reached.containsKey(link.path);
  }

  /** All that is reached from the starts, by path. */
  Map<Path, Link> finish() {
    while (!pending.isEmpty() || !sweeps.isEmpty()) {
      if (pending.isEmpty()) {
        sweeps.remove().run();
      } else {
        follow(pending.remove());
      }
    }
    Map<Path, Link> all = new TreeMap<>(selected);
    reached.forEach(all::putIfAbsent);
    return all;
  }

  private void follow(Link link) {
    Path path = link.path;
    SourceFile file = snapshot.file(path);
    for (Use use : uses.of(path)) {
      if (use.way().isSure || counts(use.user(), path)) {
        start(link.then(use.user(), use.way().phrase));
      }
    }
    heirs.get(path).forEach(heir -> start(link.then(heir, "extends it")));
    for (Ecosystem ecosystem : subprojects.configuredBy(path)) {
      if (!subprojects.isDocumentation(path)) {
        sweepOnce(() -> addGoverned(link, ecosystem), ecosystem, Inventory.folderOf(path));
      }
    }
    for (Subproject runner : preloading.get(path)) {
      Link loader = link.then(runner.folder(), "loads it before its tests");
      sweepOnce(() -> selectWithin(runner.folder(), runner.ecosystem(), loader), runner);
    }
    Subproject holder = file == null ? null : subprojects.of(file);
    if (file != null && holder != null) {
      addCompanions(file, link);
      if (!subprojects.isDocumentation(path)) {
        addUnseenUsers(file, holder, link);
      }
    } else if (!link.isStart() && isConfiguration(path) && !isImported(path)) {
      sweeps.add(() -> packageTests.around(link, "may read it at run time"));
    }
  }

  /**
   * Whether a name in a text is a use. Settings list files for many ends, such as to build or to
   * lint them, and a package's own model says which of those load.
   */
  private boolean counts(Path user, Path named) {
    if (!subprojects.configuredBy(user).isEmpty()) {
      return false;
    }
    if (snapshot.file(user) != null || !isConfiguration(user)) {
      return true;
    }
    boolean isAtTop = Inventory.folderOf(user).equals(subprojects.home(user));
    return snapshot.file(named) != null
        && !(isAtTop && inventory.text(user).contains(Inventory.nameOf(named)));
  }

  private boolean isConfiguration(Path path) {
    String name = snapshot.relative(path);
    return CONFIGURATION.matcher(name).matches()
        && !name.startsWith(".")
        && subprojects.configuredBy(path).isEmpty()
        && !subprojects.isDocumentation(path);
  }

  private boolean isImported(Path path) {
    return uses.of(path).stream().anyMatch(use -> use.way().isSure);
  }

  /** What looks like a test may be another test's input, or its expected output. */
  private boolean isOnlyRun(SourceFile file) {
    return subprojects.isTest(file) && !Customs.isTestData(snapshot.relative(file.path()));
  }

  private boolean isBuiltWithItsFolder(SourceFile file) {
    return file.language().has(Feature.FOLDER_PACKAGES)
        ? !snapshot.relative(file.path()).matches("(.*/)?testdata/.*")
        : file.language().runsForItsFolder(file.stem());
  }

  /** A package that is a folder embeds the files below it. Returns whether only its tests do. */
  private boolean addEmbedding(Link link) {
    for (Path folder = link.path.getParent();
        folder != null && snapshot.rootOf(folder) != null;
        folder = folder.getParent()) {
      boolean isTestData = folder.relativize(link.path).startsWith("testdata");
      for (SourceFile file : folderPackages.get(folder)) {
        if (isBuiltWithItsFolder(file)
            && subprojects.isTest(file) == isTestData
            && !subprojects.isDocumentation(link.path)) {
          start(link.then(file.path(), "may embed or read it"));
          return isTestData;
        }
      }
    }
    return false;
  }

  private void addGoverned(Link settings, Ecosystem ecosystem) {
    Path folder = Inventory.folderOf(settings.path);
    for (Path path : inventory.below(folder)) {
      SourceFile file = snapshot.file(path);
      if (file != null && ecosystem.holds(file.language())) {
        start(settings.then(path, "is configured by it"));
      }
    }
    sweeps.add(() -> selectWithin(folder, ecosystem, settings.then(folder, "is configured by it")));
  }

  private void selectWithin(Path folder, Ecosystem ecosystem, Link link) {
    for (Subproject each : subprojects.within(folder)) {
      if (each.ecosystem().equals(ecosystem)) {
        packageTests.select(
            each, each.folder().equals(folder) ? link : link.then(each.folder(), "lies in it"));
      }
    }
  }

  /** Adds what runs or links with a file, though no import says so. */
  private void addCompanions(SourceFile file, Link link) {
    Language language = file.language();
    if (language.has(Feature.FOLDER_PACKAGES)) {
      boolean isTest = subprojects.isTest(file);
      if (swept.add(List.of(file.folder(), isTest))) {
        for (SourceFile other : folderPackages.get(file.folder())) {
          if (!isTest || subprojects.isTest(other)) {
            start(link.then(other.path(), "is built with it"));
          }
        }
      }
    } else if (language.runsForItsFolder(file.stem())) {
      sweepOnce(
          () -> {
            for (Path path : inventory.below(file.folder())) {
              SourceFile other = snapshot.file(path);
              if (other != null && other.language() == language) {
                start(link.then(path, "runs after it"));
              }
            }
          },
          file.folder(),
          language);
    } else if (language.has(Feature.HEADERS)) {
      for (int header : graph.edges().targets(graph.node(file))) {
        if (graph.file(header).stem().equals(file.stem())) {
          start(link.then(graph.path(header), Use.Way.DECLARES.phrase));
        }
      }
    }
  }

  /** Adds what may run a file with no word that names it. */
  private void addUnseenUsers(SourceFile file, Subproject holder, Link link) {
    if (holder.isDiscovered(file)) {
      sweeps.add(() -> packageTests.around(link, "has a framework that finds it"));
    }
    if (subprojects.isAmongTests(file.path()) && isOnlyRun(file)) {
      return;
    }
    boolean servesTests = subprojects.isAmongTests(file.path());
    // One that is named as a test is one that the runner skips.
    if (servesTests
        && !isImported(file.path())
        && !file.language().has(Feature.FOLDER_PACKAGES)
        && !isBuiltWithItsFolder(file)
        && !Standing.isNamedAsTest(Inventory.nameOf(file.path()))) {
      sweeps.add(() -> packageTests.around(link, "has it among its tests, and none imports it"));
    }
    boolean isLoose =
        uses.of(file.path()).stream()
            .noneMatch(use -> use.way().isSure && !subprojects.isAmongTests(use.user()));
    for (Path folder = file.folder();
        folder != null && snapshot.rootOf(folder) != null;
        folder = folder.getParent()) {
      addFolderUsers(folder, file, isLoose, link);
    }
    if (servesTests) {
      return;
    }
    sweepOnce(() -> selectUsersOfAll(holder, link), holder, "code");
    if (isLoose
        && !holder.loadsByFullNames()
        && !Customs.isSample(snapshot.relative(file.path()))
        && !holder.isEntryPoint(file)) {
      sweepOnce(() -> addLoaders(holder, link), holder, "loose");
    }
    if (!swept.contains(List.of("programs")) && (holder.isEntryPoint(file) || !(isImported(file.path()) || isBuiltWithItsFolder(file)))) {
      sweepOnce(() -> addLaunchers(link), "programs");
    }
  }

  private void addFolderUsers(Path folder, SourceFile file, boolean isLoose, Link link) {
    boolean isOwnCode =
        folder.equals(subprojects.home(file.path())) && !subprojects.isAmongTests(file.path());
    if (!uses.below(folder).isEmpty()
        && swept.add(List.of(folder, file.language(), isLoose, isOwnCode))) {
      for (Use use : uses.below(folder)) {
        SourceFile user = snapshot.file(use.user());
        boolean applies =
            switch (use.way()) {
              case CONSUMES -> isOwnCode;
              case LISTS -> isLoose;
              default -> true;
            };
        if (applies
            && user != null
            && user.language().isKin(file.language())
            && counts(use.user(), file.path())) {
          sweeps.add(() -> start(link.then(use.user(), use.way().phrase)));
        }
      }
    }
  }

  private void selectUsersOfAll(Subproject holder, Link link) {
    for (SourceFile test : holder.sources()) {
      if (holder.usesWholePackage(test)) {
        selected.putIfAbsent(
            test.path(), link.then(test.path(), "may run any code of its package"));
      }
    }
  }

  private void addLoaders(Subproject holder, Link link) {
    for (SourceFile file : holder.sources()) {
      Literals text = uses.literals().get(file.path());
      if (text != null && text.computesImports() && counts(file.path(), link.path)) {
        start(link.then(file.path(), Use.Way.LOADS.phrase));
      }
    }
  }

  /** A test that starts a process or a browser may run any program of the workspace. */
  private void addLaunchers(Link program) {
    for (Subproject each : subprojects.all()) {
      for (SourceFile file : each.sources()) {
        if (subprojects.isAmongTests(file.path()) || file.stem().endsWith(".cy")) {
          String text = inventory.text(file.path());
          if (each.ecosystem().launchers().stream().anyMatch(text::contains)) {
            start(program.then(file.path(), "starts programs, and may start it"));
          }
        }
      }
    }
  }

  private void sweepOnce(Runnable sweep, Object... key) {
    if (swept.add(List.of(key))) {
      sweeps.add(sweep);
    }
  }
}

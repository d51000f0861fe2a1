package dev.coppice.server.project;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Standing;
import dev.coppice.server.resolve.Nearness;
import dev.coppice.worker.facts.Feature;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** All packages of one snapshot, and which of them a path belongs to. For one thread. */
public final class Subprojects {
  private final Snapshot snapshot;
  private final Inventory inventory;
  private final List<Ecosystem> ecosystems;
  private final ListMultimap<Path, Subproject> byFolder = ArrayListMultimap.create();
  private final NavigableMap<String, Path> folders = new TreeMap<>();
  private final Map<SourceFile, Subproject> byFile = new HashMap<>();
  private final Map<SourceFile, Boolean> tests = new HashMap<>();
  private final Map<Path, Boolean> testFolders = new HashMap<>();
  private final Map<Path, Boolean> manuals = new HashMap<>();
  private final Map<String, List<Ecosystem>> configured = new HashMap<>();

  public Subprojects(Snapshot snapshot, List<Ecosystem> ecosystems) {
    this.snapshot = snapshot;
    this.inventory = new Inventory(snapshot);
    this.ecosystems = ecosystems;
    Map<Ecosystem, Map<Path, List<SourceFile>>> members = new LinkedHashMap<>();
    Map<Path, Path> homes = new HashMap<>();
    ecosystems.forEach(each -> members.put(each, new TreeMap<>()));
    snapshot.roots().forEach(root -> homes.put(root, root));
    for (Path path : inventory.all()) {
      for (Ecosystem ecosystem : declaredBy(path)) {
        Path folder = Inventory.folderOf(path);
        homes.put(folder, folder);
        Objects.requireNonNull(members.get(ecosystem)).put(folder, new ArrayList<>());
      }
    }
    List<SourceFile> files = snapshot.files(EnumSet.allOf(Language.class));
    members.forEach((ecosystem, own) -> open(ecosystem, own, homes, files));
  }

  private void open(
      Ecosystem ecosystem,
      Map<Path, List<SourceFile>> members,
      Map<Path, Path> homes,
      List<SourceFile> files) {
    Map<Path, List<SourceFile>> declared = new HashMap<>(members);
    for (SourceFile file : files) {
      if (ecosystem.holds(file.language())) {
        List<SourceFile> own = Nearness.above(declared, file.folder());
        if (own == null) {
          Path home =
              Objects.requireNonNullElse(Nearness.above(homes, file.folder()), file.folder());
          own = members.computeIfAbsent(home, unused -> new ArrayList<>());
        }
        own.add(file);
      }
    }
    Map<Path, Subproject> opened = new HashMap<>();
    members.forEach( // By path, so a parent comes first.
        (folder, sources) -> {
          Subproject.Site site =
              new Subproject.Site(
                  ecosystem, inventory, folder, Nearness.above(opened, folder), sources);
          Subproject subproject = ecosystem.opener().apply(site);
          opened.put(folder, subproject);
          byFolder.put(folder, subproject);
          folders.put(folder.toString(), folder);
          sources.forEach(file -> byFile.put(file, subproject));
        });
  }

  public Inventory inventory() {
    return inventory;
  }

  /** By path. */
  public List<Subproject> all() {
    return folders.values().stream().flatMap(each -> byFolder.get(each).stream()).toList();
  }

  /** Null for a language that has no ecosystem. */
  public @Nullable Subproject of(SourceFile file) {
    return byFile.get(file);
  }

  /** The packages of the nearest folder above a path that has any. */
  public List<Subproject> around(Path path) {
    for (Path at = path.getParent(); at != null; at = at.getParent()) {
      if (byFolder.containsKey(at)) {
        return byFolder.get(at);
      }
    }
    return List.of();
  }

  /** The folder of the packages {@link #around} a path, or else its workspace folder. */
  public Path home(Path path) {
    List<Subproject> holders = around(path);
    return holders.isEmpty()
        ? Objects.requireNonNullElse(snapshot.rootOf(path), path)
        : holders.get(0).folder();
  }

  public List<Subproject> in(Path folder) {
    return byFolder.get(folder);
  }

  /** The packages in a folder and below it. */
  public List<Subproject> within(Path folder) {
    List<Subproject> found = new ArrayList<>(byFolder.get(folder));
    Inventory.below(folders, folder).forEach(each -> found.addAll(byFolder.get(each)));
    return found;
  }

  /** The ecosystems for which a file of this name is a manifest, a lock file or other settings. */
  public List<Ecosystem> configuredBy(Path path) {
    List<Ecosystem> named =
        configured.computeIfAbsent(
            Inventory.nameOf(path),
            name -> ecosystems.stream().filter(each -> each.isSettings(name)).toList());
    return named.isEmpty() || !isModule(path) ? named : List.of();
  }

  /** As a {@code setup.py} is inside a package. */
  private boolean isModule(Path path) {
    SourceFile file = snapshot.file(path);
    return file != null
        && inventory.in(file.folder()).stream()
            .map(Inventory::stemOf)
            .anyMatch(
                stem ->
                    file.language().runsForItsFolder(stem) && file.language().namesItsFolder(stem));
  }

  /** Those for which it is a manifest. */
  public List<Ecosystem> declaredBy(Path path) {
    return configuredBy(path).stream()
        .filter(each -> each.isManifest(Inventory.nameOf(path)))
        .toList();
  }

  public boolean isTest(SourceFile file) {
    Subproject holder = of(file);
    return holder != null && tests.computeIfAbsent(file, holder::isTest);
  }

  /** What looks like a test may be another test's input, or its expected output. */
  public boolean isOnlyRun(SourceFile file) {
    return isTest(file) && !Customs.isTestData(snapshot.relative(file.path()));
  }

  /** Whether its folder uses it, with no import. */
  public boolean isBuiltWithItsFolder(SourceFile file) {
    return file.language().has(Feature.FOLDER_PACKAGES)
        ? !snapshot.relative(file.path()).matches("(.*/)?testdata/.*")
        : file.language().runsForItsFolder(file.stem());
  }

  /** Whether a file serves tests, or is one that holds nothing else. */
  public boolean isAmongTests(Path path) {
    SourceFile file = snapshot.file(path);
    return testFolders.computeIfAbsent(
            Inventory.folderOf(path),
            folder -> Customs.isAmongTests(snapshot.relative(folder) + "/"))
        || (file != null && Standing.isNamedAsTest(Inventory.nameOf(path)) && isTest(file));
  }

  public boolean isDocumentation(Path path) {
    for (Path at = path.getParent();
        at != null && snapshot.rootOf(at) != null;
        at = at.getParent()) {
      if (Customs.isNamedAsDocs(Inventory.nameOf(at))
          && manuals.computeIfAbsent(at, this::isManual)) {
        return true;
      }
    }
    return Language.ofFileName(Inventory.nameOf(path)) == null
        && Customs.isForPeople(snapshot.relative(path));
  }

  /** A folder of that name may also be a module, an application or the input of tests. */
  private boolean isManual(Path folder) {
    boolean isAtTop = byFolder.containsKey(folder) || home(folder).equals(folder.getParent());
    return isAtTop
        && !snapshot.roots().contains(folder)
        && !Customs.isAmongTests(snapshot.relative(folder))
        && inventory.below(folder).stream()
            .map(snapshot::file)
            .noneMatch(
                file ->
                    file != null
                        && (isTest(file) || file.language().runsForItsFolder(file.stem())));
  }
}

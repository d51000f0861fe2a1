package dev.coppice.server.language.php;

import com.google.common.collect.Lists;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Environment;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.JsonFile;
import dev.coppice.server.resolve.Preference;
import dev.coppice.server.resolve.ProjectModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The workspace's Composer projects, and the packages that are installed for each. */
public final class PhpProjects implements ProjectModel {
  private static final String MANIFEST = "composer.json";

  private final Environment environment;
  private final Map<Path, Optional<Vendor>> vendors = new ConcurrentHashMap<>();

  private PhpProjects(Environment environment) {
    this.environment = environment;
  }

  public static PhpProjects of(Environment environment) {
    return environment.memo().get(PhpProjects.class, () -> new PhpProjects(environment));
  }

  @Override
  public @Nullable Library libraryOf(Path file) {
    Vendor vendor = holding(file);
    return vendor == null ? null : vendor.libraryOf(file);
  }

  @Override
  public void survey(Snapshot snapshot, Budget budget) {
    for (Path path : snapshot.projectFiles()) {
      if (path.endsWith(MANIFEST)) {
        budget.check();
        var unused = ofWorkspace(path);
      }
    }
  }

  /** The packages that a file sees. A package's file sees those that were installed with it. */
  @Nullable Vendor vendorOf(SourceFile file) {
    return file.isStub()
        ? null
        : file.isLibrary() ? holding(file.path()) : ofWorkspace(file.path());
  }

  /**
   * The nearest project that has packages, since the parts of a repository often share those at its
   * top. Where none has, the nearest one says what is missing.
   */
  private @Nullable Vendor ofWorkspace(Path file) {
    List<Vendor> above = in(foldersAbove(file));
    Preference.keep(above, vendor -> !vendor.isEmpty());
    if (above.isEmpty()) {
      return null;
    }
    environment.report(above.get(0).status());
    return above.get(0);
  }

  private @Nullable Vendor holding(Path file) {
    List<Path> folders = foldersAbove(file);
    // A package may be linked in from elsewhere.
    folders.addAll(environment.roots());
    for (Path folder : Lists.reverse(folders)) {
      for (Vendor vendor : in(List.of(folder))) {
        if (vendor.libraryOf(file) != null) {
          return vendor;
        }
      }
    }
    return null;
  }

  private List<Path> foldersAbove(Path file) {
    List<Path> folders = new ArrayList<>();
    for (Path at = file.getParent(); at != null; at = at.getParent()) {
      if (environment.roots().stream().anyMatch(at::startsWith)) {
        folders.add(at);
      }
    }
    return folders;
  }

  private List<Vendor> in(List<Path> folders) {
    List<Vendor> found = new ArrayList<>();
    folders.forEach(folder -> vendors.computeIfAbsent(folder, this::read).ifPresent(found::add));
    return found;
  }

  private Optional<Vendor> read(Path folder) {
    return Optional.ofNullable(JsonFile.read(environment.disk(), folder.resolve(MANIFEST)))
        .map(manifest -> new Vendor(environment, manifest));
  }
}

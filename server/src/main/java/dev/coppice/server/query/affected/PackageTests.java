package dev.coppice.server.query.affected;

import com.google.common.base.Suppliers;
import com.google.common.collect.SetMultimap;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.project.Ecosystem;
import dev.coppice.server.project.Subproject;
import dev.coppice.server.project.Subprojects;
import dev.coppice.server.query.graph.FileGraph;
import dev.coppice.worker.facts.Feature;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Selects the tests of whole packages, where no single use can be followed. For one thread. */
final class PackageTests {
  private final Subprojects subprojects;
  private final Consumer<Link> selected;
  private final Supplier<SetMultimap<Subproject, Subproject>> dependents;
  private final Set<Subproject> followed = new HashSet<>();
  private final Set<Path> holders = new HashSet<>();
  private final Set<Path> outlinedHolders = new HashSet<>();

  private final Set<Subproject> tested = new HashSet<>();

  PackageTests(Subprojects subprojects, FileGraph graph, Consumer<Link> selected) {
    this.subprojects = subprojects;
    this.selected = selected;
    this.dependents = Suppliers.memoize(() -> Dependents.among(subprojects, graph));
  }

  /** Those of the packages around a file. A workspace's members use what lies at its top. */
  void around(Link file, String reason) {
    Path home = subprojects.home(file.path);
    if (holders.add(home)) {
      List<Ecosystem> declared =
          subprojects.inventory().in(home).stream()
              .flatMap(each -> subprojects.declaredBy(each).stream())
              .toList();
      Link link = file.then(home, reason);
      for (Subproject each : subprojects.within(home)) {
        if (each.folder().equals(home)) {
          select(each, link);
        } else if (declared.isEmpty() || declared.contains(each.ecosystem())) {
          select(each, link.then(each.folder(), "lies in it"));
        }
      }
    }
  }

  /**
   * The outline languages' tests around a file of such a language that a change has reached. Any of
   * them may use it, where other code would have to name it.
   */
  void outlinedAround(Link file) {
    Path home = subprojects.home(file.path);
    if (outlinedHolders.add(home)) {
      Link link = file.then(home, "holds it, and its uses are unknown");
      for (Subproject each : subprojects.in(home)) {
        each.sources().stream()
            .filter(test -> test.language().has(Feature.OUTLINE) && subprojects.isTest(test))
            .forEach(test -> selected.accept(link.then(test.path(), "is one of its tests")));
      }
    }
  }

  /** Those of a package, and of all that depend on it. */
  void select(Subproject start, Link link) {
    Deque<Map.Entry<Subproject, Link>> pending = new ArrayDeque<>(List.of(Map.entry(start, link)));
    for (Map.Entry<Subproject, Link> next; (next = pending.poll()) != null; ) {
      if (followed.add(next.getKey())) {
        selectOwn(next.getKey(), next.getValue());
        for (Subproject user : dependents.get().get(next.getKey())) {
          pending.add(Map.entry(user, next.getValue().then(user.folder(), "depends on it")));
        }
      }
    }
  }

  /** A package without tests, or one that is a fixture, is tested by the package above it. */
  private void selectOwn(Subproject own, Link link) {
    if (!tested.add(own)) {
      return;
    }
    List<SourceFile> tests = own.sources().stream().filter(subprojects::isTest).toList();
    tests.forEach(test -> selected.accept(link.then(test.path(), "is one of its tests")));
    boolean isUntested =
        subprojects.in(own.folder()).stream()
            .allMatch(each -> each.sources().stream().noneMatch(subprojects::isTest));
    if (isUntested || subprojects.isAmongTests(own.folder().resolve("."))) {
      for (Subproject above : subprojects.around(own.folder())) {
        selectOwn(above, link.then(above.folder(), "holds it"));
      }
    }
  }
}

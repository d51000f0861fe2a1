package dev.coppice.server.language.csharp;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Inference;
import dev.coppice.server.bind.Overloads;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.CSharpForms;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds the extension methods that a site sees for a receiver. */
record ExtensionMethods(Binder binder, TypeNames names) {
  private static final int UNSEEN = -1;

  private record Candidate(Found method, int fit, int distance) {}

  /** Those whose first parameter fits best come first, and of those the nearest. */
  List<Found> of(Value receiver, Site site) {
    List<Decl> all = named(site);
    boolean standard = !all.isEmpty() && all.get(all.size() - 1).isInLibrary();
    List<Candidate> candidates = new ArrayList<>();
    for (Decl method : all) {
      int distance = names.fits(method, site) ? distance(method, site) : UNSEEN;
      Value wanted = binder.values().writtenType(method.children(Kind.PARAMETER).get(0));
      int fit =
          distance == UNSEEN
              ? 0
              : new Conversions(binder, site.unit()).asReceiver(wanted, receiver);
      // That an outside type may have some interface is too little, where LINQ has the name too.
      if (fit > Overloads.POSSIBLE || (fit == Overloads.POSSIBLE && !standard)) {
        Inference inference = new Inference(binder, site.unit(), Substitution.EMPTY);
        inference.match(wanted, receiver);
        candidates.add(new Candidate(new Found(method, inference.result(), true), fit, distance));
      }
    }
    candidates.sort(
        Comparator.comparingInt((Candidate each) -> -each.fit)
            .thenComparingInt(Candidate::distance));
    return candidates.stream().map(Candidate::method).toList();
  }

  /** The names of all that a site sees, whatever they extend. */
  List<String> namesAt(Site site) {
    List<Unit> units = new ArrayList<>();
    for (SourceFile file : files()) {
      units.add(binder.unit(file));
    }
    Unit library = binder.rules(site.unit()).stubs();
    if (library != null) {
      units.add(library);
    }
    List<String> found = new ArrayList<>();
    for (Unit unit : units) {
      for (int id = 1; id < unit.decls().count(); id++) {
        Decl method = unit.decl(id).scope();
        if (unit.decls().has(id, Flag.RECEIVER) && distance(method, site) != UNSEEN) {
          found.add(method.name());
        }
      }
    }
    return found;
  }

  boolean exist(Site site) {
    return !named(site).isEmpty();
  }

  private int distance(Decl method, Site site) {
    if (method.isInLibrary()) {
      return Integer.MAX_VALUE;
    }
    if (!binder.rules(site.unit()).members().isAccessible(method, site)) {
      return UNSEEN;
    }
    String namespace = TypeNames.namespaceOf(method);
    List<Surroundings.Level> levels = names.around(site).levels;
    int project = names.resolver().projects.distance(site.file(), method.file());
    for (int i = 0; i < levels.size(); i++) {
      if (levels.get(i).namespace().equals(namespace)
          || levels.get(i).opened().contains(namespace)) {
        return project * levels.size() + i;
      }
    }
    for (Value imported : names.staticImports(site)) {
      if (imported instanceof Value.Instance type
          && names.parts(type.type()).contains(method.scope())) {
        return (project + 1) * levels.size();
      }
    }
    return UNSEEN;
  }

  /** The workspace's, and then the library's. */
  private List<Decl> named(Site site) {
    return binder.once("extending", site.name(), 0, List.of(), () -> findNamed(site));
  }

  private List<Decl> findNamed(Site site) {
    List<Decl> found = new ArrayList<>();
    Set<SourceFile> extending = files();
    for (SourceFile file : binder.snapshot().declaring(Keys.member(Keys.hash(site.name())))) {
      if (extending.contains(file)) {
        add(binder.unit(file), site.name(), found);
      }
    }
    Unit library = binder.rules(site.unit()).stubs();
    if (library != null) {
      add(library, site.name(), found);
    }
    return found;
  }

  private Set<SourceFile> files() {
    int key = Keys.global(Keys.hash(""), Keys.hash(CSharpForms.EXTENDS));
    return binder.once(
        "extending files",
        key,
        0,
        Set.of(),
        () -> {
          Set<SourceFile> files = new LinkedHashSet<>(binder.snapshot().declaring(key));
          files.removeIf(file -> file.language() != Language.C_SHARP);
          return files;
        });
  }

  private static void add(Unit unit, String name, List<Decl> found) {
    for (Decl decl : unit.named(name)) {
      List<Decl> parameters = decl.children(Kind.PARAMETER);
      if (!parameters.isEmpty() && parameters.get(0).has(Flag.RECEIVER)) {
        found.add(decl);
      }
    }
  }
}

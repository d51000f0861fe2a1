package dev.coppice.server.language.outline;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.NameRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Site;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Edges;
import dev.coppice.server.resolve.Nearness;
import dev.coppice.server.resolve.Preference;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * A name may mean the nearest local that has it, or else any symbol that has it and that its file
 * can see. Nothing is exact.
 */
public final class OutlineRules extends RuleSet implements NameRules {
  private final Language language;
  private final Cache<String, List<Decl>> namesakes;
  private final Cache<Unit, Binding> symbols;

  public static Rules of(Binder binder, Language language) {
    return new Rules(binder, language, "", Set.of(), new OutlineRules(binder, language));
  }

  private OutlineRules(Binder binder, Language language) {
    super(binder);
    this.language = language;
    this.namesakes = binder.cache(List.of());
    this.symbols = binder.cache(Binding.UNKNOWN);
  }

  @Override
  public Binding lookup(Site site) {
    for (Decl scope = site.scope(); site.wants(Space.VALUE); scope = scope.scope()) {
      List<Decl> locals = new ArrayList<>(scope.declared(site.name()));
      locals.removeIf(decl -> !decl.has(Flag.LOCAL));
      Preference.keep(locals, decl -> decl.nameAt() <= site.offset());
      if (!locals.isEmpty()) {
        return Binding.of(locals.get(locals.size() - 1)).asPossible();
      } else if (scope.isFile()) {
        break;
      }
    }
    int name = site.unit().name(site.name());
    int question = name * 2 + (site.wants(Space.VALUE) ? 1 : 0);
    return name < 0 ? symbols(site) : symbols.get(site.unit(), question, () -> symbols(site));
  }

  /** Definitions with a body come first, and the nearest of those. */
  @Override
  public List<Decl> likeliest(List<Decl> possible, Site site) {
    List<Decl> found = new ArrayList<>(possible);
    Preference.keep(found, decl -> !decl.has(Flag.BODILESS));
    Set<Integer> imported = new HashSet<>();
    for (int edge : binder.edges().of(site.file())) {
      imported.add(Edges.target(edge));
    }
    if (site.wants(Space.VALUE)) {
      Preference.keep(found, decl -> decl.file() == site.file());
      Preference.keep(found, decl -> imported.contains(decl.file().id()));
    }
    found.sort(
        Comparator.comparing((Decl decl) -> !imported.contains(decl.file().id()))
            .thenComparing(decl -> -Nearness.shared(decl.file().path(), site.file().path())));
    return found;
  }

  private Binding symbols(Site site) {
    List<Decl> found = new ArrayList<>(namesakes.get(site.name(), 0, () -> declared(site.name())));
    // What is private to a file is reached by a bare name, and hides all outside that file.
    found.removeIf(
        decl -> decl.has(Flag.PRIVATE) && (decl.file() != site.file() || !site.wants(Space.VALUE)));
    if (found.stream().anyMatch(decl -> decl.has(Flag.PRIVATE))) {
      found.removeIf(decl -> decl.file() != site.file());
    }
    return found.isEmpty() ? Binding.UNKNOWN : Binding.ofDecls(found).asPossible();
  }

  /** Of a bound language, only the types, globals and members that its summaries list are found. */
  private List<Decl> declared(String name) {
    int hash = Keys.hash(name);
    Set<SourceFile> files = new TreeSet<>(Comparator.comparing(SourceFile::path));
    files.addAll(binder.snapshot().declaring(Keys.outlined(hash)));
    files.addAll(binder.snapshot().declaring(Keys.member(hash)));
    files.addAll(DeclaredNames.of(binder.snapshot(), language).boundFiles(binder.snapshot(), name));
    List<Decl> found = new ArrayList<>();
    for (SourceFile file : files) {
      if (language.sees(file.language())) {
        found.addAll(binder.unit(file).named(name));
      }
    }
    found.removeIf(decl -> !decl.has(Flag.SYMBOL));
    // A constructor that bears its type's name is reached through that type.
    Preference.keep(found, decl -> decl.kind() != Kind.CONSTRUCTOR);
    return found;
  }
}

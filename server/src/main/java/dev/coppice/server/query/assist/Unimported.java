package dev.coppice.server.query.assist;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Ordering;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.imports.ImportRules;
import dev.coppice.server.imports.Importable;
import dev.coppice.server.imports.Neighbours;
import dev.coppice.server.imports.Rewrite;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Standing;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.Languages;
import dev.coppice.server.query.edit.Rewrites;
import dev.coppice.server.query.edit.TextEdit;
import dev.coppice.server.query.search.Hit;
import dev.coppice.server.query.search.SymbolSearch;
import dev.coppice.server.resolve.Nearness;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Form;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Range;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.facts.Symbols;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The names that a file could use at a site if it imported them, each with the edits that do so.
 */
final class Unimported {
  /** How many to offer at once. Typing on brings the others. */
  static final int PAGE = 20;

  /** How many declarations to read for one page, as some are private or in scope already. */
  private static final int FEW_CANDIDATES = 60;

  /** A name, and its import. There are no edits where the file imports it on demand. */
  record Offer(Importable importable, List<TextEdit> edits) {}

  /** {@code check} gives null for one that cannot be imported. */
  private record Candidate(
      String name,
      int match,
      boolean own,
      int popularity,
      int nearness,
      String origin,
      Supplier<@Nullable Importable> check) {}

  private static final Comparator<Candidate> BEST_FIRST =
      Comparator.comparingInt(Candidate::match)
          .thenComparing(each -> !each.own && each.popularity == 0)
          .thenComparingInt(each -> each.name.length())
          .thenComparing(Candidate::name)
          .thenComparing(each -> !each.own)
          .thenComparingInt(each -> -each.popularity)
          .thenComparingInt(each -> -each.nearness)
          .thenComparingInt(each -> each.origin.length())
          .thenComparing(Candidate::origin);

  private final Binder binder;
  private final Site site;
  private final Rewrite file;
  private final ImportRules rules;
  private final Duration patience;

  /**
   * Prepares for one site.
   *
   * @param site may lie in a draft of the file
   * @param patience see {@link Completions#withImports}
   */
  Unimported(Binder binder, Site site, Rewrite file, Duration patience) {
    this.binder = binder;
    this.site = site;
    this.file = file;
    this.rules = Languages.imports(binder, file.file().language());
    this.patience = patience;
  }

  /** Those that complete a word, best first. */
  List<Offer> completing(String word) {
    return find(word, name -> true);
  }

  /** Those with exactly this name, best first. */
  List<Offer> named(String name) {
    return find(name, name::equals);
  }

  /** The likeliest module for the name before the site's dot, if nothing declares that name. */
  @Nullable Offer receiver() {
    int receiver = site.unit().exprs().first(site.reference());
    return isUnbound(binder, site.unit(), receiver)
        ? named(site.unit().nameOf(receiver)).stream()
            .filter(offer -> offer.importable().kind() == Kind.MODULE)
            .findFirst()
            .orElse(null)
        : null;
  }

  /** What a module that is offered will be to the file. */
  Value valueOf(Importable module) {
    Import wanted =
        new Import(module.module(), "", "", Form.bits(), EdgeKind.IMPORT, false, Range.START);
    Value whole =
        binder.values().of(binder.rules(site.unit()).names().imported(site.unit(), wanted));
    return module.takes() == Importable.Takes.MEMBER
        ? binder.values().of(binder.member(whole, site.asking(module.name(), Space.ANY)))
        : whole;
  }

  /**
   * The binder takes a bare name that nothing declares for one from an unknown library, or guesses.
   */
  static boolean isUnbound(Binder binder, Unit unit, int reference) {
    if (!unit.exprs().is(reference, Op.NAME)) {
      return false;
    }
    Binding binding = binder.bind(unit, reference);
    return binding.isAbsent()
        || binding.state() == Binding.State.POSSIBLE
        || (!binding.hasDecls()
            && binding.value() instanceof Value.External
            && binding.origin().isEmpty());
  }

  private List<Offer> find(String word, Predicate<String> wanted) {
    if (word.isEmpty() || rules == ImportRules.NONE || file.file().isLibrary()) {
      return List.of();
    }
    ToIntFunction<String> match = SymbolSearch.completion(word);
    List<Candidate> candidates = inWorkspace(word, match);
    for (Importable each : rules.modules(site.file(), name -> match.applyAsInt(name) >= 0)) {
      candidates.add(
          new Candidate(
              each.name(),
              match.applyAsInt(each.name()),
              true,
              0,
              0,
              each.module(),
              () -> rules.confirmed(site, each)));
    }
    for (Importable each :
        LibraryNames.like(word, binder.snapshot(), rules, site.file(), patience)) {
      int fit = match.applyAsInt(each.name());
      if (fit >= 0) {
        candidates.add(
            new Candidate(
                each.name(),
                fit,
                false,
                each.popularity(),
                0,
                each.module(),
                () -> rules.confirmed(site, each)));
      }
    }
    candidates.removeIf(each -> !wanted.test(each.name));
    List<Offer> offers = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (Candidate each : Ordering.from(BEST_FIRST).leastOf(candidates, FEW_CANDIDATES)) {
      binder.budget().check();
      Importable importable =
          offers.size() == PAGE || isDeclared(each.name) ? null : each.check.get();
      if (importable != null && seen.add(importable.module() + " " + each.name)) {
        Rewrite edited = file.fresh();
        if (rules.add(edited, site.offset(), importable)) {
          offers.add(new Offer(importable, Rewrites.edits(edited)));
        }
      }
    }
    return withUsualFirst(offers);
  }

  /** Of namesakes, the one that the files around import comes first. */
  private List<Offer> withUsualFirst(List<Offer> offers) {
    List<String> names = offers.stream().map(each -> each.importable.name()).toList();
    if (Set.copyOf(names).size() == names.size()) {
      return offers;
    }
    Multiset<String> imported = HashMultiset.create();
    for (SourceFile neighbour : Neighbours.of(binder.snapshot(), site.file())) {
      for (Import each : neighbour.summary().imports().get()) {
        imported.add(each.specifier() + (each.member().isEmpty() ? "" : "." + each.member()));
      }
    }
    ToIntFunction<Importable> uses =
        each -> imported.count(each.module()) + imported.count(each.module() + "." + each.name());
    offers.sort(
        Comparator.comparing(
            Offer::importable,
            Comparator.comparingInt((Importable each) -> names.indexOf(each.name()))
                .thenComparingInt(each -> -uses.applyAsInt(each))));
    return offers;
  }

  private List<Candidate> inWorkspace(String word, ToIntFunction<String> match) {
    Snapshot snapshot = binder.snapshot();
    SourceFile from = site.file();
    boolean inTest = snapshot.standing(from) == Standing.TEST;
    Predicate<Hit> atTop =
        hit ->
            isAtTop(hit)
                && hit.file().id() != from.id()
                && hit.file().language().isKin(from.language())
                && (inTest || snapshot.standing(hit.file()) != Standing.TEST);
    List<Candidate> found = new ArrayList<>();
    for (Hit hit : SymbolSearch.completing(snapshot, word, FEW_CANDIDATES, atTop)) {
      int nearness = Nearness.shared(hit.file().path(), from.path());
      found.add(
          new Candidate(
              hit.name(),
              match.applyAsInt(hit.name()),
              true,
              0,
              nearness,
              hit.file().toString(),
              () -> importable(hit)));
    }
    return found;
  }

  private static boolean isAtTop(Hit hit) {
    Symbols symbols = hit.file().summary().symbols();
    int container = symbols.container(hit.row());
    return container < 0 || symbols.kind(container) == Kind.NAMESPACE;
  }

  private @Nullable Importable importable(Hit hit) {
    Unit unit = binder.unit(hit.file());
    Decl root = unit.root();
    List<Decl> declared = unit.named(hit.name());
    declared.removeIf(
        each ->
            each.kind() == Kind.ALIAS
                || each.kind() == Kind.NAMESPACE
                || !(each.owner().isFile() || each.owner().kind() == Kind.NAMESPACE));
    // Of a type and a value with one name, the value decides how it is imported.
    declared.sort(Comparator.comparing(each -> !each.has(Space.VALUE)));
    boolean isComponent = declared.isEmpty() && hit.file().language().isComponent();
    return isComponent
        ? rules.importable(site, root)
        : declared.isEmpty() ? null : rules.importable(site, declared.get(0));
  }

  /**
   * Whether the file has a meaning of its own for a name there, which an import would clash with.
   */
  private boolean isDeclared(String name) {
    for (Decl scope = site.scope(); ; scope = scope.scope()) {
      if (!scope.kind().holdsMembers()
          && scope.declared(name).stream().anyMatch(each -> !each.has(Flag.MEMBER_ONLY))) {
        return true;
      } else if (scope.isFile()) {
        return false;
      }
    }
  }
}

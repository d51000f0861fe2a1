package dev.coppice.server.language.csharp;

import com.google.common.base.Suppliers;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.CompletionRules;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Inference;
import dev.coppice.server.bind.Overloads;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.CSharpFacts.Content;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the extension methods, and the members of extension blocks, that a site sees for a
 * receiver.
 */
final class ExtensionMethods extends RuleSet implements CompletionRules {
  private static final int UNSEEN = -1;

  private record Candidate(Found method, int fit, int distance) {}

  private final CSharpNames names;
  private final Conversions conversions;
  private final Projects projects;
  private final Cache<String, List<Decl>> byName = binder.cache(List.of());
  private final Supplier<Set<SourceFile>> extending =
      Suppliers.memoize(
          () -> new LinkedHashSet<>(binder.snapshot().declaring(Content.EXTENSION_METHODS.key())));

  ExtensionMethods(Binder binder, CSharpNames names, Conversions conversions, Projects projects) {
    super(binder);
    this.names = names;
    this.conversions = conversions;
    this.projects = projects;
  }

  @Override
  public List<String> extensionNames(Site site) {
    List<String> found = new ArrayList<>();
    for (Unit unit : withStubs(extending.get(), site)) {
      for (int id = 1; id < unit.decls().count(); id++) {
        Decl member = unit.decl(id);
        if (receiverOf(member) != null && distance(member, site) != UNSEEN) {
          found.add(member.name());
        }
      }
    }
    return found;
  }

  /** The type that declares a member, directly or in an extension block. */
  static Decl classOf(Decl member) {
    return member.scope().kind() == Kind.EXTENSION ? member.scope().scope() : member.scope();
  }

  /** The parameter whose type a declaration extends; null if it is no extension member. */
  static @Nullable Decl receiverOf(Decl member) {
    if (member.kind() != Kind.METHOD && member.kind() != Kind.PROPERTY) {
      return null;
    }
    Decl holder = member.scope().kind() == Kind.EXTENSION ? member.scope() : member;
    List<Decl> parameters = holder.children(Kind.PARAMETER);
    return !parameters.isEmpty() && parameters.get(0).has(Flag.RECEIVER) ? parameters.get(0) : null;
  }

  /** The static members that extension blocks give an object's type. */
  Binding findStatic(Value object, Site site) {
    return object.isKnown() ? find(object, site, List.of(), true) : Binding.ABSENT;
  }

  boolean exist(Site site) {
    return !named(site).isEmpty();
  }

  /**
   * The methods that take a receiver, the best fit first and then the nearest; absent where there
   * is none. One is only possible if the receiver's type is a library's that may not fit.
   *
   * @param own the receiver's own methods, which follow them
   */
  Binding find(Value receiver, Site site, List<Found> own) {
    return find(receiver, site, own, false);
  }

  private Binding find(Value receiver, Site site, List<Found> own, boolean ofType) {
    List<Decl> named = named(site);
    // Where LINQ has the name too, a library's type far more often means that.
    boolean standard = named.stream().anyMatch(Decl::isInLibrary);
    int leastFit = standard ? Overloads.POSSIBLE + 1 : Overloads.POSSIBLE;
    List<Candidate> candidates = new ArrayList<>();
    Set<Decl> guessed = new HashSet<>();
    for (Decl method : named) {
      boolean inBlock = method.scope().kind() == Kind.EXTENSION;
      if (ofType != (inBlock && method.has(Flag.STATIC))) {
        continue;
      }
      // A call gives a block's type arguments and its method's in one list.
      boolean fits =
          names.hasArity(method, site)
              || (inBlock && !method.scope().children(Kind.TYPE_PARAMETER).isEmpty());
      int distance = fits ? distance(method, site) : UNSEEN;
      Value wanted = values.writtenType(Objects.requireNonNull(receiverOf(method)));
      int fit = distance == UNSEEN ? 0 : conversions.asReceiver(wanted, receiver, site.unit());
      if (fit >= leastFit) {
        Inference inference = new Inference(binder, site.unit(), Substitution.EMPTY);
        inference.match(wanted, receiver);
        candidates.add(new Candidate(new Found(method, inference.result(), true), fit, distance));
        if (fit == Overloads.POSSIBLE || isUnrelated(method, site)) {
          guessed.add(method);
        }
      }
    }
    if (candidates.isEmpty()) {
      return Binding.ABSENT;
    }
    candidates.sort(
        Comparator.comparingInt((Candidate each) -> -each.fit)
            .thenComparingInt(Candidate::distance));
    List<Found> all = new ArrayList<>(candidates.stream().map(Candidate::method).toList());
    all.addAll(own);
    List<Found> chosen =
        guessed.isEmpty() || site.call() < 0
            ? all
            : overloads.choose(all, site.unit(), site.call());
    return guessed.contains(chosen.get(0).decl()) ? Binding.of(all).asPossible() : Binding.of(all);
  }

  private boolean isUnrelated(Decl method, Site site) {
    return !method.isInLibrary()
        && projects.distance(site.file(), method.file()) == Projects.UNRELATED;
  }

  /** How far out a site finds a method: first by project, then by namespace. */
  private int distance(Decl method, Site site) {
    if (method.isInLibrary()) {
      return Integer.MAX_VALUE;
    }
    if (!binder.rules(site.unit()).members().isAccessible(method, site)
        || (isUnrelated(method, site) && !binder.guesses().canLoad(site.file(), method.file()))) {
      return UNSEEN;
    }
    String namespace = CSharpNames.namespaceOf(method).qualifiedName();
    List<Surroundings.Level> levels = names.around(site).levels;
    int project = projects.distance(site.file(), method.file());
    for (int i = 0; i < levels.size(); i++) {
      if (levels.get(i).namespace().equals(namespace)
          || levels.get(i).opened().contains(namespace)) {
        return project * levels.size() + i;
      }
    }
    for (Value imported : names.staticImports(site)) {
      if (imported instanceof Value.Instance type
          && names.parts(type.type()).contains(classOf(method))) {
        return (project + 1) * levels.size();
      }
    }
    return UNSEEN;
  }

  private List<Decl> named(Site site) {
    return byName.get(site.name(), () -> findNamed(site));
  }

  private List<Decl> findNamed(Site site) {
    List<SourceFile> files = binder.snapshot().declaring(Keys.member(Keys.hash(site.name())));
    files.retainAll(extending.get());
    List<Decl> found = new ArrayList<>();
    for (Unit unit : withStubs(files, site)) {
      found.addAll(unit.named(site.name()));
    }
    found.removeIf(decl -> receiverOf(decl) == null);
    return found;
  }

  private List<Unit> withStubs(Collection<SourceFile> files, Site site) {
    Rules rules = binder.rules(site.unit());
    return Stream.concat(
            files.stream().filter(rules::isKin).map(binder::unit), Stream.ofNullable(rules.stubs()))
        .toList();
  }
}

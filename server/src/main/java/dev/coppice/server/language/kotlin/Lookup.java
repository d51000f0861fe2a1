package dev.coppice.server.language.kotlin;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy.Layer;
import dev.coppice.server.bind.Members;
import dev.coppice.server.bind.Overloads;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.language.java.Accessors;
import dev.coppice.server.language.java.JavaMembers;
import dev.coppice.server.language.kotlin.KotlinCalls.Verdict;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.JvmFacts;
import dev.coppice.worker.facts.JvmFacts.JvmMark;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One search for a name, through Kotlin's levels: locals, receivers with their extensions, imports,
 * the package, and the library. The first level with something that serves the use wins.
 */
final class Lookup {
  /** Gives what one scope, receiver or package has under a name. */
  private interface Level extends Function<Site, Binding> {}

  private final KotlinRules rules;
  private final Binder binder;
  private final Site site;
  private final KotlinValues receivers;
  private final Extensions extensions;
  private final boolean isCall;

  /** What might serve, should no level have anything that surely does. */
  private Binding fallback = Binding.ABSENT;

  Lookup(KotlinRules rules, Site site) {
    this.rules = rules;
    this.binder = rules.binder();
    this.site = site;
    this.receivers = rules.valueRules;
    this.extensions = new Extensions(rules, site);
    this.isCall = site.call() >= 0;
  }

  Binding bare() {
    return local().or(this::ofImplicitReceivers).or(this::inFile).or(() -> fallback);
  }

  Binding memberOf(Value given) {
    Value receiver = rules.callRules.asTypeArgument(given, site.unit());
    Binding found = Binding.ABSENT;
    if (receiver instanceof Value.Type && receiver.instance() instanceof Value.Instance object) {
      if (object.type().kind() == Kind.ENUM && site.name().equals("entries")) {
        return Binding.to(binder.values().builtin("List", site.unit(), object));
      }
      Value companion = rules.mapped.companionOf(object.type(), site);
      found = companion.isKnown() ? on(companion) : found;
    }
    return found
        .or(() -> on(receiver))
        .or(() -> ofJavaClass(receiver))
        .or(() -> fallback)
        .or(() -> ofLibrary(receiver));
  }

  /** The nearest extensions of the name, whatever they extend. */
  List<Decl> anyExtension() {
    List<Decl> found = new ArrayList<>();
    for (Level level : extensionLevels()) {
      for (Found each : found.isEmpty() ? level.apply(site).found() : List.<Found>of()) {
        Found bound = new Found(each.decl(), each.with(), true);
        if (each.decl().has(JvmMark.EXTENSION)
            && rules.callRules.verdict(bound, site) == Verdict.YES) {
          found.add(each.decl());
        }
      }
    }
    return found;
  }

  /** What only Java's class of a mapped type has, as in {@code Integer.parseInt}. */
  private Binding ofJavaClass(Value receiver) {
    boolean bound = !(receiver instanceof Value.Type);
    Binding all = binder.members().inherited(bound ? receiver : receiver.instance(), bound, site);
    return all.hasDecls() && MappedTypes.isReplaced(all.first().scope())
        ? serving(all, null)
        : Binding.ABSENT;
  }

  /** Where no member and no extension in sight serves, a library may have one that does. */
  private Binding ofLibrary(Value receiver) {
    Binding unfit = binder.members().of(receiver, site);
    // A property may yet be called through an extension named invoke.
    return unfit.isAbsent() || (unfit.hasDecls() && unfit.first().kind().isFunction())
        ? Binding.external(site.name(), "")
        : unfit.asPossible();
  }

  /** A name that is imported from a library serves, unless something nearer might be called. */
  private Binding inFile() {
    Binding imported = binder.scopes().visibleIn(site.unit().root(), site);
    return imported.isAbsent() || imported.hasDecls() || (isCall && fallback.hasDecls())
        ? firstOf(fileLevels(), null)
        : imported;
  }

  /** A local hides every receiver's members, even those of a receiver further in. */
  private Binding local() {
    // Initializers see the primary constructor's parameters, and methods do not.
    boolean initializes = true;
    for (Decl scope = site.scope(); !scope.isFile(); scope = scope.scope()) {
      Binding found;
      if (!scope.kind().holdsMembers()) {
        found = lacksIt(scope) ? Binding.ABSENT : pick(localsOf(scope), null);
        initializes &= scope.kind() != Kind.METHOD && scope.kind() != Kind.CONSTRUCTOR;
      } else {
        found = binder.scopes().typeParameterOf(scope, site);
        for (Decl constructor : initializes ? scope.children(Kind.CONSTRUCTOR) : List.<Decl>of()) {
          if (found.isAbsent() && constructor.name().isEmpty()) {
            found = pick(localsOf(constructor), null);
          }
        }
        initializes = scope.has(Flag.LOCAL);
      }
      if (!found.isAbsent()) {
        return found;
      }
    }
    return Binding.ABSENT;
  }

  /** Whether {@code it} is sought in a lambda that is known to take no parameter. */
  private boolean lacksIt(Decl scope) {
    if (!site.name().equals(JvmFacts.IT) || scope.kind() != Kind.FUNCTION) {
      return false;
    }
    Found signature = receivers.signatureOf(scope);
    return signature != null && binder.calls().parameters(signature).isEmpty();
  }

  private Binding ofImplicitReceivers() {
    Binding found = Binding.ABSENT;
    for (Decl scope = site.scope(); found.isAbsent() && !scope.isFile(); scope = scope.scope()) {
      if (site.spaces() != Space.TYPE) {
        for (Value receiver : receivers.receiversIn(scope, site)) {
          found = found.or(() -> on(receiver));
        }
      } else if (scope.kind().holdsMembers()) {
        found = nestedType(scope);
      }
    }
    return found;
  }

  /** A class's own nested types are found without its supertypes, which may name them. */
  private Binding nestedType(Decl type) {
    Members members = binder.members();
    return binder
        .scopes()
        .declaredIn(type, site, decl -> true)
        .or(() -> members.inherited(new Value.Variable(type), true, site))
        .or(() -> members.inherited(JavaMembers.companionOf(type), true, site));
  }

  /** A receiver's member, or else an extension of it. */
  private Binding on(Value receiver) {
    Binding member = pick(at -> declaredIn(receiver, at), null);
    if (member.hasDecls() && mayBeRedefined(member.first())) {
      Decl owner = member.first().scope();
      // Without Kotlin's sources, Java's method gives the type but is no definition.
      return pick(rules.packages::importedByDefault, receiver)
          .or(
              () ->
                  MappedTypes.isReplaced(owner) && !member.first().isStub()
                      ? Binding.to(binder.values().of(member))
                      : member);
    }
    return site.spaces() == Space.TYPE || receiver instanceof Value.Type
        ? member
        : member.or(() -> firstOf(extensionLevels(), receiver)).or(() -> ofItems(receiver));
  }

  /** Whether it is one of Java's standard methods, for which Kotlin may have its own version. */
  private static boolean mayBeRedefined(Decl member) {
    return member.isStub()
        || (MappedTypes.isMapped(member.scope()) && !member.has(Flag.STATIC))
        || (member.isInLibrary() && member.name().equals("forEach"));
  }

  /** The stubs' extensions of iterables, which they do not repeat for arrays and maps. */
  private Binding ofItems(Value receiver) {
    if (!site.isWritten() || binder.scopes().inStubs(site).isAbsent()) {
      return Binding.ABSENT;
    }
    Value iterator = binder.members().valueOf(receiver, "iterator", site.scope());
    List<Value> items = binder.values().typeArguments(binder.calls().returnedBy(iterator));
    return items.size() == 1
        ? pick(
            binder.scopes()::inStubs,
            binder.values().builtin("Iterable", site.unit(), items.get(0)))
        : Binding.ABSENT;
  }

  /** A receiver's own member, or the Java accessor that stands for a property. */
  private Binding declaredIn(Value receiver, Site at) {
    boolean bound = !(receiver instanceof Value.Type);
    Value object = bound ? receiver : receiver.instance();
    List<Layer> layers = rules.mapped.layersOf(object, at);
    Binding found = binder.members().inLayers(layers, object, bound, at);
    if (!bound && found.hasDecls() && needsObject(found.first())) {
      return Binding.ABSENT;
    }
    if (found.hasDecls() || isCall || !at.wants(Space.VALUE)) {
      return found;
    }
    boolean isWrite = site.isWritten() && site.unit().exprs().isWrite(site.reference());
    for (String name : Accessors.of(at.name(), isWrite)) {
      for (Found each :
          binder
              .members()
              .inLayers(layers, object, bound, at.asking(name, Space.CALLABLE))
              .found()) {
        if (each.decl().file().language() == Language.JAVA
            && binder.overloads().takes(each, isWrite ? 1 : 0)) {
          return new Binding(Binding.State.EXACT, List.of(each), binder.calls().returned(each), "");
        }
      }
    }
    return found;
  }

  private static boolean needsObject(Decl member) {
    return member.file().language() == Language.KOTLIN
        && !member.has(Flag.STATIC)
        && (member.kind() == Kind.METHOD || member.kind() == Kind.PROPERTY);
  }

  private Level localsOf(Decl scope) {
    return at -> binder.scopes().visibleIn(scope, at);
  }

  private List<Level> extensionLevels() {
    List<Level> levels = new ArrayList<>();
    for (Decl scope = site.scope(); !scope.isFile(); scope = scope.scope()) {
      if (!scope.kind().holdsMembers()) {
        levels.add(localsOf(scope));
      }
    }
    for (Decl scope = site.scope(); !scope.isFile(); scope = scope.scope()) {
      for (Value receiver : receivers.receiversIn(scope, site)) {
        levels.add(at -> binder.members().inherited(receiver, true, at));
      }
    }
    levels.addAll(fileLevels());
    return levels;
  }

  private List<Level> fileLevels() {
    Decl file = site.unit().root();
    List<Level> levels = new ArrayList<>();
    levels.add(at -> binder.scopes().declaredIn(file, at, Lookup::isImport));
    levels.add(this::inOwnPackage);
    for (Decl wildcard : file.declared("*")) {
      Value source = binder.values().of(file.unit(), wildcard.valueExpr());
      levels.add(
          at ->
              source instanceof Value.Namespace namespace
                  ? rules.packages.in(namespace.path(), at)
                  : binder.members().inherited(source.instance(), false, at));
    }
    levels.add(rules.packages::importedByDefault);
    return levels;
  }

  private static boolean isImport(Decl decl) {
    return decl.kind() == Kind.ALIAS && !decl.has(JvmMark.JAVA_ONLY);
  }

  /** The file's own declarations come first, and may be private. */
  private Binding inOwnPackage(Site at) {
    Decl file = site.unit().root();
    Binding own = binder.scopes().declaredIn(file, at, decl -> decl.kind() != Kind.ALIAS);
    Binding all = rules.packages.in(file.qualifiedName(), at);
    List<Found> found = new ArrayList<>(own.found());
    all.found().stream()
        .filter(each -> !each.decl().unit().equals(file.unit()))
        .forEach(found::add);
    return own.isAbsent() && !found.isEmpty() ? all.narrowedTo(found) : Binding.of(found);
  }

  private Binding firstOf(List<Level> levels, @Nullable Value receiver) {
    Binding found = Binding.ABSENT;
    for (Level level : levels) {
      found = found.or(() -> pick(level, receiver));
    }
    return found;
  }

  /**
   * What serves in a level: extensions of the receiver, or without one whatever is no extension.
   */
  private Binding pick(Level level, @Nullable Value receiver) {
    if (!isCall) {
      return serving(level.apply(site), receiver);
    }
    Binding found = Binding.ABSENT;
    for (int space : new int[] {Space.CALLABLE, Space.TYPE, Space.VALUE}) {
      if (found.isAbsent() && site.wants(space)) {
        found = serving(level.apply(site.asking(site.name(), space)), receiver);
      }
    }
    return found;
  }

  private Binding serving(Binding all, @Nullable Value receiver) {
    List<Found> best = new ArrayList<>();
    int bestFit = 0;
    for (Found each : all.found()) {
      int fit = extensions.fitOf(each, receiver);
      if (fit < Overloads.POSSIBLE || (fit == Overloads.POSSIBLE && each.decl().isInLibrary())) {
        continue;
      }
      Found candidate = receiver == null ? each : extensions.boundTo(each, receiver);
      Verdict verdict = rules.callRules.verdict(candidate, site);
      if (verdict == Verdict.YES && fit > Overloads.POSSIBLE && fit >= bestFit) {
        if (fit > bestFit) {
          best.clear();
        }
        bestFit = fit;
        best.add(candidate);
      } else if (verdict == Verdict.UNCHECKED && fit > Overloads.POSSIBLE && fallback.isAbsent()) {
        fallback = all.narrowedTo(List.of(candidate));
      } else if (verdict != Verdict.NO
          && !fallback.isExact()
          && !fallback.decls().contains(each.decl())) {
        List<Found> doubtful = new ArrayList<>(fallback.found());
        doubtful.add(candidate);
        fallback = Binding.of(doubtful).asPossible();
      }
    }
    return best.isEmpty() ? Binding.ABSENT : all.narrowedTo(best);
  }
}

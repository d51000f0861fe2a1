package dev.coppice.server.language.kotlin;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Inference;
import dev.coppice.server.bind.Overloads;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.language.java.Accessors;
import dev.coppice.server.language.java.KotlinMembers;
import dev.coppice.server.language.kotlin.Applicability.Verdict;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.KotlinForms;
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
  private final Receivers receivers;
  private final Applicability use;

  /** The first candidates that might serve, should no level have any that surely do. */
  private Binding fallback = Binding.ABSENT;

  Lookup(KotlinRules rules, Binder binder, Site site) {
    this.rules = rules;
    this.binder = binder;
    this.site = site;
    this.receivers = new Receivers(binder);
    this.use = new Applicability(binder, site);
  }

  Binding bare() {
    Binding found = local();
    found = found.isAbsent() ? ofImplicitReceivers() : found;
    if (found.isAbsent()) {
      Binding imported = binder.scopes().visibleIn(site.unit().root(), site);
      if (!imported.isAbsent() && !imported.hasDecls() && !(use.isCall() && fallback.hasDecls())) {
        return imported;
      }
      found = firstOf(fileLevels(), null);
    }
    found = found.isAbsent() ? fallback : found;
    return found.isAbsent() ? rules.unimported(site) : found;
  }

  Binding memberOf(Value receiver) {
    Binding found = Binding.ABSENT;
    if (receiver instanceof Value.Type && receiver.instance() instanceof Value.Instance object) {
      Value companion = KotlinMembers.companionOf(binder, object.type());
      found = companion.isKnown() ? on(companion) : found;
      if (object.type().kind() == Kind.ENUM && site.name().equals("entries")) {
        return Binding.to(binder.values().builtin("List", site.unit(), object));
      }
    }
    found = found.isAbsent() ? on(receiver) : found;
    if (!found.isAbsent() || fallback.hasDecls()) {
      return found.isAbsent() ? fallback : found;
    }
    Binding rest = binder.members().of(receiver, site);
    return rest.hasDecls() ? Binding.to(Value.UNKNOWN) : rest;
  }

  /** The nearest extensions of the name, whatever they extend. */
  Binding anyExtension() {
    for (Level level : extensionLevels()) {
      List<Found> found = new ArrayList<>();
      for (Found each : level.apply(site).found()) {
        Found bound = new Found(each.decl(), each.with(), true);
        if (each.decl().has(KotlinForms.EXTENSION) && use.of(bound) == Verdict.YES) {
          found.add(bound);
        }
      }
      if (!found.isEmpty()) {
        return Binding.of(found);
      }
    }
    return Binding.ABSENT;
  }

  /** A local hides every receiver's members, even those of a receiver further in. */
  private Binding local() {
    boolean initializes = true;
    for (Decl scope = site.scope(); !scope.isFile(); scope = scope.scope()) {
      Decl holder = scope;
      Binding found = Binding.ABSENT;
      if (!scope.kind().holdsMembers()) {
        found = lacksIt(scope) ? found : pick(at -> binder.scopes().visibleIn(holder, at), null);
        initializes &= scope.kind() != Kind.METHOD && scope.kind() != Kind.CONSTRUCTOR;
      } else {
        found = binder.scopes().typeParameterOf(scope, site);
        for (Decl constructor : initializes ? scope.children(Kind.CONSTRUCTOR) : List.<Decl>of()) {
          if (found.isAbsent() && constructor.name().isEmpty()) {
            found = pick(at -> binder.scopes().visibleIn(constructor, at), null);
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
    if (!site.name().equals(KotlinForms.IT) || scope.kind() != Kind.FUNCTION) {
      return false;
    }
    Found signature = receivers.signatureOf(scope);
    return signature != null && binder.calls().parameters(signature).isEmpty();
  }

  private Binding ofImplicitReceivers() {
    for (Decl scope = site.scope(); !scope.isFile(); scope = scope.scope()) {
      for (Value receiver :
          site.spaces() == Space.TYPE ? List.<Value>of() : receivers.of(scope, site)) {
        Binding found = on(receiver);
        if (!found.isAbsent()) {
          return found;
        }
      }
      Binding nested = site.spaces() == Space.TYPE ? nestedType(scope) : Binding.ABSENT;
      if (nested.hasDecls()) {
        return nested;
      }
    }
    return Binding.ABSENT;
  }

  private Binding nestedType(Decl scope) {
    if (!scope.kind().holdsMembers()) {
      return Binding.ABSENT;
    }
    Binding found = binder.scopes().declaredIn(scope, site, decl -> true);
    if (found.isAbsent()) {
      found = binder.members().inherited(new Value.Variable(scope), true, site);
    }
    return found.isAbsent()
            && KotlinMembers.companionOf(binder, scope) instanceof Value.Instance companion
        ? binder.scopes().declaredIn(companion.type(), site, decl -> true)
        : found;
  }

  /** A receiver's member, or else an extension of it. */
  private Binding on(Value receiver) {
    Binding member = pick(at -> declaredIn(receiver, at), null);
    if (member.hasDecls() && member.first().isInLibrary()) {
      // Where Kotlin redefines one of Java's standard methods, its own version counts.
      Binding redefined = pick(binder.scopes()::inStubs, receiver);
      return redefined.isAbsent() ? member : redefined;
    }
    boolean extensible = site.spaces() != Space.TYPE && !(receiver instanceof Value.Type);
    if (!member.isAbsent() || !extensible) {
      return member;
    }
    Binding extension = firstOf(extensionLevels(), receiver);
    return extension.isAbsent() ? ofItems(receiver) : extension;
  }

  /** The library's extensions of iterables, which it does not repeat for arrays and maps. */
  private Binding ofItems(Value receiver) {
    if (site.offset() < 0 || binder.scopes().inStubs(site).isAbsent()) {
      return Binding.ABSENT;
    }
    if (!(binder.members().valueOf(receiver, "iterator", site.scope())
        instanceof Value.Callable iterator)) {
      return Binding.ABSENT;
    }
    List<Value> items =
        binder.values().typeArguments(binder.calls().returned(iterator.overloads().get(0)));
    return items.size() == 1
        ? pick(
            binder.scopes()::inStubs,
            binder.values().builtin("Iterable", site.unit(), items.get(0)))
        : Binding.ABSENT;
  }

  private Binding declaredIn(Value receiver, Site at) {
    boolean bound = !(receiver instanceof Value.Type);
    Value object = bound ? receiver : receiver.instance();
    Binding found = binder.members().inherited(object, bound, at);
    if (!bound && found.hasDecls() && needsObject(found.first())) {
      return Binding.ABSENT;
    }
    if (found.hasDecls() || use.isCall() || (at.spaces() & Space.VALUE) == 0) {
      return found;
    }
    String name = use.isWrite() ? Accessors.setter(at.name()) : Accessors.getter(at.name());
    for (Found each :
        binder.members().inherited(object, bound, at.asking(name, Space.CALLABLE)).found()) {
      if (each.decl().file().language() == Language.JAVA
          && binder.overloads().takes(each, use.isWrite() ? 1 : 0)) {
        return Binding.of(List.of(each));
      }
    }
    return found;
  }

  private static boolean needsObject(Decl member) {
    return member.file().language() == Language.KOTLIN
        && (member.kind() == Kind.METHOD || member.kind() == Kind.PROPERTY);
  }

  private List<Level> extensionLevels() {
    List<Level> levels = new ArrayList<>();
    for (Decl scope = site.scope(); !scope.isFile(); scope = scope.scope()) {
      Decl holder = scope;
      if (!scope.kind().holdsMembers()) {
        levels.add(at -> binder.scopes().visibleIn(holder, at));
      }
    }
    for (Decl scope = site.scope(); !scope.isFile(); scope = scope.scope()) {
      for (Value receiver : receivers.of(scope, site)) {
        levels.add(at -> binder.members().inherited(receiver, true, at));
      }
    }
    levels.addAll(fileLevels());
    return levels;
  }

  private List<Level> fileLevels() {
    Decl file = site.unit().root();
    List<Level> levels = new ArrayList<>();
    levels.add(at -> binder.scopes().declaredIn(file, at, decl -> decl.kind() == Kind.ALIAS));
    levels.add(
        at -> {
          List<Found> found =
              new ArrayList<>(
                  binder.scopes().declaredIn(file, at, decl -> decl.kind() != Kind.ALIAS).found());
          for (Found each : rules.inPackage(file.qualifiedName(), at).found()) {
            if (!each.decl().unit().equals(file.unit())) {
              found.add(each);
            }
          }
          return Binding.of(found);
        });
    for (Decl wildcard : file.declared("*")) {
      Value source = binder.values().of(file.unit(), wildcard.valueExpr());
      levels.add(
          at ->
              source instanceof Value.Namespace namespace
                  ? rules.inPackage(namespace.path(), at)
                  : binder.members().inherited(source.instance(), false, at));
    }
    levels.add(at -> binder.scopes().inStubs(at).from("kotlin"));
    return levels;
  }

  private Binding firstOf(List<Level> levels, @Nullable Value receiver) {
    for (Level level : levels) {
      Binding found = pick(level, receiver);
      if (!found.isAbsent()) {
        return found;
      }
    }
    return Binding.ABSENT;
  }

  /**
   * What serves in a level: extensions of the receiver, or without one whatever is no extension.
   */
  private Binding pick(Level level, @Nullable Value receiver) {
    if (!use.isCall()) {
      return serving(level.apply(site), receiver);
    }
    Binding found = Binding.ABSENT;
    for (int space : new int[] {Space.CALLABLE, Space.TYPE, Space.VALUE}) {
      if (found.isAbsent() && (site.spaces() & space) != 0) {
        found = serving(level.apply(site.asking(site.name(), space)), receiver);
      }
    }
    return found;
  }

  private Binding serving(Binding all, @Nullable Value receiver) {
    List<Found> best = new ArrayList<>();
    int bestFit = 0;
    for (Found each : all.found()) {
      int fit = fitOf(each, receiver);
      if (fit < Overloads.POSSIBLE || (fit == Overloads.POSSIBLE && each.decl().isInLibrary())) {
        continue;
      }
      Found candidate = receiver == null ? each : boundTo(each, receiver);
      Verdict verdict = use.of(candidate);
      if (verdict == Verdict.YES && fit > Overloads.POSSIBLE && fit >= bestFit) {
        if (fit > bestFit) {
          best.clear();
        }
        bestFit = fit;
        best.add(candidate);
      } else if (verdict != Verdict.NO && fallback.isAbsent()) {
        fallback = all.narrowedTo(List.of(candidate));
      }
    }
    return best.isEmpty() ? Binding.ABSENT : all.narrowedTo(best);
  }

  private int fitOf(Found candidate, @Nullable Value receiver) {
    Decl decl = candidate.decl();
    if (receiver == null) {
      return decl.has(KotlinForms.EXTENSION) ? Overloads.MISFIT : Overloads.EXACT;
    }
    if (!decl.has(KotlinForms.EXTENSION)) {
      // A value whose function type has a receiver is called as an extension is.
      boolean extension =
          use.isCall()
              && decl.has(Space.VALUE)
              && binder.values().of(candidate) instanceof Value.Callable function
              && receivers.written(function.overloads().get(0)).isKnown();
      return extension ? Overloads.CONVERTED : Overloads.MISFIT;
    }
    Value wanted = receivers.written(candidate);
    return wanted instanceof Value.Variable && receiver instanceof Value.Callable
        ? Overloads.CONVERTED
        : rules.fit(wanted, receiver, site.unit());
  }

  private Found boundTo(Found extension, Value receiver) {
    Inference inference = new Inference(binder, site.unit(), extension.with());
    inference.match(receivers.written(new Found(extension.decl())), receiver);
    return new Found(extension.decl(), inference.result(), true);
  }
}

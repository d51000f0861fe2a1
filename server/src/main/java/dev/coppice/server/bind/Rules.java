package dev.coppice.server.bind;

import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Language;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How one language binds, for one binder. The choices in which languages differ are grouped in six
 * interfaces, whose default methods do what most languages do. A language implements only those
 * that it needs.
 */
public final class Rules {
  private static final class Usual extends RuleSet
      implements NameRules, MemberRules, ValueRules, CallRules, UseRules, CompletionRules {
    Usual(Binder binder) {
      super(binder);
    }
  }

  private final Binder binder;
  private final Language language;
  private final String stubs;
  private final Set<Trait> traits;
  private final NameRules names;
  private final MemberRules members;
  private final ValueRules values;
  private final CallRules calls;
  private final UseRules uses;
  private final CompletionRules completion;
  private final List<ConventionRules> conventions = new ArrayList<>();

  /**
   * Gathers a language's rules.
   *
   * @param language the first of its {@linkplain Language#family family}
   * @param stubs the name of the stubs of its standard library, or empty
   * @param sets each serves for those of the six interfaces that it is the first to implement, and
   *     all that are {@link ConventionRules} count
   */
  public Rules(Binder binder, Language language, String stubs, Set<Trait> traits, RuleSet... sets) {
    this.binder = binder;
    this.language = language;
    this.stubs = stubs;
    this.traits = traits;
    Usual usual = new Usual(binder);
    names = first(NameRules.class, sets, usual);
    members = first(MemberRules.class, sets, usual);
    values = first(ValueRules.class, sets, usual);
    calls = first(CallRules.class, sets, usual);
    uses = first(UseRules.class, sets, usual);
    completion = first(CompletionRules.class, sets, usual);
    for (RuleSet set : sets) {
      if (set instanceof ConventionRules convention) {
        conventions.add(convention);
      }
    }
  }

  /** What a bare name refers to, by the language's rules and then by its frameworks'. */
  Binding lookup(Site site) {
    Binding found = names.lookup(site);
    for (ConventionRules convention : conventions) {
      found = convention.lookup(site, found);
    }
    return found;
  }

  public NameRules names() {
    return names;
  }

  public MemberRules members() {
    return members;
  }

  public ValueRules values() {
    return values;
  }

  public CallRules calls() {
    return calls;
  }

  public UseRules uses() {
    return uses;
  }

  public CompletionRules completion() {
    return completion;
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  public boolean isKin(Language other) {
    return language.isKin(other);
  }

  public boolean isKin(SourceFile file) {
    return isKin(file.language());
  }

  /** The stubs of its standard library, if it has any. */
  public @Nullable Unit stubs() {
    return stubs.isEmpty()
        ? null
        : binder.unit(binder.snapshot().libraries().stubs(stubs, language));
  }

  private static <T> T first(Class<T> type, RuleSet[] sets, T usual) {
    for (RuleSet set : sets) {
      if (type.isInstance(set)) {
        return type.cast(set);
      }
    }
    return usual;
  }
}

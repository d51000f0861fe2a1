package dev.coppice.server.language.c;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Inference;
import dev.coppice.server.bind.MemberRules;
import dev.coppice.server.bind.Overloads;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Preference;
import dev.coppice.worker.facts.CFacts.CMark;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds members. A member is always declared in its class, so a definition outside the class is no
 * place to look for them.
 */
final class CMembers extends RuleSet implements MemberRules {
  /** Where more types have a member of some name, none of them is offered as a guess. */
  private static final int FEW_TYPES = 2;

  private final Includes includes;
  private final Likelihoods likelihoods;
  private final Conversions conversions;
  private final SystemNames system;
  private final StubTypes stubs;
  private final Cache<Decl, List<Decl>> specializations = binder.cache(List.of());

  CMembers(
      Binder binder,
      Includes includes,
      Likelihoods likelihoods,
      Conversions conversions,
      SystemNames system,
      StubTypes stubs) {
    super(binder);
    this.system = system;
    this.stubs = stubs;
    this.includes = includes;
    this.likelihoods = likelihoods;
    this.conversions = conversions;
  }

  @Override
  public Binding member(Value receiver, Site site) {
    Value target = CValues.pointee(receiver);
    if (target instanceof Value.External item
        && item.name().isEmpty()
        && item.arguments().size() == 1) {
      // It was taken out of a library's template of one type, so it is probably of that type.
      Binding likely = member(item.arguments().get(0), site);
      return likely.hasDecls() ? likely.asPossible() : members.of(item, site);
    }
    Value object = specialized(completed(target.instance(), site.file()), site.unit());
    Binding found = members.of(target instanceof Value.Type ? object.asType() : object, site);
    if (found.hasDecls()
        && found.first().kind() == Kind.TYPE_ALIAS
        && isChosenByValue(target, site)) {
      return new Binding(found.state(), found.found(), CValues.outside(found.first()), "");
    }
    List<Found> variants = new ArrayList<>(found.found());
    variants.sort(Comparator.comparing(Found::decl, likelihoods.order()));
    return found
        .narrowedTo(variants)
        .or(() -> Lookups.injected(hierarchy.of(object, site.unit()), site))
        .or(() -> undeclared(object, site));
  }

  /**
   * A library may give a field a second name by a macro, or declare members where none are seen.
   */
  private Binding undeclared(Value object, Site site) {
    if (hierarchy.of(object, site.unit()).layers().stream()
        .noneMatch(layer -> layer.holder().isInLibrary())) {
      return Binding.ABSENT;
    }
    Binding macro = system.find("", site.asking(site.name(), Space.MACRO));
    return macro.hasDecls()
            && macro.first().kind() == Kind.MACRO
            && !macro.first().has(CMark.FUNCTION_LIKE)
        ? macro
        : Binding.external(site.name(), "");
  }

  /** Whether a constant decides what a library template's member is, as in {@code conditional}. */
  private boolean isChosenByValue(Value receiver, Site site) {
    return receiver.instance() instanceof Value.Instance object
        && StubTypes.isReal(object.type())
        && !object.type().declared(site.name()).isEmpty()
        && specializations(object.type(), site.file()).stream()
            .anyMatch(
                each ->
                    values.of(each.unit(), each.valueExpr()) instanceof Value.Tuple patterns
                        && patterns.items().stream().anyMatch(Value.Constant.class::isInstance));
  }

  /** A library's header may only announce a type that the asker's other includes define. */
  private Value completed(Value value, SourceFile asker) {
    if (!(value instanceof Value.Instance object)
        || !StubTypes.isReal(object.type())
        || !object.type().has(Flag.BODILESS)) {
      return value;
    }
    Value defined = new Value.Instance(system.definition(object.type(), asker), Substitution.EMPTY);
    return values.applied(defined.asType(), values.typeArguments(object)).instance();
  }

  @Override
  public @Nullable Value delegate(Value receiver, Site site) {
    return CValues.target(receiver);
  }

  @Override
  public List<Value> supertypes(Decl decl) {
    List<Value> bases = hierarchy.writtenSupertypes(decl);
    bases.replaceAll(base -> specialized(base, decl.unit()));
    if (StubTypes.isReal(decl) && decl.kind().isClassLike()) {
      bases.replaceAll(base -> base.or(() -> CValues.outside(decl)));
      bases.addAll(stubs.argumentBases(decl));
    }
    return bases;
  }

  /** Unlike the usual guess, it follows includes all the way, and passes over other builds. */
  @Override
  public List<Decl> guess(Unit unit, int reference) {
    Site site = Site.of(unit, reference);
    if (unit.file().language() != Language.C && binder.guesses().isStandard(site)) {
      return List.of();
    }
    List<SourceFile> files = includes.declaring(Keys.member(Keys.hash(site.name())));
    SourceFile home = homeOfChain(unit, reference);
    Preference.keep(files, file -> file == home);
    Preference.keep(files, file -> includes.reaches(unit.file(), file));
    List<Decl> found = binder.guesses().inFew(files, site);
    if (likelihoods.of(site).isAtLeast(Likelihood.OPEN)) {
      found.removeIf(decl -> includes.likelihood(decl, site) == Likelihood.NEVER);
      Preference.keep(found, decl -> includes.likelihood(decl, site).isAtLeast(Likelihood.OPEN));
    }
    Binding all = Binding.ofDecls(found).asPossible();
    Binding fitting = site.call() < 0 ? all : overloads.narrow(all, unit, site.call());
    List<Decl> likeliest = binder.guesses().likeliest(fitting.decls(), unit, reference);
    return likeliest.stream().map(Decl::owner).distinct().count() > FEW_TYPES
        ? List.of()
        : likeliest;
  }

  /** The file of the macro with which a chain of members and calls begins; else the chain's own. */
  private SourceFile homeOfChain(Unit unit, int expr) {
    if (unit.exprs().is(expr, Op.MEMBER) || unit.exprs().is(expr, Op.CALL)) {
      return homeOfChain(unit, unit.exprs().first(expr));
    }
    Binding root = unit.exprs().is(expr, Op.NAME) ? binder.bind(unit, expr) : Binding.ABSENT;
    return root.hasDecls() && root.first().kind() == Kind.MACRO ? root.first().file() : unit.file();
  }

  /** An object of the specialization whose arguments match an object's, or else that object. */
  private Value specialized(Value value, Unit asker) {
    if (!(value instanceof Value.Instance object)
        || object.type().isStub()
        || object.type().has(CMark.SPECIALIZATION)
        || values.typeParameters(object.type()).isEmpty()) {
      return value;
    }
    Value best = value;
    // A template without a body has nothing to offer but its specializations.
    int bestScore = object.type().has(Flag.BODILESS) ? -1 : 0;
    for (Decl each : specializations(object.type(), asker.file())) {
      if (values.of(each.unit(), each.valueExpr()).instance() instanceof Value.Tuple patterns) {
        Inference inference = new Inference(binder, asker, Substitution.EMPTY);
        int score = score(patterns.items(), values.typeArguments(object), inference, asker);
        if (score > bestScore) {
          best = new Value.Instance(each, inference.result());
          bestScore = score;
        }
      }
    }
    return best;
  }

  /** Those that stand beside a class template, or that the asker includes. */
  private List<Decl> specializations(Decl template, SourceFile asker) {
    return specializations.get(
        template,
        asker.id(),
        () -> {
          Decl owner = template.owner();
          Stream<Decl> namesakes =
              template.isInLibrary() && owner.kind().isModule()
                  ? system.namesakes(template, asker).stream()
                  : owner.kind().isModule()
                      ? includes.declaring(owner.qualifiedName(), template.name()).stream()
                          .filter(file -> includes.reaches(asker, file))
                          .flatMap(
                              file ->
                                  scopes
                                      .inNamespace(
                                          binder.unit(file), owner.qualifiedName(), template.name())
                                      .stream())
                      : owner.declared(template.name()).stream();
          return namesakes
              .filter(decl -> decl.has(CMark.SPECIALIZATION) && !decl.has(Flag.BODILESS))
              .toList();
        });
  }

  /** Positive only where all of the patterns surely match. */
  private int score(List<Value> patterns, List<Value> given, Inference inference, Unit asker) {
    int score = 0;
    for (int i = 0; i < Math.min(patterns.size(), given.size()); i++) {
      Value pattern = patterns.get(i);
      Value argument = given.get(i);
      if (pattern instanceof Value.Callable && argument instanceof Value.Callable) {
        score++;
      } else if (!(pattern instanceof Value.Variable)) {
        int fit = conversions.standardFit(pattern, argument, asker);
        if (fit <= Overloads.SUBTYPE) {
          return 0;
        }
        score += fit;
      }
      inference.match(pattern, argument);
    }
    return score;
  }
}

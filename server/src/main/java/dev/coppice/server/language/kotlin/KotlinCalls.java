package dev.coppice.server.language.kotlin;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.CallRules;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.Overloads;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.java.JavaMembers;
import dev.coppice.server.language.java.JvmTypes;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Space;
import java.util.List;
import java.util.Set;

/** Kotlin's calls. They convert arguments as Java's do, but know no primitives. */
final class KotlinCalls extends RuleSet implements CallRules {
  /** How well a declaration serves a use. Kotlin looks further out for one that serves better. */
  enum Verdict {
    NO,
    /** The arguments do not fit, as in a call that is half typed. */
    MISFIT,
    /** It cannot be checked, as a value of unknown type that is called. */
    UNCHECKED,
    YES
  }

  /** The types that a whole number takes where they are wanted, if it is a literal. */
  private static final Set<String> OTHER_WIDTHS = Set.of("Long", "Short", "Byte");

  private final CallRules java;

  KotlinCalls(Binder binder) {
    super(binder);
    java = binder.rules(Language.JAVA).calls();
  }

  Verdict verdict(Found found, Site site) {
    Decl decl = found.decl();
    Unit unit = site.unit();
    int call = site.call();
    if (call < 0 || (decl.kind().isFunction() && overloads.accepts(found, unit, call))) {
      return Verdict.YES;
    }
    if (decl.kind().isFunction()) {
      int count = unit.exprs().operands(call).length;
      boolean tooMany = count > calls.parameters(found).size() && !overloads.takes(found, count);
      return tooMany ? Verdict.NO : Verdict.MISFIT;
    }
    Value value = values.of(found);
    if (value instanceof Value.Type) {
      List<Found> constructors = calls.constructors(value.instance(), unit);
      boolean fits =
          constructors.isEmpty()
              ? decl.kind() != Kind.INTERFACE
              : constructors.stream().anyMatch(each -> overloads.accepts(each, unit, call));
      return fits || decl.isInLibrary() ? Verdict.YES : Verdict.UNCHECKED;
    }
    if (value instanceof Value.Callable || !invoke(value, unit).isEmpty()) {
      return Verdict.YES;
    }
    boolean opaque = !value.isKnown() || value instanceof Value.External;
    return opaque || decl.kind().isType() ? Verdict.UNCHECKED : Verdict.NO;
  }

  @Override
  public List<Found> callOperators(Value object, Hierarchy.Ancestry ancestry, Unit asker) {
    List<Found> own = invoke(object, asker);
    return own.isEmpty() ? java.callOperators(object, ancestry, asker) : own;
  }

  @Override
  public Value result(Unit unit, int call) {
    return calls.settledResult(unit, call);
  }

  @Override
  public boolean inheritsConstructors() {
    return false;
  }

  @Override
  public int fit(Value parameter, Value argument, Unit asker) {
    if (argument instanceof Value.Type && argument.instance() instanceof Value.Instance object) {
      argument = JavaMembers.companionOf(object.type());
    }
    if (argument instanceof Value.Callable function) {
      Found given = function.overloads().get(0);
      Found signature = calls.signature(parameter, asker);
      if (signature == null && JvmTypes.nameOf(parameter).equals("Object")) {
        return Overloads.POSSIBLE;
      }
      boolean lambda = given.decl().unit().decls().context(given.decl().id()) >= 0;
      if (lambda
          && signature != null
          && !overloads.takes(given, calls.parameters(signature).size())) {
        return Overloads.MISFIT;
      }
    }
    Value wanted = asTypeArgument(parameter, asker);
    Value given = asTypeArgument(argument, asker);
    return JvmTypes.nameOf(given).equals("Integer")
            && OTHER_WIDTHS.contains(JvmTypes.nameOf(wanted))
        ? Overloads.CONVERTED
        : java.fit(wanted, given, asker);
  }

  /** Of equal overloads, one that leaves out fewer parameters wins. */
  @Override
  public List<Found> breakTie(List<Found> tied, Unit unit, int call) {
    return java.breakTie(
        Overloads.cheapest(tied, each -> calls.parameters(each).size()), unit, call);
  }

  @Override
  public Value gathered(Value item, Decl parameter) {
    String primitive = JvmTypes.BOXES.inverse().get(JvmTypes.nameOf(item));
    return java.gathered(
        primitive == null ? item : values.builtin(primitive, parameter.unit()), parameter);
  }

  @Override
  public Value asTypeArgument(Value value, Unit asker) {
    return java.asTypeArgument(value, asker);
  }

  private List<Found> invoke(Value object, Unit asker) {
    return members
        .inherited(object, true, Site.hidden("invoke", Space.CALLABLE, asker.root()))
        .found();
  }
}

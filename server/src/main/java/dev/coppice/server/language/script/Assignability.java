package dev.coppice.server.language.script;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy.Ancestry;
import dev.coppice.server.bind.Hierarchy.Layer;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.ScriptFacts;
import dev.coppice.worker.facts.Space;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Whether a value is of a type, for conditional types and overloads. Types are structural, but only
 * as much is compared as usually decides: which members there are, their constants, and what an
 * object type spells out in place.
 */
final class Assignability extends RuleSet {
  private static final Set<String> PRIMITIVES =
      Set.of("String", "Number", "Boolean", "BigInt", "Symbol");

  private final TypeSystem types;

  /** The types whose members are being compared. One that recurs is taken to fit. */
  private final Set<Decl> open = new HashSet<>();

  Assignability(Binder binder, TypeSystem types) {
    super(binder);
    this.types = types;
  }

  Fit of(Value source, Value target, Unit asker) {
    return compare(source, target, asker, true);
  }

  /** Leaves out what functions return and properties hold, as that may depend on the overload. */
  Fit ofArgument(Value argument, Value parameter, Unit asker) {
    return argument.isKnown() ? compare(argument, parameter, asker, false) : Fit.MAYBE;
  }

  private Fit compare(Value source, Value target, Unit asker, boolean deep) {
    if (!target.isKnown() || source == target || source == ComputedTypes.NEVER) {
      return Fit.YES;
    }
    if (!source.isKnown() || source instanceof Value.External || source instanceof Value.Module) {
      return Fit.MAYBE;
    }
    return binder.budget().nested(Fit.MAYBE, () -> byForm(source, target, asker, deep));
  }

  private Fit byForm(Value source, Value target, Unit asker, boolean deep) {
    if (source instanceof Value.Union) {
      Set<Fit> fits = EnumSet.noneOf(Fit.class);
      source.options().forEach(option -> fits.add(compare(option, target, asker, deep)));
      // An argument may have been narrowed in a way that is not followed.
      return fits.size() > 1 && !deep ? Fit.MAYBE : Collections.min(fits);
    }
    if (target instanceof Value.Union) {
      Fit best = Fit.NO;
      for (Value option : target.options()) {
        best = best == Fit.YES ? best : best.or(compare(source, option, asker, deep));
      }
      return best;
    }
    if (target instanceof Value.Variable variable) {
      Value bound = Value.anyOf(hierarchy.writtenSupertypes(variable.of()));
      return deep || bound instanceof Value.Variable
          ? Fit.MAYBE
          : compare(source, bound, asker, false);
    }
    if (source instanceof Value.Variable variable && variable.of().kind() == Kind.TYPE_PARAMETER) {
      Value bound = Value.anyOf(hierarchy.writtenSupertypes(variable.of()));
      return deep || bound instanceof Value.Variable
          ? Fit.MAYBE
          : compare(bound, target, asker, false).or(Fit.MAYBE);
    }
    if (source instanceof Value.Projection
        || target instanceof Value.Projection
        || target instanceof Value.External) {
      return Fit.MAYBE;
    }
    if (target instanceof Value.Constant wanted) {
      return ofConstant(source, wanted);
    }
    if (MappedTypes.isKeys(target)) {
      return source instanceof Value.Constant name
          ? types.mapped.hasKey(target, name, asker)
          : Fit.MAYBE;
    }
    if (target instanceof Value.Callable wanted) {
      return ofFunction(source, wanted.overloads().get(0), asker, deep);
    }
    if (target instanceof Value.Type) {
      return source instanceof Value.Type
          ? compare(source.instance(), target.instance(), asker, deep)
          : calls.constructors(source, asker).isEmpty() ? unless(source, asker) : Fit.MAYBE;
    }
    if (target instanceof Value.Tuple wanted) {
      return ofTuple(source, wanted, asker, deep);
    }
    return target instanceof Value.Instance wanted
        ? ofObject(source, wanted, asker, deep)
        : Fit.MAYBE;
  }

  private static Fit ofConstant(Value source, Value.Constant wanted) {
    if (wanted == ComputedTypes.NEVER) {
      return MappedTypes.isKeys(source)
              || (source instanceof Value.Instance object
                  && MappedTypes.isIntersection(object.type()))
          ? Fit.MAYBE
          : Fit.NO;
    }
    if (source instanceof Value.Constant given) {
      return Fit.of(given.text().equals(wanted.text()));
    }
    // Only short strings are kept as constants, and numbers and truth values only in types.
    boolean wider =
        source instanceof Value.Instance object
            && wanted.object() instanceof Value.Instance own
            && (object.type().equals(own.type())
                ? !Globals.standardName(own).equals("String")
                : MappedTypes.isKeys(source));
    return wider ? Fit.MAYBE : Fit.NO;
  }

  private Fit ofFunction(Value source, Found wanted, Unit asker, boolean deep) {
    Found given = calls.signature(source, asker);
    if (given == null) {
      return Globals.standardName(source).equals("Function") ? Fit.MAYBE : unless(source, asker);
    }
    return deep && given.decl().typeExpr() >= 0 && open.add(wanted.decl())
        ? closing(
            wanted.decl(), compare(calls.returned(given), calls.returned(wanted), asker, true))
        : Fit.YES;
  }

  private Fit ofTuple(Value source, Value.Tuple wanted, Unit asker, boolean deep) {
    if (!(source instanceof Value.Tuple given)) {
      return types.isArray(source) && !deep ? Fit.MAYBE : unless(source, asker);
    }
    if (given.items().size() != wanted.items().size()) {
      // An item may be optional, or stand for the rest.
      return given.items().isEmpty() || wanted.items().isEmpty() ? Fit.NO : Fit.MAYBE;
    }
    return pairwise(given.items(), wanted.items(), asker, deep);
  }

  private Fit ofObject(Value source, Value.Instance wanted, Unit asker, boolean deep) {
    String name = Globals.standardName(wanted);
    boolean primitive =
        source instanceof Value.Constant
            || MappedTypes.isKeys(source)
            || PRIMITIVES.contains(Globals.standardName(source));
    if (name.equals("Object")) {
      return Fit.of(!primitive);
    }
    if (name.equals("Function")) {
      return source instanceof Value.Type
              || calls.signature(source, asker) != null
              || Globals.standardName(source).equals(name)
          ? Fit.YES
          : unless(source, asker);
    }
    if (types.isArray(wanted) && types.isArray(source)) {
      return compare(
              types.operations.each(source, asker),
              types.operations.each(wanted, asker),
              asker,
              deep)
          .or(deep ? Fit.NO : Fit.MAYBE);
    }
    Layer same = types.ancestry(source, asker).layerOf(wanted.type());
    if (same != null) {
      List<Value> given = types.computed.arguments(wanted.type(), same.with());
      // Whether other type arguments fit depends on their variance, which is not worked out.
      return deep
          ? pairwise(given, types.computed.arguments(wanted.type(), wanted.with()), asker, true)
              .or(Fit.MAYBE)
          : Fit.YES;
    }
    if (PRIMITIVES.contains(name) || types.isArray(wanted) || wanted.type().kind() == Kind.ENUM) {
      return wanted.type().kind() == Kind.ENUM && primitive ? Fit.MAYBE : unless(source, asker);
    }
    if (!open.add(wanted.type())) {
      return Fit.YES;
    }
    Fit fit = Fit.YES;
    if (MappedTypes.isIntersection(wanted.type())) {
      for (Value part : hierarchy.supertypes(wanted.type())) {
        Value own = wanted.with().apply(binder, part);
        // A part may be all optional and share nothing with the source.
        boolean plain =
            own instanceof Value.Instance object
                && object.type().kind() == Kind.OBJECT
                && object.type().supertypeExprs().length == 0
                && !MappedTypes.isKeys(own);
        if (fit != Fit.NO) {
          fit =
              fit.and(
                  plain
                      ? ofMembers(source, false, (Value.Instance) own, asker, deep)
                      : compare(source, own, asker, deep));
        }
      }
    } else {
      boolean mustShare =
          primitive
              || source instanceof Value.Callable
              || (deep && hasMembers(source, asker) && !isIndexed(wanted, asker));
      fit = ofMembers(source, mustShare, wanted, asker, deep);
    }
    return closing(wanted.type(), fit);
  }

  /**
   * Whether a value has a type's members.
   *
   * @param mustShare whether it must have at least one, even if all are optional
   */
  private Fit ofMembers(
      Value source, boolean mustShare, Value.Instance wanted, Unit asker, boolean deep) {
    Fit fit = Fit.YES;
    boolean lists = false;
    boolean shares = false;
    for (Layer layer : types.ancestry(wanted, asker).layers()) {
      lists |= MappedTypes.isMapped(layer);
      for (Decl member :
          MappedTypes.isMapped(layer) ? List.<Decl>of() : layer.holder().children()) {
        boolean required = !member.has(Flag.OPTIONAL) && !member.name().equals(ScriptFacts.INDEXED);
        if (member.kind() == Kind.METHOD && member.name().isEmpty()) {
          fit = fit.and(calls.signature(source, asker) == null ? unless(source, asker) : Fit.YES);
          shares = true;
        } else if (member.has(Space.VALUE) && !member.name().isEmpty()) {
          lists = true;
          if (required
              || (mustShare && !shares)
              || (deep && member.scope().kind() == Kind.OBJECT)) {
            Binding given = binder.member(source, TypeSystem.site(member.name(), asker));
            shares |= !given.isAbsent();
            fit =
                fit.and(
                    given.isAbsent()
                        ? Fit.of(!required)
                        : ofMember(given, member, layer, asker, deep));
          }
        }
        if (fit == Fit.NO) {
          return fit;
        }
      }
    }
    return lists && !shares && mustShare && fit == Fit.YES ? Fit.NO : fit;
  }

  private Fit ofMember(Binding given, Decl wanted, Layer layer, Unit asker, boolean deep) {
    if (!given.hasDecls()) {
      return Fit.MAYBE;
    }
    if (deep && given.first().has(Flag.OPTIONAL) && !wanted.has(Flag.OPTIONAL)) {
      return Fit.MAYBE;
    }
    boolean compared =
        (deep && wanted.scope().kind() == Kind.OBJECT)
            || (wanted.unit().exprs().is(wanted.typeExpr(), Op.CONSTANT)
                && !wanted.kind().isFunction());
    return compared
        ? compare(values.of(given), values.of(new Found(wanted, layer.with(), true)), asker, deep)
        : Fit.YES;
  }

  private boolean hasMembers(Value object, Unit asker) {
    return types.ancestry(object, asker).layers().stream()
        .anyMatch(layer -> !layer.holder().children().isEmpty());
  }

  private boolean isIndexed(Value object, Unit asker) {
    return types.ancestry(object, asker).layers().stream()
        .anyMatch(layer -> !layer.holder().declared(ScriptFacts.INDEXED).isEmpty());
  }

  private Fit pairwise(List<Value> sources, List<Value> targets, Unit asker, boolean deep) {
    Fit fit = Fit.YES;
    for (int i = 0; fit != Fit.NO && i < sources.size(); i++) {
      fit = fit.and(compare(sources.get(i), targets.get(i), asker, deep));
    }
    return fit;
  }

  /** No, unless the source has an ancestor of which too little is known. */
  private Fit unless(Value source, Unit asker) {
    Ancestry ancestry = types.ancestry(source, asker);
    return ancestry.external().isKnown() || ancestry.others().contains(Value.UNKNOWN)
        ? Fit.MAYBE
        : Fit.NO;
  }

  private Fit closing(Decl type, Fit fit) {
    open.remove(type);
    return fit;
  }
}

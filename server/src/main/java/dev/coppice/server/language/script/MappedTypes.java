package dev.coppice.server.language.script;

import com.google.common.primitives.Ints;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy.Layer;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.ScriptFacts;
import dev.coppice.worker.facts.ScriptFacts.ScriptMark;
import java.util.ArrayList;
import java.util.List;

/**
 * Mapped types, {@code keyof} and indexed access. Keys are never listed: each question is whether
 * one name is among them. A mapped member is declared where the member that it maps is.
 */
final class MappedTypes extends RuleSet {
  private final TypeSystem types;

  MappedTypes(Binder binder, TypeSystem types) {
    super(binder);
    this.types = types;
  }

  static boolean isKeys(Value value) {
    return value instanceof Value.Instance object && object.type().has(ScriptMark.KEYS);
  }

  static boolean isMapped(Layer layer) {
    return layer.holder().has(ScriptMark.MAPPED);
  }

  static boolean isIntersection(Decl type) {
    return type.kind() == Kind.OBJECT
        && type.supertypeExprs().length > 0
        && !type.has(ScriptMark.LITERAL)
        && !type.has(ScriptMark.KEYS);
  }

  /** An object of the type that a mapped type maps, or whose keys a {@code keyof} gives. */
  Value source(Decl type, Substitution with) {
    return with.apply(binder, values.writtenType(type));
  }

  /** A mapped type's member. It has no declaration where no other type's member is mapped. */
  Binding member(Layer layer, Site site) {
    return binder.budget().nested(Binding.UNKNOWN, () -> find(layer, site));
  }

  private Binding find(Layer layer, Site site) {
    Decl type = layer.holder();
    Unit asker = site.unit();
    Decl variable = values.typeParameters(type).get(0);
    Value source = types.computed.apparent(source(type, layer.with()));
    Site hidden = Site.hidden(site.name(), site.spaces(), site.scope());
    if (types.isArray(source)) {
      Value item = template(layer, values.builtin("Number", asker));
      return binder.member(values.builtin("Array", asker, item), hidden);
    }
    Value keys = layer.with().apply(binder, Value.anyOf(hierarchy.supertypes(variable)));
    if (site.name().equals(ScriptFacts.INDEXED)) {
      return Binding.to(template(layer, keys));
    }
    Value.Constant name = new Value.Constant(site.name(), values.builtin("String", asker));
    Fit has = hasKey(keys, name, asker);
    if (has == Fit.NO || isRenamed(layer, variable, name)) {
      return Binding.ABSENT;
    }
    Binding mapped = type.typeExpr() < 0 ? Binding.ABSENT : binder.member(source, hidden);
    if (type.has(ScriptMark.COPIES) || (type.typeExpr() >= 0 && !mapped.hasDecls())) {
      return mapped;
    }
    if (!mapped.hasDecls()) {
      return has == Fit.YES ? Binding.to(template(layer, name)) : Binding.ABSENT;
    }
    Value value = template(layer, name).or(() -> TypeSystem.OPAQUE);
    return new Binding(mapped.state(), mapped.found(), value, mapped.origin());
  }

  /** Whether a name is one of some keys. */
  Fit hasKey(Value keys, Value.Constant name, Unit asker) {
    if (keys instanceof Value.Union union) {
      Fit best = Fit.NO;
      for (Value option : union.options()) {
        best = best == Fit.YES ? best : best.or(hasKey(option, name, asker));
      }
      return best;
    }
    if (keys instanceof Value.Constant key) {
      return Fit.of(key != ComputedTypes.NEVER && key.text().equals(name.text()));
    }
    if (keys instanceof Value.Projection filter) {
      return binder.budget().nested(Fit.MAYBE, () -> types.computed.keeps(filter, name, asker));
    }
    if (keys instanceof Value.Instance object && isKeys(keys)) {
      Value source = source(object.type(), object.with());
      Binding member = binder.member(source, TypeSystem.site(name.text(), asker));
      if (member.isAbsent()) {
        boolean open =
            source instanceof Value.Variable
                || !binder.member(source, TypeSystem.site(ScriptFacts.INDEXED, asker)).isAbsent();
        return open ? Fit.MAYBE : Fit.NO;
      }
      return member.hasDecls() ? Fit.YES : Fit.MAYBE;
    }
    if (keys instanceof Value.Instance object && isIntersection(object.type())) {
      Fit worst = Fit.YES;
      for (Value part : hierarchy.supertypes(object.type())) {
        Value own = object.with().apply(binder, part);
        worst = worst.and(binder.budget().nested(Fit.MAYBE, () -> hasKey(own, name, asker)));
      }
      return worst;
    }
    return Fit.MAYBE;
  }

  /** An object of the type {@code Whole[Key]}. */
  Value indexed(Value whole, Value keys, Unit asker) {
    return keys.map(key -> whole.map(option -> item(option, key, asker)));
  }

  /** What any of an object's own properties holds. */
  Value anyProperty(Value object, Unit asker) {
    List<Value> held = new ArrayList<>();
    for (Layer layer : types.ancestry(object, asker).layers()) {
      for (Decl member : layer.holder().children()) {
        if (member.kind() == Kind.PROPERTY
            || member.kind() == Kind.FIELD
            || member.kind() == Kind.METHOD) {
          held.add(values.of(new Found(member, layer.with(), true)));
        }
      }
    }
    return Value.anyOf(held);
  }

  private Value item(Value whole, Value key, Unit asker) {
    if (key instanceof Value.Constant constant) {
      Integer index = Ints.tryParse(constant.text());
      if (whole instanceof Value.Tuple tuple && index != null && index >= 0) {
        return index < tuple.items().size() ? tuple.items().get(index) : Value.UNKNOWN;
      }
      Value named = types.member(whole, constant.text(), asker);
      if (named.isKnown()) {
        return named;
      }
    }
    if (key instanceof Value.Variable variable) {
      Value bound = Value.anyOf(hierarchy.supertypes(variable.of()));
      key = bound instanceof Value.Variable ? key : bound;
    }
    boolean all =
        isKeys(key) && whole instanceof Value.Instance object && !object.type().isInLibrary();
    return types
        .member(whole, ScriptFacts.INDEXED, asker)
        .or(() -> all ? anyProperty(whole, asker) : Value.UNKNOWN);
  }

  /** Whether an {@code as} clause drops a key, or makes another of it. */
  private boolean isRenamed(Layer layer, Decl variable, Value.Constant name) {
    Value written = values.of(layer.holder().unit(), layer.holder().valueExpr()).instance();
    Value key = types.computed.apparent(layer.with().plus(variable, name).apply(binder, written));
    return key.isKnown() && !key.options().stream().anyMatch(each -> values.isSameType(each, name));
  }

  private Value template(Layer layer, Value key) {
    Decl variable = values.typeParameters(layer.holder()).get(0);
    List<Decl> item = layer.holder().declared(ScriptFacts.INDEXED);
    return item.isEmpty()
        ? Value.UNKNOWN
        : layer.with().plus(variable, key).apply(binder, values.writtenType(item.get(0)));
  }
}

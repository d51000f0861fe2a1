package dev.coppice.server.language.script;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.ScriptForms;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.List;

/** Finds a member among the static or the instance members, whichever the receiver has. */
final class ScriptMembers {
  private ScriptMembers() {}

  static Binding of(Binder binder, Value receiver, Site site) {
    if (receiver instanceof Value.Tuple tuple) {
      return of(
          binder, binder.values().builtin("Array", site.unit(), Value.anyOf(tuple.items())), site);
    }
    if (receiver instanceof Value.Type || receiver instanceof Value.Callable) {
      return ofConstructor(binder, receiver, site);
    }
    if (receiver instanceof Value.Module
        || receiver instanceof Value.Union
        || receiver instanceof Value.External) {
      return binder.members().of(receiver, site);
    }
    Binding found = binder.members().of(receiver, without(site, ScriptForms.STATIC));
    return found.hasDecls() || !receiver.isKnown()
        ? found
        : ofUndeclared(binder, receiver, site, found);
  }

  /** The type that a function stands for when it is used as a constructor. */
  static Value holder(Value value) {
    return value instanceof Value.Callable function
        ? new Value.Instance(function.overloads().get(0).decl(), Substitution.EMPTY).asType()
        : value;
  }

  /** The inherited member that a field stands for, if only methods assign to the field. */
  static Binding replacement(Binder binder, Decl member) {
    return !member.kind().isFunction()
            && member.has(ScriptForms.ASSIGNED_LATE)
            && !member.has(Flag.STATIC)
        ? inheritedNamesake(binder, member)
        : Binding.ABSENT;
  }

  static Binding inheritedNamesake(Binder binder, Decl member) {
    return binder.once(
        "namesake",
        member,
        0,
        Binding.ABSENT,
        () -> {
          List<Hierarchy.Layer> layers =
              new ArrayList<>(
                  binder
                      .hierarchy()
                      .of(binder.hierarchy().inside(member.scope()), member.unit())
                      .layers());
          layers.removeIf(
              layer -> layer.holder().equals(member.scope()) || layer.holder().isInLibrary());
          Site site = Site.hidden(member.name(), Space.VALUE, member);
          return binder.members().inLayers(layers, new Value.Variable(member.scope()), true, site);
        });
  }

  private static Binding ofConstructor(Binder binder, Value receiver, Site site) {
    Value object = holder(receiver).instance();
    int statics =
        (site.spaces() & Space.VALUE) == 0 ? site.spaces() : site.spaces() | ScriptForms.STATIC;
    Binding found =
        binder.members().of(object.asType(), site.asking(site.name(), statics & ~Space.VALUE));
    if (site.name().equals("prototype")) {
      boolean own =
          binder.values().of(found) instanceof Value.Instance assigned
              && object instanceof Value.Instance wanted
              && assigned.type().equals(wanted.type());
      return own ? found : Binding.to(object);
    }
    if (found.hasDecls() || !(object instanceof Value.Instance instance)) {
      return found;
    }
    Binding merged = ScriptModules.inNamespaces(binder, instance.type(), site);
    merged = merged.isAbsent() ? ScriptModules.besideWhole(binder, instance.type(), site) : merged;
    return merged.isAbsent() ? found : merged;
  }

  /** Looks in spread modules and mixed-in classes, and then takes an index signature's type. */
  private static Binding ofUndeclared(Binder binder, Value receiver, Site site, Binding usual) {
    Hierarchy.Ancestry ancestry = binder.hierarchy().of(receiver, site.unit());
    if (!ancestry.layers().isEmpty() && ancestry.layers().get(0).holder().kind() == Kind.OBJECT) {
      // What is assigned to an object literal's properties is static, as it has no instances.
      Binding assigned =
          binder.members().inLayers(ancestry.layers(), receiver, false, without(site, Space.VALUE));
      if (assigned.hasDecls() && assigned.first().scope().kind() == Kind.EXTENSION) {
        return assigned;
      }
    }
    for (Value other : ancestry.others()) {
      if (other instanceof Value.Module || other instanceof Value.Type) {
        Binding found =
            binder.once(
                site.name(),
                other instanceof Value.Module module ? module.scope() : site.scope(),
                -1,
                Binding.ABSENT,
                () -> of(binder, other.instance(), site));
        if (found.hasDecls()) {
          return found;
        }
      }
    }
    if (receiver instanceof Value.Instance object) {
      Binding beside = ScriptModules.besideWhole(binder, object.type(), site);
      if (!beside.isAbsent()) {
        return beside;
      }
    }
    if (site.name().equals("constructor")) {
      return Binding.to(receiver.asType());
    }
    Binding indexed =
        site.offset() < 0
            ? Binding.ABSENT
            : binder
                .members()
                .inherited(receiver, true, site.asking(ScriptForms.INDEXED, Space.VALUE));
    return indexed.hasDecls() ? Binding.to(binder.values().of(indexed)) : usual;
  }

  private static Site without(Site site, int space) {
    return site.asking(site.name(), site.spaces() & ~space);
  }
}

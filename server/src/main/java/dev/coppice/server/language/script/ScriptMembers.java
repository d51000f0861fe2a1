package dev.coppice.server.language.script;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.Hierarchy.Ancestry;
import dev.coppice.server.bind.MemberRules;
import dev.coppice.server.bind.Narrowing;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Preference;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.ScriptFacts;
import dev.coppice.worker.facts.ScriptFacts.ScriptMark;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Finds a member among the static or the instance members, whichever the receiver has. */
final class ScriptMembers extends RuleSet implements MemberRules {
  private final Merging merging;
  private final ScriptNames names;

  /** Ends the cycles of objects that spread each other's modules. */
  private final Cache<List<Object>, Binding> spread = binder.cache(Binding.ABSENT);

  ScriptMembers(Binder binder, Merging merging, ScriptNames names) {
    super(binder);
    this.merging = merging;
    this.names = names;
  }

  /** The type that a function stands for when it is used as a constructor. */
  static Value holder(Value value) {
    return value instanceof Value.Callable function
        ? new Value.Instance(function.overloads().get(0).decl(), Substitution.EMPTY).asType()
        : value;
  }

  @Override
  public Binding member(Value receiver, Site site) {
    if (receiver instanceof Value.Tuple tuple) {
      return member(values.builtin("Array", site.unit(), Value.anyOf(tuple.items())), site);
    }
    if (receiver instanceof Value.Type || receiver instanceof Value.Callable) {
      return ofConstructor(holder(receiver).instance(), site);
    }
    if (receiver instanceof Value.Union) {
      // Beside objects, constants are only tags: a member that is asked for is the objects'.
      Value objects = Narrowing.filter(receiver, each -> !(each instanceof Value.Constant));
      return objects instanceof Value.Union
          ? members.of(objects, site)
          : member(objects.or(() -> receiver.options().get(0)), site);
    }
    if (receiver instanceof Value.Module || receiver instanceof Value.External) {
      return members.of(receiver, site);
    }
    Binding found = members.of(receiver, without(site, Space.STATIC));
    return found.hasDecls() || !receiver.isKnown()
        ? found
        : ofUndeclared(receiver, site).or(() -> found);
  }

  /**
   * A function's locals are no members of what it constructs, and a test patches only for tests.
   */
  @Override
  public boolean isAccessible(Decl member, Site site) {
    return (!member.scope().kind().isFunction() || member.has(Flag.MEMBER_ONLY))
        && (member.scope().kind() != Kind.EXTENSION
            || binder.guesses().canLoad(site.file(), member.file()))
        && !merging.replacement(member).hasDecls();
  }

  @Override
  public List<Decl> guess(Unit unit, int reference) {
    List<Decl> found = new ArrayList<>(MemberRules.super.guess(unit, reference));
    found.removeIf(decl -> decl.name().equals("constructor")); // Every object has one.
    if (unit.exprs().callOf(reference) >= 0) {
      Preference.keep(found, decl -> decl.kind().isFunction());
    }
    return found;
  }

  @Override
  public List<Value> supertypes(Decl decl) {
    List<Value> supertypes = merging.otherParts(decl);
    List<Value> written = values.ofAll(decl.unit(), decl.supertypeExprs());
    if (decl.has(ScriptMark.LITERAL)) {
      Collections.reverse(written);
    }
    boolean constructs = decl.kind() == Kind.CLASS || decl.kind() == Kind.EXTENSION;
    written.forEach(each -> supertypes.add((constructs ? holder(each) : each).instance()));
    if (decl.kind() == Kind.ENUM) {
      supertypes.add(values.builtin("Number", decl.unit()));
      supertypes.add(values.builtin("String", decl.unit()));
    }
    // A type that is named without arguments leaves its parameters open; they have their defaults.
    if (decl.kind() == Kind.TYPE_PARAMETER && decl.typeExpr() >= 0) {
      supertypes.add(values.writtenType(decl));
    }
    return supertypes;
  }

  /** An extension that serves as an object literal's supertype has no extensions of its own. */
  @Override
  public boolean isExtensionOf(Decl extension, Decl type) {
    return (extension.scope().has(Space.MODULE) && extension.scope().kind() == Kind.MODULE)
        ? names.augments(extension.scope(), type)
        : type.kind() != Kind.EXTENSION && MemberRules.super.isExtensionOf(extension, type);
  }

  private Binding ofConstructor(Value object, Site site) {
    int spaces = site.spaces() | (site.wants(Space.VALUE) ? Space.STATIC : 0);
    Binding found = members.of(object.asType(), site.asking(site.name(), spaces & ~Space.VALUE));
    if (site.name().equals("prototype")) {
      boolean own =
          values.of(found) instanceof Value.Instance assigned
              && object instanceof Value.Instance wanted
              && assigned.type().equals(wanted.type());
      return own ? found : Binding.to(object);
    }
    return !found.hasDecls() && object instanceof Value.Instance instance
        ? names
            .inNamespaces(instance.type(), site)
            .or(() -> names.besideWhole(instance.type(), site))
            .or(() -> found)
        : found;
  }

  /** Looks in spread modules and mixed-in classes, and then takes an index signature's type. */
  private Binding ofUndeclared(Value receiver, Site site) {
    Ancestry ancestry = hierarchy.of(receiver, site.unit());
    if (!ancestry.layers().isEmpty() && ancestry.layers().get(0).holder().kind() == Kind.OBJECT) {
      // What is assigned to an object literal's properties is static, as it has no instances.
      Binding assigned =
          members.inLayers(ancestry.layers(), receiver, false, without(site, Space.VALUE));
      if (assigned.hasDecls() && assigned.first().scope().kind() == Kind.EXTENSION) {
        return assigned;
      }
    }
    for (Value other : ancestry.others()) {
      if (other instanceof Value.Module || other instanceof Value.Type) {
        Decl source = other instanceof Value.Module module ? module.scope() : site.scope();
        Binding found =
            spread.get(List.of(source, site.name()), () -> member(other.instance(), site));
        if (found.hasDecls()) {
          return found;
        }
      }
    }
    Binding beside =
        receiver instanceof Value.Instance object
            ? names.besideWhole(object.type(), site)
            : Binding.ABSENT;
    if (beside.isAbsent() && site.name().equals("constructor")) {
      return Binding.to(receiver.asType());
    }
    if (!beside.isAbsent() || !site.isWritten()) {
      return beside;
    }
    Binding indexed =
        members.inherited(receiver, true, site.asking(ScriptFacts.INDEXED, Space.VALUE));
    return indexed.hasDecls() ? Binding.to(values.of(indexed)) : Binding.ABSENT;
  }

  private static Site without(Site site, int space) {
    return site.asking(site.name(), site.spaces() & ~space);
  }
}

package dev.coppice.server.language.python;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.MemberRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.UseRules;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import java.util.ArrayList;
import java.util.List;

/** A Python object's attributes, along its bases. */
final class PythonMembers extends RuleSet implements MemberRules, UseRules {
  private final PythonProtocols protocols;

  PythonMembers(Binder binder, PythonProtocols protocols) {
    super(binder);
    this.protocols = protocols;
  }

  @Override
  public Binding member(Value receiver, Site site) {
    if (receiver instanceof Value.Tuple) {
      return Binding.to(Value.UNKNOWN);
    }
    if (site.name().equals("__class__") && receiver.isKnown()) {
      return Binding.to(receiver.asType());
    }
    Binding found = members.of(receiver, site);
    if (receiver instanceof Value.Union) {
      return found;
    }
    if (!found.hasDecls()) {
      // A subclass or a caller may add any attribute, unless a library's base may have it.
      boolean open =
          found.value() instanceof Value.External
              && !isSpecial(site.name())
              && hasOnlyOwnBases(receiver, site);
      return open ? Binding.ABSENT : found;
    }
    Decl first = found.first();
    if (first.kind() == Kind.FIELD && first.typeExpr() < 0) {
      return annotated(receiver, site).or(() -> found);
    }
    // A class method gets its receiver through the class too.
    return first.has(Flag.STATIC)
        ? found.narrowedTo(
            found.found().stream().map(each -> new Found(each.decl(), each.with(), true)).toList())
        : found;
  }

  @Override
  public List<Value> supertypes(Decl decl) {
    List<Value> bases = new ArrayList<>(hierarchy.writtenSupertypes(decl));
    bases.removeIf(
        base -> PythonTyping.isExternal(base, "Generic") || PythonTyping.isStub(base, "Generic"));
    if (decl.kind().isClassLike() && !decl.isInLibrary()) {
      Value iterable = protocols.asIterable(decl);
      if (iterable.isKnown() || bases.isEmpty()) {
        bases.add(iterable.or(() -> values.builtin("object", decl.unit())));
      }
    }
    return bases;
  }

  /** Every object has special attributes, so a class that sets one is no likelier for it. */
  @Override
  public List<Decl> guess(Unit unit, int reference) {
    return isSpecial(unit.nameOf(reference)) ? List.of() : MemberRules.super.guess(unit, reference);
  }

  /** A function's overloads, and a property's getter and setter. */
  @Override
  public List<Decl> counterparts(Decl decl) {
    return decl.kind().isFunction() && !decl.name().isEmpty()
        ? decl.scope().declared(decl.name()).stream()
            .filter(each -> each.kind().isFunction())
            .toList()
        : List.of(decl);
  }

  private static boolean isSpecial(String name) {
    return name.endsWith("__");
  }

  /** Whether it is of a workspace's class that takes nothing but special methods from a library. */
  private boolean hasOnlyOwnBases(Value receiver, Site site) {
    Hierarchy.Ancestry ancestry = hierarchy.of(receiver.instance(), site.unit());
    return ancestry.others().stream().allMatch(base -> PythonTyping.isExternal(base, "ABC"))
        && ancestry.layers().stream().anyMatch(layer -> !layer.holder().isInLibrary())
        && ancestry.layers().stream()
            .map(Hierarchy.Layer::holder)
            .allMatch(
                type ->
                    !type.isInLibrary()
                        || type.name().equals("object")
                        || type.name().equals("Iterable"));
  }

  /** An attribute that a base declares with a type is only assigned by its subclasses. */
  private Binding annotated(Value receiver, Site site) {
    Value object = receiver.instance();
    for (Hierarchy.Layer layer : hierarchy.of(object, site.unit()).layers()) {
      Binding found =
          members.inLayers(List.of(layer), object, !(receiver instanceof Value.Type), site);
      if (found.hasDecls()
          && !found.first().isInLibrary()
          && (found.first().typeExpr() >= 0 || found.first().has(Flag.GETTER))) {
        return found;
      }
    }
    return Binding.ABSENT;
  }
}

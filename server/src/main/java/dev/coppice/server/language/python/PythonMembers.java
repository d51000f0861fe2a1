package dev.coppice.server.language.python;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.MemberRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.UseRules;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Preference;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Python object's attributes, along its bases. */
final class PythonMembers extends RuleSet implements MemberRules, UseRules {
  /** Most values of unknown type are of one of these. */
  private static final List<String> COMMON_TYPES = List.of("str", "bytes", "list", "dict", "set");

  private final PythonRules python;

  PythonMembers(Binder binder, PythonRules python) {
    super(binder);
    this.python = python;
  }

  @Override
  public Binding member(Value receiver, Site site) {
    Binding setting = python.django.setting(receiver, site);
    return setting.hasDecls()
        ? setting
        : python.models.member(receiver, site, attribute(receiver, site));
  }

  private Binding attribute(Value receiver, Site site) {
    if (receiver instanceof Value.Tuple tuple) {
      return member(python.typing.asObject(tuple, site.unit()), site);
    }
    if (receiver instanceof Value.Union) {
      return ofAny(receiver, site);
    }
    if (receiver.instance() instanceof Value.Variable variable
        && variable.of().kind() == Kind.TYPE_PARAMETER
        && variable.of().valueExpr() >= 0) {
      return members.of(values.of(variable.of().unit(), variable.of().valueExpr()), site);
    }
    if (receiver instanceof Value.Callable function) {
      Binding added = members.of(python.decorators.wrapper(function), site);
      return added.hasDecls() ? added : ofStandard("FunctionType", site);
    }
    if (receiver instanceof Value.Module || receiver instanceof Value.Namespace) {
      Binding found = members.of(receiver, site);
      return !found.hasDecls() && isSpecial(site.name())
          ? ofStandard("ModuleType", site).or(() -> found)
          : found;
    }
    Binding found = ownMember(receiver, site).or(() -> members.of(receiver, site));
    if (!found.hasDecls() || PythonTyping.isObject(found.first().scope())) {
      return undeclared(found, receiver, site);
    }
    Decl first = found.first();
    if (first.kind() == Kind.FIELD && first.typeExpr() < 0) {
      return throughClass(annotated(receiver, site).or(() -> found), receiver, site);
    }
    // A class method gets its receiver through the class too.
    return first.has(Flag.STATIC) && !first.name().equals("__new__")
        ? found.narrowedTo(
            found.found().stream().map(each -> new Found(each.decl(), each.with(), true)).toList())
        : throughClass(found, receiver, site);
  }

  @Override
  public boolean isAccessible(Decl member, Site site) {
    return !member.isInLibrary() || python.guards.isLive(member);
  }

  @Override
  public List<Value> supertypes(Decl decl) {
    List<Value> bases = new ArrayList<>(hierarchy.writtenSupertypes(decl));
    if (!decl.kind().isClassLike() || decl.isStub()) {
      return bases;
    }
    bases.removeIf(PythonTyping::isGeneric);
    bases.replaceAll(base -> python.typing.asBase(base, decl.unit()));
    if (bases.isEmpty() && !PythonTyping.isObject(decl)) {
      bases.add(values.builtin("object", decl.unit()));
      bases.removeIf(base -> base instanceof Value.External);
    }
    return bases;
  }

  /** Every object has special attributes, so a class that sets one is no likelier for it. */
  @Override
  public List<Decl> guess(Unit unit, int reference) {
    String name = unit.nameOf(reference);
    List<Decl> likely = isSpecial(name) ? List.of() : MemberRules.super.guess(unit, reference);
    for (int i = 0; !likely.isEmpty() && i < COMMON_TYPES.size(); i++) {
      if (declared(values.builtin(COMMON_TYPES.get(i), unit), name, unit) != null) {
        return List.of();
      }
    }
    return likely;
  }

  /** A function's overloads, and a property's getter and setter. */
  @Override
  public List<Decl> counterparts(Decl decl) {
    if (!decl.kind().isFunction() || decl.name().isEmpty()) {
      return List.of(decl);
    }
    List<Decl> all = new ArrayList<>(decl.scope().declared(decl.name()));
    all.removeIf(each -> !each.kind().isFunction());
    if (decl.isInLibrary()) {
      all.removeIf(each -> each.equals(decl) || !python.guards.isLive(each));
      all.add(0, decl);
    }
    return all;
  }

  @Override
  public List<String> otherNames(Decl decl) {
    return PytestFixtures.otherNames(decl);
  }

  /** A stub has no docstrings, so they are taken from the code that it describes. */
  @Override
  public List<Decl> documented(Decl decl) {
    List<Decl> found = new ArrayList<>(inSource(decl).decls());
    found.addAll(UseRules.super.documented(decl));
    return found;
  }

  /** The value of an attribute that an object's classes declare, object too; else null. */
  @Nullable Value declared(Value object, String name, Unit asker) {
    if (!object.isKnown() || object instanceof Value.Type) {
      return null;
    }
    Value plain =
        object instanceof Value.Tuple tuple ? python.typing.asObject(tuple, asker) : object;
    Binding found = members.inherited(plain, true, Site.hidden(name, Space.VALUE, asker.root()));
    return found.hasDecls() ? values.of(found) : null;
  }

  /** The members that a class must have to implement a protocol; none for any other class. */
  List<Decl> requiredBy(Decl type) {
    List<Decl> found = new ArrayList<>(type.kind() == Kind.INTERFACE ? type.children() : List.of());
    found.removeIf(
        each ->
            !(each.kind() == Kind.METHOD || (each.kind() == Kind.FIELD && each.typeExpr() >= 0))
                || each.name().equals("__class_getitem__")
                || !python.guards.isLive(each));
    return found;
  }

  private Binding inSource(Decl decl) {
    if (decl.isFile()) {
      return python.modules.sourceOf(decl.file());
    }
    Binding owner = inSource(decl.scope());
    return owner.hasDecls()
        ? member(values.of(owner.first()), Site.hidden(decl.name(), Space.VALUE, decl))
        : Binding.ABSENT;
  }

  /** A class's own member is found without its bases, which may lie in libraries not yet read. */
  private Binding ownMember(Value receiver, Site site) {
    Hierarchy.Layer own;
    if (receiver instanceof Value.Instance object) {
      own = new Hierarchy.Layer(object.type(), object.with());
    } else if (receiver instanceof Value.Variable self && self.of().kind().isClassLike()) {
      own = new Hierarchy.Layer(self.of(), Substitution.EMPTY);
    } else {
      return Binding.ABSENT;
    }
    return members.inLayers(List.of(own), receiver, true, site);
  }

  /** Where no class but object declares an attribute. */
  private Binding undeclared(Binding found, Value receiver, Site site) {
    Hierarchy.Ancestry ancestry = hierarchy.of(receiver.instance(), site.unit());
    if (PythonTyping.isStandard(receiver, "Callable")) {
      return ofStandard("FunctionType", site).or(() -> found);
    }
    if (found.hasDecls() && !(receiver instanceof Value.Type)) {
      // A base that was not read comes before object.
      return ancestry.others().isEmpty() ? found : Binding.external(site.name(), "");
    }
    if (receiver instanceof Value.Type && (found.isAbsent() || found.hasDecls())) {
      Binding meta = members.inherited(metaclass(ancestry, site.unit()), true, site);
      if (found.hasDecls() || meta.hasDecls()) {
        return found.or(() -> meta);
      }
    }
    Value madeUp =
        found.isAbsent() && !isSpecial(site.name()) ? madeUp(receiver, site) : Value.UNKNOWN;
    if (madeUp.isKnown()) {
      return Binding.to(madeUp);
    }
    // A subclass or a caller may add any attribute to a class of the workspace, unless it builds
    // on a package, which may well add that attribute as it runs.
    List<Hierarchy.Layer> layers = found.isAbsent() ? ancestry.layers() : List.of();
    for (int i = 0; i < layers.size(); i++) {
      Library library = layers.get(i).holder().file().library();
      if (library != null && (i == 0 || !library.name().equals(Installation.STANDARD_LIBRARY))) {
        return Binding.external(site.name(), library.name());
      }
    }
    return found;
  }

  /** What a library's {@code __getattr__} is annotated to give for any name. */
  private Value madeUp(Value receiver, Site site) {
    return declared(receiver, "__getattr__", site.unit()) instanceof Value.Callable getter
            && getter.overloads().get(0).decl().isInLibrary()
            && getter.overloads().get(0).decl().typeExpr() >= 0
        ? calls.returnedBy(getter)
        : Value.UNKNOWN;
  }

  private Value metaclass(Hierarchy.Ancestry ancestry, Unit asker) {
    for (Hierarchy.Layer layer : ancestry.layers()) {
      if (layer.holder().kind().isClassLike() && layer.holder().typeExpr() >= 0) {
        return values.writtenType(layer.holder());
      }
    }
    return values.builtin("type", asker);
  }

  /** Among several classes, what one has only from object gives way. */
  private Binding ofAny(Value union, Site site) {
    Binding found = members.of(union, site);
    List<Found> own = new ArrayList<>(found.found());
    Preference.keep(own, each -> !PythonTyping.isObject(each.decl().scope()));
    return found.narrowedTo(own);
  }

  private Binding ofStandard(String type, Site site) {
    Value object = python.names.standard("types", type, site.unit()).instance();
    return members.inherited(object, true, site);
  }

  /** A descriptor gives its class something else than it gives an object. */
  private Binding throughClass(Binding found, Value receiver, Site site) {
    if (!(receiver instanceof Value.Type) || !found.hasDecls()) {
      return found;
    }
    Value held = found.found().get(0).with().apply(binder, python.descriptor(found.first()));
    Value read = python.protocols.read(held, receiver.instance(), false, site.unit());
    return read.isKnown() ? new Binding(found.state(), found.found(), read, found.origin()) : found;
  }

  private static boolean isSpecial(String name) {
    return name.endsWith("__");
  }

  /** An attribute that a base declares with a type is only assigned by its subclasses. */
  private Binding annotated(Value receiver, Site site) {
    Value object = receiver.instance();
    for (Hierarchy.Layer layer : hierarchy.of(object, site.unit()).layers()) {
      Binding found =
          members.inLayers(List.of(layer), object, !(receiver instanceof Value.Type), site);
      if (found.hasDecls() && (found.first().typeExpr() >= 0 || found.first().has(Flag.GETTER))) {
        return found;
      }
    }
    return Binding.ABSENT;
  }
}

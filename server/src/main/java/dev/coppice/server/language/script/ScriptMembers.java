package dev.coppice.server.language.script;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy.Ancestry;
import dev.coppice.server.bind.Hierarchy.Layer;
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
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.ScriptFacts;
import dev.coppice.worker.facts.ScriptFacts.ScriptMark;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds a member among the static or the instance members, whichever the receiver has. */
final class ScriptMembers extends RuleSet implements MemberRules {
  /**
   * The types whose members are so common that their names are never guessed into the workspace.
   */
  private static final List<String> COMMON_TYPES =
      List.of("Array", "Map", "Set", "Promise", "Function", "Object", "RegExp", "Error", "String");

  private final TypeSystem types;
  private final Globals globals;
  private final Augmentations augmentations;
  private final Merging merging;
  private final ScriptNames names;

  /** Ends the cycles of objects that spread each other's modules. */
  private final Cache<List<Object>, Binding> spread = binder.cache(Binding.ABSENT);

  ScriptMembers(
      Binder binder,
      TypeSystem types,
      ScriptNames names,
      Globals globals,
      Augmentations augmentations) {
    super(binder);
    this.augmentations = augmentations;
    this.types = types;
    this.globals = globals;
    this.merging = types.merging;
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
    Value object = types.computed.apparent(receiver);
    Binding found = declared(object, site);
    if (object != receiver && found.hasDecls() && site.isWritten() && !agree(object, found, site)) {
      return found.asPossible();
    }
    if (found.hasDecls()
        || !site.isWritten()
        || !object.isKnown()
        || object instanceof Value.Module) {
      return found;
    }
    Value held = types.unwrapped(object, site.unit());
    if (held.isKnown()) {
      return binder.budget().nested(found, () -> member(held, site));
    }
    Binding further =
        found.isAbsent() || found.value() instanceof Value.External
            ? augmentations.member(object, site)
            : Binding.ABSENT;
    return further.hasDecls() ? further : found.or(() -> ofAllObjects(object, site));
  }

  /**
   * A function's locals are no members of what it constructs, and a test patches only for tests.
   */
  @Override
  public boolean isAccessible(Decl member, Site site) {
    return (!member.scope().kind().isFunction() || member.has(Flag.MEMBER_ONLY))
        && (member.scope().kind() != Kind.EXTENSION
            || binder.guesses().canLoad(site.file(), member.file()))
        && globals.isIncluded(member, site)
        && !merging.replacement(member).hasDecls();
  }

  @Override
  public List<Decl> guess(Unit unit, int reference) {
    List<Decl> found = new ArrayList<>(MemberRules.super.guess(unit, reference));
    if (!found.isEmpty() && isCommon(Site.of(unit, reference))) {
      return List.of();
    }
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
    for (int i = 0; i < written.size(); i++) {
      Value each = written.get(i);
      supertypes.add(
          decl.kind() == Kind.CLASS && each instanceof Value.Instance
              ? madeBy(each, decl.unit(), decl.supertypeExprs()[i]).or(() -> each)
              : (constructs ? holder(each) : each).instance());
    }
    if (decl.has(ScriptMark.KEYS)) {
      supertypes.add(values.builtin("String", decl.unit()));
    }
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
        ? !extension.isStub() && names.augments(extension.scope(), type)
        : type.kind() != Kind.EXTENSION && MemberRules.super.isExtensionOf(extension, type);
  }

  /** A class may extend any object that constructs, as {@code Error} and {@code Map} are. */
  private Value madeBy(Value parent, Unit unit, int written) {
    List<Value> arguments = new ArrayList<>();
    if (unit.exprs().is(written, Op.APPLY)) {
      values
          .ofAll(unit, unit.exprs().operands(written))
          .forEach(each -> arguments.add(each.instance()));
    }
    List<Found> signatures = types.calling.constructSignatures(parent, unit);
    Preference.keep(
        signatures, each -> values.typeParameters(each.decl()).size() == arguments.size());
    return signatures.isEmpty()
        ? Value.UNKNOWN
        : calls.returnedBy(values.applied(new Value.Callable(signatures), arguments));
  }

  /** Whether it is the same member whichever way an undecided condition goes. */
  private boolean agree(Value branches, Binding found, Site site) {
    return branches.options().stream()
        .allMatch(each -> declared(each, site).decls().equals(found.decls()));
  }

  private boolean isCommon(Site site) {
    for (String type : COMMON_TYPES) {
      if (members.inherited(values.builtin(type, site.unit()), true, site).hasDecls()) {
        return true;
      }
    }
    return site.name().equals("constructor");
  }

  private Binding declared(Value receiver, Site site) {
    if (receiver instanceof Value.Type || receiver instanceof Value.Callable) {
      return ofConstructor(holder(receiver).instance(), site);
    }
    if (receiver instanceof Value.Union) {
      return ofUnion(receiver, site);
    }
    if (!receiver.isKnown()
        || receiver instanceof Value.Module
        || receiver instanceof Value.External
        || receiver instanceof Value.Namespace) {
      return members.of(receiver, site);
    }
    Ancestry ancestry = types.ancestry(receiver, site.unit());
    Binding found = inLayers(ancestry.layers(), receiver, without(site, Space.STATIC));
    if (found.hasDecls()) {
      return found;
    }
    Binding undeclared = ofUndeclared(receiver, ancestry, site);
    if (undeclared.hasDecls() || !found.isAbsent() || !undeclared.isAbsent()) {
      return undeclared.hasDecls() || found.isAbsent() ? undeclared : found;
    }
    if (ancestry.external() instanceof Value.External ancestor) {
      return Binding.external(site.name(), ancestor.origin());
    }
    if (ancestry.others().contains(Value.UNKNOWN)) {
      return Binding.UNKNOWN;
    }
    // Stubs list only the members through which values flow.
    return ancestry.layers().stream().anyMatch(layer -> layer.holder().isStub())
        ? Binding.external(site.name(), "")
        : Binding.ABSENT;
  }

  /** The nearest layer's member. A mapped type computes its members, and has none of its own. */
  private Binding inLayers(List<Layer> layers, Value receiver, Site site) {
    Binding undeclared = Binding.ABSENT;
    int from = 0;
    for (int i = 0; i <= layers.size(); i++) {
      if (i == layers.size() || MappedTypes.isMapped(layers.get(i))) {
        Binding found = withMergedOverloads(layers.subList(from, i), receiver, site);
        found =
            found.isAbsent() && i < layers.size()
                ? types.mapped.member(layers.get(i), site)
                : found;
        if (found.hasDecls()) {
          return found;
        }
        Value either = Value.anyOf(List.of(undeclared.value(), found.value()));
        undeclared =
            either.isKnown() ? Binding.to(either) : undeclared.isAbsent() ? found : undeclared;
        from = i + 1;
      }
    }
    return undeclared;
  }

  /** Each part of an interface may add overloads to a method. */
  private Binding withMergedOverloads(List<Layer> layers, Value receiver, Site site) {
    Binding nearest = members.inLayers(layers, receiver, true, site);
    if (!nearest.hasDecls()
        || nearest.first().kind() != Kind.METHOD
        || nearest.first().scope().kind() != Kind.INTERFACE) {
      return nearest;
    }
    Decl type = nearest.first().scope();
    List<Found> all = new ArrayList<>(nearest.found());
    for (Layer layer : layers) {
      if (!layer.holder().equals(type)
          && layer.holder().name().equals(type.name())
          && merging.parts(type).contains(layer.holder())) {
        all.addAll(members.inLayers(List.of(layer), receiver, true, site).found());
      }
    }
    return nearest.narrowedTo(all);
  }

  /** A member of any option. It holds what it holds in any of them. */
  private Binding ofUnion(Value union, Site site) {
    // Beside objects, constants are only tags: a member that is asked for is the objects'.
    Value objects =
        Narrowing.filter(union, each -> !(each instanceof Value.Constant))
            .or(() -> union.options().get(0));
    if (objects.options().stream().allMatch(types::isArray)) {
      return declared(
          values.builtin("Array", site.unit(), types.operations.each(objects, site.unit())), site);
    }
    Map<Decl, Found> found = new LinkedHashMap<>();
    List<Value> held = new ArrayList<>();
    List<Value> indexed = new ArrayList<>();
    Binding other = Binding.ABSENT;
    for (Value option : objects.options()) {
      Binding member = declared(option, site);
      if (member.isExact() && !(member.value() instanceof Value.External && !member.hasDecls())) {
        member.found().forEach(each -> found.putIfAbsent(each.decl(), each));
        boolean method =
            member.hasDecls()
                && member.first().kind().isFunction()
                && !member.first().has(Flag.GETTER);
        (member.hasDecls() ? held : indexed).add(method ? Value.UNKNOWN : values.of(member));
      }
      other = other.isAbsent() ? member : other;
    }
    return found.isEmpty()
        ? (indexed.isEmpty() ? other : Binding.to(Value.anyOf(indexed)))
        : new Binding(Binding.State.EXACT, new ArrayList<>(found.values()), Value.anyOf(held), "");
  }

  /** What every function or every object has. */
  private Binding ofAllObjects(Value object, Site site) {
    boolean callable = object instanceof Value.Type || calls.signature(object, site.unit()) != null;
    Binding found =
        callable
            ? members.inherited(values.builtin("Function", site.unit()), true, site)
            : Binding.ABSENT;
    // Only the first edition is asked for this, so that a miss reads no other.
    Binding root = names.builtin(site.asking("Object", Space.TYPE));
    found =
        found.isAbsent() && root.hasDecls()
            ? scopes.declaredIn(root.first(), site, any -> true)
            : found;
    if (found.hasDecls()) {
      return found;
    }
    // The workspace declares no member of a string or an array that was not found by now.
    boolean standard =
        !Globals.standardName(
                object instanceof Value.Constant constant ? constant.object() : object)
            .isEmpty();
    return standard ? Binding.external(site.name(), "") : Binding.ABSENT;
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
  private Binding ofUndeclared(Value receiver, Ancestry ancestry, Site site) {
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
        inLayers(ancestry.layers(), receiver, site.asking(ScriptFacts.INDEXED, Space.VALUE));
    // Arrays and strings are indexed by numbers only.
    boolean byName =
        !indexed.isAbsent() && !(indexed.hasDecls() && indexed.first().has(ScriptMark.BY_NUMBER));
    return byName ? Binding.to(values.of(indexed)) : Binding.ABSENT;
  }

  private static Site without(Site site, int space) {
    return site.asking(site.name(), site.spaces() & ~space);
  }
}

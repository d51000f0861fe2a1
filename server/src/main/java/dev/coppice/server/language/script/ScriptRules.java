package dev.coppice.server.language.script;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.CallRules;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.MemberRules;
import dev.coppice.server.bind.NameRules;
import dev.coppice.server.bind.Overloads;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.bind.UseRules;
import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.ValueRules;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.ScriptForms;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * How JavaScript and TypeScript bind: modules export what they mark, scripts share the globals,
 * declarations of one name merge, and functions and objects gain members by assignment.
 */
public final class ScriptRules extends RuleSet
    implements NameRules, MemberRules, ValueRules, CallRules, UseRules {
  public static Rules of(Binder binder, ScriptResolver resolver) {
    return new Rules(
        binder,
        Language.TYPESCRIPT,
        "script",
        Set.of(Trait.EXTENSIONS),
        new ScriptRules(binder, resolver));
  }

  private ScriptRules(Binder binder, ScriptResolver resolver) {
    super(binder);
  }

  @Override
  public Binding lookup(Site site) {
    Site asked = site.asking(site.name(), site.spaces() & ~ScriptForms.AMBIENT);
    Binding found = binder.scopes().outwards(asked);
    found = found.isAbsent() ? builtin(asked) : found;
    found = found.isAbsent() ? ScriptModules.global(binder, asked) : found;
    found = found.isAbsent() ? ScriptModules.assignedGlobal(binder, asked) : found;
    return found.isAbsent() ? Binding.external(site.name(), "") : found;
  }

  @Override
  public Binding inScope(Decl scope, Site site) {
    if (scope.kind() == Kind.ENUM) {
      return binder
          .scopes()
          .declaredIn(scope, site.asking(site.name(), ScriptForms.STATIC), any -> true);
    }
    Binding found = NameRules.super.inScope(scope, site);
    if (found.isAbsent() && scope.has(ScriptForms.SELF_NAMED) && scope.name().equals(site.name())) {
      return Binding.of(scope);
    }
    return found.isAbsent() && scope.kind() == Kind.MODULE && !scope.name().isEmpty()
        ? ScriptModules.inNamespaces(binder, scope, site)
        : found;
  }

  /** A component is its file's default export. */
  @Override
  public List<String> otherNames(Decl decl) {
    boolean component = decl.isFile() && decl.file().language().isComponent();
    return component ? List.of(ScriptForms.DEFAULT_EXPORT) : List.of();
  }

  @Override
  public Binding member(Value receiver, Site site) {
    return ScriptMembers.of(binder, receiver, site);
  }

  @Override
  public Binding memberOfModule(Decl module, Site site) {
    return ScriptModules.exported(binder, module, site);
  }

  @Override
  public Binding memberOfExternal(Value.External outside, Site site) {
    if (outside.origin().isEmpty()) {
      Binding added = ScriptModules.ofGlobalObject(binder, outside.name(), site);
      return added.hasDecls() ? added : NameRules.super.memberOfExternal(outside, site);
    }
    Site stub = site.asking(outside.origin(), ScriptForms.AMBIENT);
    Binding module = builtin(stub);
    Binding found = module.hasDecls() ? memberOfModule(module.first(), site) : Binding.ABSENT;
    return found.hasDecls()
        ? found.from(outside.origin())
        : NameRules.super.memberOfExternal(outside, site);
  }

  /** A function's locals are not members of the objects that it constructs. */
  @Override
  public boolean isAccessible(Decl member, Site site) {
    return (!member.scope().kind().isFunction() || member.has(Flag.MEMBER_ONLY))
        && !ScriptMembers.replacement(binder, member).hasDecls();
  }

  @Override
  public List<Decl> guess(Unit unit, int reference) {
    List<Decl> found =
        unit.nameOf(reference).equals("constructor")
            ? new ArrayList<>()
            : new ArrayList<>(MemberRules.super.guess(unit, reference));
    if (unit.exprs().callOf(reference) >= 0) {
      dev.coppice.server.resolve.Preference.keep(found, decl -> decl.kind().isFunction());
    }
    return found;
  }

  @Override
  public Binding imported(Unit unit, Import wanted) {
    return ScriptModules.imported(binder, unit, wanted, NameRules.super.imported(unit, wanted));
  }

  @Override
  public List<Decl> counterparts(Decl decl) {
    Binding inherited = ScriptMembers.replacement(binder, decl);
    return Merging.parts(binder, inherited.hasDecls() ? inherited.first() : decl);
  }

  @Override
  public Value valueOf(Decl decl) {
    if (decl.kind() == Kind.ENUM_MEMBER) {
      return new Value.External(ScriptForms.LITERAL + decl.name(), "");
    }
    if (decl.kind().isFunction() && decl.has(ScriptForms.ANNOTATED)) {
      Value written = binder.values().of(decl.unit(), decl.unit().decls().context(decl.id()));
      if (binder.calls().signature(written, decl.unit()) != null) {
        return written;
      }
    }
    Value value = ValueRules.super.valueOf(decl);
    if (!value.isKnown() && decl.kind() == Kind.FIELD && !decl.has(Flag.STATIC)) {
      return binder.values().of(ScriptMembers.inheritedNamesake(binder, decl));
    }
    return value;
  }

  @Override
  public List<Value> supertypes(Decl decl) {
    List<Value> supertypes = Merging.otherParts(binder, decl);
    int[] exprs = decl.supertypeExprs();
    // Of an object literal's spreads the last wins; an intersection's parts are types.
    boolean spreads =
        decl.kind() == Kind.OBJECT
            && exprs.length > 0
            && exprs[0] >= 0
            && decl.unit().exprs().op(exprs[0]) == Op.TYPE_OF;
    for (int i = 0; i < exprs.length; i++) {
      int expr = exprs[spreads ? exprs.length - 1 - i : i];
      Value written = binder.values().of(decl.unit(), expr);
      boolean constructs =
          written instanceof Value.Callable
              && (decl.kind() == Kind.CLASS || decl.kind() == Kind.EXTENSION);
      supertypes.add((constructs ? ScriptMembers.holder(written) : written).instance());
    }
    // A type that is named without arguments leaves its parameters open; they have their defaults.
    if (decl.kind() == Kind.TYPE_PARAMETER && decl.typeExpr() >= 0) {
      supertypes.add(binder.values().writtenType(decl));
    }
    return supertypes;
  }

  /** An extension that serves as an object literal's supertype has no extensions of its own. */
  @Override
  public boolean isExtensionOf(Decl extension, Decl type) {
    Decl module = extension.scope();
    if (module.kind() == Kind.MODULE && module.has(ScriptForms.AMBIENT)) {
      Import augmented =
          new Import(module.name(), "", "", 0, EdgeKind.TYPE, true, module.nameRange());
      Binding target = NameRules.super.imported(module.unit(), augmented);
      Site site = Site.hidden(type.name(), Space.TYPE, module);
      return target.hasDecls() && memberOfModule(target.first(), site).decls().contains(type);
    }
    return type.kind() != Kind.EXTENSION && MemberRules.super.isExtensionOf(extension, type);
  }

  @Override
  public Value result(Unit unit, int call) {
    Exprs exprs = unit.exprs();
    int callee = exprs.first(call);
    if (callee >= 0 && exprs.op(callee) == Op.MEMBER) {
      String name = unit.nameOf(callee);
      boolean binds = name.equals("bind");
      if ((binds || name.equals("call") || name.equals("apply"))
          && binder.values().of(unit, exprs.first(callee)) instanceof Value.Callable function) {
        return binds ? function : binder.calls().returned(function.overloads().get(0));
      }
    }
    return CallRules.super.result(unit, call);
  }

  @Override
  public List<Found> callOperators(Value object, Hierarchy.Ancestry ancestry, Unit asker) {
    List<Found> found = new ArrayList<>();
    for (Hierarchy.Layer layer : ancestry.layers()) {
      for (Decl method : layer.holder().children(Kind.METHOD)) {
        if (method.name().isEmpty() && method.has(Flag.BODILESS)) {
          found.add(new Found(method, layer.with(), true));
        }
      }
    }
    return found;
  }

  /** Types are structural, and a callback may ignore parameters. */
  @Override
  public int fit(Value parameter, Value argument, Unit asker) {
    if (argument instanceof Value.Callable && !(parameter instanceof Value.Union)) {
      return binder.calls().signature(parameter, asker) != null
          ? Overloads.SUBTYPE
          : CallRules.super.fit(parameter, argument, asker);
    }
    String constant = Narrowing.constantOf(argument);
    if (constant != null
        && !(parameter instanceof Value.Union || parameter instanceof Value.Variable)) {
      String wanted = Narrowing.constantOf(parameter);
      return wanted != null
          ? (wanted.equals(constant) ? Overloads.EXACT : Overloads.MISFIT)
          : CallRules.super.fit(parameter, binder.values().builtin("String", asker), asker) - 1;
    }
    int fit = CallRules.super.fit(parameter, argument, asker);
    boolean shaped =
        isShape(parameter)
            && argument instanceof Value.Instance given
            && !given.type().isInLibrary();
    return fit == Overloads.MISFIT && shaped ? Overloads.CONVERTED : fit;
  }

  @Override
  public boolean isSubtype(Value value, Value wanted, Unit asker) {
    String builtin =
        wanted instanceof Value.Instance object && object.type().isInLibrary()
            ? object.type().name()
            : "";
    return (Narrowing.constantOf(value) != null && builtin.equals("String"))
        || (value instanceof Value.Callable && builtin.equals("Function"))
        || (value instanceof Value.Tuple && builtin.equals("Array"))
        || ValueRules.super.isSubtype(value, wanted, asker);
  }

  @Override
  public Value gathered(Value item, Decl parameter) {
    return binder.values().builtin("Array", parameter.unit(), item);
  }

  @Override
  public Value nth(Value whole, int index, Unit asker) {
    return new Operations(binder, asker).item(whole);
  }

  @Override
  public Value special(Unit unit, int expr) {
    return new Operations(binder, unit).evaluate(unit.nameOf(expr), unit.exprs().operands(expr));
  }

  @Override
  public Value projected(Value owner, Decl alias) {
    return binder.once(
        "projected",
        new Object(),
        0,
        Value.UNKNOWN,
        () -> new Operations(binder, alias.unit()).computed(owner, alias));
  }

  private static boolean isShape(Value value) {
    return value instanceof Value.Instance object && object.type().kind() != Kind.CLASS;
  }
}

package dev.coppice.server.language.script;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.Overloads;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.bind.Value;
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
public final class ScriptRules extends Rules {
  public ScriptRules(ScriptResolver resolver) {
    super(kin(), "script", Set.of(Trait.EXTENSIONS));
  }

  @Override
  public Binding lookup(Binder binder, Site site) {
    Site asked = site.asking(site.name(), site.spaces() & ~ScriptForms.AMBIENT);
    Binding found = binder.scopes().outwards(asked);
    found = found.isAbsent() ? builtin(binder, asked) : found;
    found = found.isAbsent() ? ScriptModules.global(binder, asked) : found;
    found = found.isAbsent() ? ScriptModules.assignedGlobal(binder, asked) : found;
    return found.isAbsent() ? Binding.external(site.name(), "") : found;
  }

  @Override
  public Binding inScope(Binder binder, Decl scope, Site site) {
    if (scope.kind() == Kind.ENUM) {
      return binder
          .scopes()
          .declaredIn(scope, site.asking(site.name(), ScriptForms.STATIC), any -> true);
    }
    Binding found = super.inScope(binder, scope, site);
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
  public Binding member(Binder binder, Value receiver, Site site) {
    return ScriptMembers.of(binder, receiver, site);
  }

  @Override
  public Binding memberOfModule(Binder binder, Decl module, Site site) {
    return ScriptModules.exported(binder, module, site);
  }

  @Override
  public Binding memberOfExternal(Binder binder, Value.External outside, Site site) {
    if (outside.origin().isEmpty()) {
      Binding added = ScriptModules.ofGlobalObject(binder, outside.name(), site);
      return added.hasDecls() ? added : super.memberOfExternal(binder, outside, site);
    }
    Site stub = site.asking(outside.origin(), ScriptForms.AMBIENT);
    Binding module = builtin(binder, stub);
    Binding found =
        module.hasDecls() ? memberOfModule(binder, module.first(), site) : Binding.ABSENT;
    return found.hasDecls()
        ? found.from(outside.origin())
        : super.memberOfExternal(binder, outside, site);
  }

  /** A function's locals are not members of the objects that it constructs. */
  @Override
  public boolean isAccessible(Binder binder, Decl member, Site site) {
    return (!member.scope().kind().isFunction() || member.has(Flag.MEMBER_ONLY))
        && !ScriptMembers.replacement(binder, member).hasDecls();
  }

  @Override
  public Binding guess(Binder binder, Unit unit, int reference) {
    Binding guessed =
        unit.nameOf(reference).equals("constructor")
            ? Binding.UNKNOWN
            : super.guess(binder, unit, reference);
    List<Found> functions = new ArrayList<>(guessed.found());
    functions.removeIf(each -> !each.decl().kind().isFunction());
    return unit.exprs().second(reference) < 0 || functions.isEmpty()
        ? guessed
        : guessed.narrowedTo(functions);
  }

  @Override
  public Binding imported(Binder binder, Unit unit, Import wanted) {
    return ScriptModules.imported(binder, unit, wanted, super.imported(binder, unit, wanted));
  }

  @Override
  public List<Decl> counterparts(Binder binder, Decl decl) {
    Binding inherited = ScriptMembers.replacement(binder, decl);
    return Merging.parts(binder, inherited.hasDecls() ? inherited.first() : decl);
  }

  @Override
  public Value valueOf(Binder binder, Decl decl) {
    if (decl.kind() == Kind.ENUM_MEMBER) {
      return new Value.External(ScriptForms.LITERAL + decl.name(), "");
    }
    if (decl.kind().isFunction() && decl.has(ScriptForms.ANNOTATED)) {
      Value written = binder.values().of(decl.unit(), decl.unit().decls().context(decl.id()));
      if (binder.calls().signature(written, decl.unit()) != null) {
        return written;
      }
    }
    Value value = super.valueOf(binder, decl);
    if (!value.isKnown() && decl.kind() == Kind.FIELD && !decl.has(Flag.STATIC)) {
      return binder.values().of(ScriptMembers.inheritedNamesake(binder, decl));
    }
    return value;
  }

  @Override
  public List<Value> supertypes(Binder binder, Decl decl) {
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
  public boolean isExtensionOf(Binder binder, Decl extension, Decl type) {
    Decl module = extension.scope();
    if (module.kind() == Kind.MODULE && module.has(ScriptForms.AMBIENT)) {
      Import augmented =
          new Import(module.name(), "", "", 0, EdgeKind.TYPE, true, module.nameRange());
      Binding target = super.imported(binder, module.unit(), augmented);
      Site site = new Site(type.name(), Space.TYPE, module, -1);
      return target.hasDecls()
          && memberOfModule(binder, target.first(), site).decls().contains(type);
    }
    return type.kind() != Kind.EXTENSION && super.isExtensionOf(binder, extension, type);
  }

  @Override
  public Value result(Binder binder, Unit unit, int call) {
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
    return super.result(binder, unit, call);
  }

  @Override
  public List<Found> callOperators(
      Binder binder, Value object, Hierarchy.Ancestry ancestry, Unit asker) {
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
  public int fit(Binder binder, Value parameter, Value argument, Unit asker) {
    if (argument instanceof Value.Callable && !(parameter instanceof Value.Union)) {
      return binder.calls().signature(parameter, asker) != null
          ? Overloads.SUBTYPE
          : super.fit(binder, parameter, argument, asker);
    }
    String constant = Narrowing.constantOf(argument);
    if (constant != null
        && !(parameter instanceof Value.Union || parameter instanceof Value.Variable)) {
      String wanted = Narrowing.constantOf(parameter);
      return wanted != null
          ? (wanted.equals(constant) ? Overloads.EXACT : Overloads.MISFIT)
          : super.fit(binder, parameter, binder.values().builtin("String", asker), asker) - 1;
    }
    int fit = super.fit(binder, parameter, argument, asker);
    boolean shaped =
        isShape(parameter) && argument instanceof Value.Instance given && !given.type().isOutside();
    return fit == Overloads.MISFIT && shaped ? Overloads.CONVERTED : fit;
  }

  @Override
  public Value gathered(Binder binder, Value item, Decl parameter) {
    return binder.values().builtin("Array", parameter.unit(), item);
  }

  @Override
  public Value nth(Binder binder, Value whole, int index, Unit asker) {
    return new Operations(binder, asker).item(whole);
  }

  @Override
  public Value special(Binder binder, Unit unit, int expr) {
    return new Operations(binder, unit).evaluate(unit.nameOf(expr), unit.exprs().operands(expr));
  }

  @Override
  public Value projected(Binder binder, Value owner, Decl alias) {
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

  /** TypeScript first, as the library is written in it; then all else that may hold a script. */
  private static List<Language> kin() {
    List<Language> kin = new ArrayList<>(List.of(Language.TYPESCRIPT, Language.HTML));
    for (Language language : Language.values()) {
      if (language.family() == Language.TYPESCRIPT) {
        kin.add(language);
      }
    }
    return kin;
  }
}

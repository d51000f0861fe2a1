package dev.coppice.server.language.python;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.ValueRules;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.PythonFacts.PythonOperation;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;

/** What Python's declarations and operations give. It also holds Python's other rules. */
public final class PythonRules extends RuleSet implements ValueRules {
  final PythonModules modules;
  final PythonGuards guards;
  final PythonNames names;
  final PythonTyping typing;
  final PythonProtocols protocols;
  final PythonMembers attributes;
  final PythonCalls functions;
  final PythonOverloads choice;
  final PythonInference inference;
  final PythonDecorators decorators;
  final DjangoNames django;
  final DjangoModels models;
  private final PytestFixtures fixtures;

  public static Rules of(Binder binder, PythonResolver resolver) {
    PythonRules rules = new PythonRules(binder, resolver);
    return new Rules(
        binder,
        Language.PYTHON,
        "python",
        EnumSet.of(Trait.NAMED_ARGUMENTS),
        rules,
        rules.names,
        rules.attributes,
        rules.functions,
        rules.fixtures,
        rules.django,
        new PythonCompletion(binder, rules.modules));
  }

  private PythonRules(Binder binder, PythonResolver resolver) {
    super(binder);
    modules = new PythonModules(binder, resolver);
    guards = new PythonGuards(modules);
    names = new PythonNames(binder, modules, guards);
    typing = new PythonTyping(binder, names);
    protocols = new PythonProtocols(binder, this);
    attributes = new PythonMembers(binder, this);
    functions = new PythonCalls(binder, this);
    choice = new PythonOverloads(binder, this);
    inference = new PythonInference(binder, this);
    decorators = new PythonDecorators(binder, this);
    django = new DjangoNames(binder, resolver.django(), modules);
    models = new DjangoModels(binder, this);
    fixtures = new PytestFixtures(binder, this, resolver);
  }

  @Override
  public Value valueOf(Decl decl) {
    Value form = typing.form(decl);
    if (form != null) {
      return form;
    }
    return switch (decl.kind()) {
      case PARAMETER ->
          decl.typeExpr() < 0 && !decl.has(Flag.RECEIVER)
              ? fixtures
                  .valueOf(decl)
                  .or(() -> inheritedParameter(decl))
                  .or(() -> values.byKind(decl))
              : values.byKind(decl);
      case METHOD ->
          decl.has(Flag.GETTER) || decorators.makeProperty(decl)
              ? read(decl).or(() -> held(decl))
              : values.byKind(decl);
      case FIELD -> read(decl).or(() -> field(decl));
      case VARIABLE, CONSTANT -> held(decl);
      default -> values.byKind(decl);
    };
  }

  /**
   * What a variable holds or a function returns. A library is taken at its word where it has an
   * annotation, and what it does not tell is external.
   */
  Value held(Decl decl) {
    if (!decl.isInLibrary() || decl.isStub()) {
      return values.held(decl);
    }
    return (decl.typeExpr() < 0 ? values.held(decl) : values.writtenType(decl))
        .or(() -> external(decl));
  }

  /** Something that comes from a declaration's library. */
  static Value external(Decl decl) {
    Library library = decl.file().library();
    return new Value.External("", library == null ? "" : library.name());
  }

  /** The object that a class holds under a member's name, if that may be a descriptor. */
  Value descriptor(Decl member) {
    if (member.kind() == Kind.METHOD) {
      return decorators.makeProperty(member) ? decorators.wrapper(member) : Value.UNKNOWN;
    }
    return member.kind() == Kind.FIELD && !member.has(Flag.MEMBER_ONLY)
        ? held(member)
        : Value.UNKNOWN;
  }

  /** Without a list of its own, a class has the variables of its bases, {@code Generic}'s first. */
  @Override
  public List<Decl> typeParameters(Decl generic) {
    List<Decl> written = generic.children(Kind.TYPE_PARAMETER);
    if (!written.isEmpty() || !generic.kind().isClassLike()) {
      return written;
    }
    List<Value> bases = new ArrayList<>(hierarchy.writtenSupertypes(generic));
    bases.sort(Comparator.comparing(base -> !PythonTyping.isGeneric(base)));
    return typing.variables(bases);
  }

  @Override
  public boolean isSubtype(Value object, Value wanted, Unit asker) {
    return (object instanceof Value.Tuple && PythonTyping.isStandard(wanted, "tuple"))
        || ValueRules.super.isSubtype(object, wanted, asker);
  }

  @Override
  public Value expected(Unit unit, int call, int index) {
    return functions.expected(unit, call, index);
  }

  @Override
  public Value nth(Value whole, int index, Unit asker) {
    return protocols.nth(whole, index, asker);
  }

  @Override
  public Value operation(Unit unit, int expr) {
    int[] operands = unit.exprs().operands(expr);
    Value first = operands.length == 0 ? Value.UNKNOWN : values.of(unit, operands[0]);
    return switch (unit.exprs().operation(expr, PythonOperation.class)) {
      case SPREAD -> first;
      case NONE, SPREAD_NAMED, CHECKING, SINCE_VERSION, ON_PLATFORM, NOT, BOTH -> Value.UNKNOWN;
      case ENTER_ASYNC -> first.map(option -> protocols.enteredAsync(option, unit));
      case PACKAGE -> values.of(modules.find(unit.file(), unit.nameOf(expr)));
      case TEMPLATE ->
          names
              .standard("string.templatelib", "Template", unit)
              .instance()
              .or(() -> new Value.External("Template", "string"));
      case TESTED -> typing.tested(unit, operands[0]);
      case ASSIGNED -> typing.assigned(first, values.of(unit, operands[1]), unit);
      case SUBSCRIPT -> first.map(option -> protocols.subscript(option, unit, operands[1]));
      case BASES ->
          first.instance() instanceof Value.Instance object ? bases(object.type()) : Value.UNKNOWN;
      case ITEM -> first.map(option -> protocols.item(option, unit));
      case ENTER -> first.map(option -> protocols.entered(option, unit));
      case AWAIT -> first.map(option -> protocols.awaited(option, unit));
    };
  }

  /** What an object gets through a member's descriptor, if that tells. */
  private Value read(Decl member) {
    Value owner = new Value.Variable(member.scope());
    Value read = protocols.read(descriptor(member), owner, true, member.unit());
    boolean vague =
        read instanceof Value.External
            || (read instanceof Value.Variable open && !open.of().file().equals(member.file()));
    return vague && member.kind() == Kind.METHOD ? Value.UNKNOWN : read;
  }

  private Value field(Decl field) {
    Value own = field.isInLibrary() && field.typeExpr() >= 0 ? held(field) : values.held(field);
    return own.or(() -> values.of(overridden(field))).or(() -> held(field));
  }

  private Value bases(Decl type) {
    return Value.anyOf(hierarchy.supertypes(type));
  }

  /** The bases' member of the same name. */
  private Binding overridden(Decl member) {
    return members.inherited(
        bases(member.scope()), true, Site.hidden(member.name(), Space.VALUE, member));
  }

  /** An override without annotations takes those of the method that it overrides. */
  private Value inheritedParameter(Decl parameter) {
    Decl method = parameter.scope();
    Binding base = method.scope().kind().isClassLike() ? overridden(method) : Binding.ABSENT;
    List<Decl> namesakes = base.hasDecls() ? base.first().declared(parameter.name()) : List.of();
    return namesakes.isEmpty() || namesakes.get(0).kind() != Kind.PARAMETER
        ? Value.UNKNOWN
        : base.found().get(0).with().apply(binder, values.of(namesakes.get(0)));
  }
}

package dev.coppice.server.language.rust;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Inference;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.ValueRules;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.RustFacts.RustMark;
import dev.coppice.worker.facts.RustFacts.RustOp;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The values of Rust's constructors, macros, patterns and partly written types. */
final class RustValues extends RuleSet implements ValueRules {
  /** The associated types that a reference or a blanket implementation gives any type as itself. */
  private static final Set<String> OWN_TYPE = Set.of("Target", "Owned", "IntoIter", "IntoFuture");

  private final RustModules modules;
  private final Prelude prelude;
  private final RustMembers access;
  private final RustTraits traits;

  RustValues(
      Binder binder, RustModules modules, Prelude prelude, RustMembers access, RustTraits traits) {
    super(binder);
    this.modules = modules;
    this.prelude = prelude;
    this.access = access;
    this.traits = traits;
  }

  /** A function type in a trait may mention {@code Self}, which a call must be able to replace. */
  @Override
  public Value valueOf(Decl decl) {
    Decl trait =
        decl.kind() == Kind.FUNCTION && decl.name().isEmpty() && decl.has(Flag.BODILESS)
            ? decl.enclosingType()
            : null;
    return trait != null && trait.kind() == Kind.INTERFACE
        ? new Value.Callable(
            List.of(
                new Found(decl, Substitution.EMPTY.plus(trait, new Value.Variable(trait)), false)))
        : values.byKind(decl);
  }

  @Override
  public @Nullable Value projected(Value owner, Decl alias) {
    if (!LibraryCrates.holds(alias) || !(owner instanceof Value.Instance)) {
      return null;
    }
    Value given = traits.associated(owner, alias.name(), alias);
    boolean own =
        !given.isKnown() && modules.libraries.isStandard(alias) && OWN_TYPE.contains(alias.name());
    return own ? owner : given;
  }

  @Override
  public Value operation(Unit unit, int expr) {
    int[] operands = unit.exprs().operands(expr);
    Decl scope = unit.decl(unit.exprs().scope(expr));
    return switch (unit.exprs().operation(expr, RustOp.class)) {
      case CRATE -> values.of(modules.bindingOf(modules.moduleOf(scope).root));
      case SELF_MODULE -> new Value.Module(RustModules.moduleAround(scope));
      case SUPER -> parent(values.of(unit, operands[0]));
      case FIELDS -> fields(unit, operands[0], values.of(unit, operands[1]), scope);
      case LITERAL -> literal(unit, operands[0], unit.exprs().operands(operands[1]));
      case FILL -> fill(unit, operands, scope);
      case ARMS -> fill(unit, unit.exprs().operands(operands[0]), scope);
      case DEREFERENCE -> pointee(values.of(unit, operands[0]), scope);
      case EXPANSION -> access.settled(expansion(unit, operands[0], operands[1]), scope);
      case WRAPPED_STATIC -> wrappedStatic(unit, operands[0], values.of(unit, operands[1]));
      case ARGUMENT -> Value.UNKNOWN; // Only an expansion knows it.
    };
  }

  @Override
  public Value nth(Value whole, int index, Unit asker) {
    return values.of(access.positional(whole, index, asker.root()));
  }

  /** What a call makes, if it is of a tuple struct or a variant. */
  @Nullable Value construction(Unit unit, int call) {
    int callee = unit.exprs().first(call);
    Decl constructor = constructorAt(unit, callee);
    return constructor == null
        ? null
        : constructed(unit, callee, constructor.children(Kind.FIELD), unit.exprs().operands(call));
  }

  /** What a macro gives by its definition. The stubs have a function for each standard one. */
  private Value expansion(Unit unit, int reference, int argument) {
    Binding macro = bound(unit, reference);
    String standard = prelude.standardMacro(macro);
    if (!standard.isEmpty()) {
      Binding stub =
          scopes.inStubs(Site.hidden("__" + standard.replace("r#", ""), Space.VALUE, unit.root()));
      if (stub.hasDecls()) {
        Decl function = stub.first();
        Substitution with =
            learnt(unit, Substitution.EMPTY, function.children(Kind.PARAMETER), argument);
        return with.apply(binder, values.writtenType(function));
      }
    }
    if (!macro.hasDecls()) {
      return Value.UNKNOWN;
    }
    Unit home = macro.first().unit();
    int body = macro.first().valueExpr();
    if (!home.exprs().is(body, RustOp.ARGUMENT)) {
      // A name that is unknown where the macro is defined may be in scope where it is used.
      Value value = values.of(home, body);
      return value instanceof Value.External ? Value.UNKNOWN : value;
    }
    Value given = values.of(unit, argument);
    if (home.nameOf(body).isEmpty()) {
      return given;
    }
    Binding variant =
        RustMembers.variant(
            given.asType(), Site.hidden(home.nameOf(body), Space.VALUE, unit.root()));
    return variant.hasDecls()
        ? nth(new Value.Instance(variant.first(), variant.found().get(0).with()), 0, unit)
        : Value.UNKNOWN;
  }

  private Value wrappedStatic(Unit unit, int reference, Value written) {
    Binding macro = bound(unit, reference);
    if ((macro.hasDecls() && !modules.libraries.isStandard(macro.first()))
        ? macro.first().has(RustMark.THREAD_LOCAL)
        : unit.nameOf(reference).equals("thread_local")) {
      return values.builtin("LocalKey", unit, written.instance()).asType();
    }
    return macro.hasDecls() && macro.first().has(RustMark.RETYPES_STATICS)
        ? Value.UNKNOWN
        : written;
  }

  /** References are erased, so a star may only have undone one; members are found either way. */
  private Value pointee(Value value, Decl asker) {
    Binding field =
        value instanceof Value.Instance object && object.type().isStub()
            ? members.inherited(value, true, Site.hidden("__pointee", Space.ANY, asker))
            : Binding.ABSENT;
    return field.hasDecls() ? values.of(field) : value;
  }

  private Value parent(Value child) {
    if (!(child instanceof Value.Module module)) {
      return Value.UNKNOWN;
    }
    return module.scope().isFile()
        ? values.of(modules.bindingOf(modules.moduleOf(module.scope()).parent))
        : new Value.Module(RustModules.moduleAround(module.scope().scope()));
  }

  /** The holder of the fields that a path names, with the type arguments of a matched value. */
  private Value fields(Unit unit, int path, Value matched, Decl asker) {
    Value named = values.of(unit, path).instance();
    if (!(named instanceof Value.Instance type)) {
      return named instanceof Value.Variable ? named : Value.UNKNOWN;
    }
    Substitution with = type.with();
    for (Value step : access.steps(access.settled(matched, asker), asker)) {
      if (step instanceof Value.Instance object && object.type().equals(type.type())) {
        with = object.with();
        break;
      }
    }
    Decl constructor = constructorAt(unit, path);
    return new Value.Instance(constructor == null ? type.type() : constructor, with);
  }

  /** A struct literal, given the references of its fields in turn with their values. */
  private Value literal(Unit unit, int path, int[] pairs) {
    List<Decl> fields = new ArrayList<>();
    int[] given = new int[pairs.length / 2];
    for (int i = 0; i < pairs.length; i += 2) {
      Binding field = bound(unit, pairs[i]);
      if (field.hasDecls()) {
        given[fields.size()] = pairs[i + 1];
        fields.add(field.first());
      }
    }
    return constructed(unit, path, fields, given);
  }

  /** The first of some values, with what it leaves open taken from the next ones of its type. */
  private Value fill(Unit unit, int[] exprs, Decl asker) {
    Value value = Value.UNKNOWN;
    for (int i = 0;
        i < exprs.length && holds(value, part -> !access.settled(part, asker).isKnown());
        i++) {
      Value next = values.of(unit, exprs[i]).instance();
      value = next.isKnown() ? merged(value, next, asker) : value;
    }
    return value;
  }

  /** Whether a value passes a test, or any of its items or type arguments does. */
  boolean holds(Value value, Predicate<Value> test) {
    return test.test(value)
        || (binder.budget().spend() && parts(value).stream().anyMatch(part -> holds(part, test)));
  }

  /** A value with what it leaves open taken from another of its type. */
  Value merged(Value value, Value other, Decl asker) {
    if (!access.settled(value, asker).isKnown()) {
      return other;
    }
    boolean alike =
        value instanceof Value.Instance one
            ? other instanceof Value.Instance two && one.type().equals(two.type())
            : value instanceof Value.Tuple && other instanceof Value.Tuple;
    if (!alike || !binder.budget().spend()) {
      return value;
    }
    List<Value> parts = new ArrayList<>(parts(value));
    List<Value> others = parts(other);
    for (int i = 0; i < Math.min(parts.size(), others.size()); i++) {
      parts.set(i, merged(parts.get(i), others.get(i), asker));
    }
    return value instanceof Value.Tuple
        ? new Value.Tuple(parts)
        : values.applied(value.asType(), parts).instance();
  }

  private List<Value> parts(Value value) {
    return value instanceof Value.Tuple tuple ? tuple.items() : values.typeArguments(value);
  }

  /** The struct or variant that a path names, where it names one. */
  private @Nullable Decl constructorAt(Unit unit, int path) {
    Binding named = bound(unit, unit.exprs().is(path, Op.APPLY) ? unit.exprs().first(path) : path);
    Kind kind = named.hasDecls() ? named.first().kind() : Kind.FILE;
    return kind == Kind.ENUM_MEMBER || kind == Kind.STRUCT ? named.first() : null;
  }

  private Value constructed(Unit unit, int path, List<Decl> fields, int[] given) {
    Value named = values.of(unit, path).instance();
    if (!(named instanceof Value.Instance type) || values.typeParameters(type.type()).isEmpty()) {
      return named;
    }
    return new Value.Instance(type.type(), learnt(unit, type.with(), fields, given));
  }

  /** What the expressions that some fields or parameters are given say of their type parameters. */
  private Substitution learnt(Unit unit, Substitution known, List<Decl> takers, int... given) {
    Inference inference = new Inference(binder, unit, known);
    for (int i = 0; i < Math.min(takers.size(), given.length); i++) {
      inference.match(values.writtenType(takers.get(i)), values.of(unit, given[i]));
    }
    return inference.result();
  }

  private Binding bound(Unit unit, int expr) {
    return expr >= 0 && unit.exprs().op(expr).isReference()
        ? binder.bind(unit, expr)
        : Binding.ABSENT;
  }
}

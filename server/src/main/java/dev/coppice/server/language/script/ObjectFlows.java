package dev.coppice.server.language.script;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.ValueRules;
import dev.coppice.server.bind.rename.RenameRules;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Preference;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.ScriptFacts;
import dev.coppice.worker.facts.ScriptFacts.ScriptOp;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows the objects that have some members of one name through every place where a value is taken
 * for another type. Types are structural, so two that meet there must keep one name for the member.
 */
final class ObjectFlows {
  // Types may expand for ever. Past these limits the objects count as lost.
  private static final int DEEPEST = 12;
  private static final int MOST_COMPARISONS = 100_000;

  private final Binder binder;
  private final Set<Decl> members;
  private final String name;
  private final Carriers carriers;
  private final Set<Unit> units;
  private final Set<Decl> tied = new LinkedHashSet<>();
  private final Set<List<Object>> compared = new HashSet<>();
  private boolean isLost;
  private boolean givenParsed;
  private @Nullable String givenUnknown;

  /** The file and the kind of the conversion that is being looked at. */
  private Unit unit;

  private int comparisons;
  private int converted;
  private boolean withLibrary;

  /** Without {@code transitive}, it looks only at the files that name the members' own types. */
  ObjectFlows(Binder binder, Set<Decl> members, boolean transitive) {
    this.binder = binder;
    this.members = members;
    unit = members.iterator().next().unit();
    name = members.iterator().next().name();
    carriers = new Carriers(binder, members);
    units = carriers.files(transitive);
    isLost = !transitive;
    units.forEach(this::follow);
    isLost |= !binder.budget().causes().isEmpty();
  }

  /** The other members that must have the same name, those of libraries too. */
  Set<Decl> tied() {
    return tied;
  }

  /** Whether the objects go where their type is not known, and so may turn up anywhere. */
  boolean isLost() {
    return isLost;
  }

  /** Whether a file may have one of the objects. */
  boolean reaches(Unit other) {
    return isLost || units.contains(other) || other.file().language() == Language.HTML;
  }

  /** A file and line where a value of unknown type is taken for such an object, if one is. */
  @Nullable String givenUnknown() {
    return givenUnknown;
  }

  /** Whether such a value may be data that its file has parsed. */
  boolean givenParsed() {
    return givenParsed;
  }

  private void follow(Unit next) {
    unit = next;
    Language language = unit.file().language();
    isLost |= language != Language.TYPESCRIPT && language != Language.TSX;
    Exprs exprs = unit.exprs();
    for (int expr = 0; expr < exprs.count(); expr++) {
      if (exprs.is(expr, ScriptOp.CONVERSION)) {
        int[] operands = exprs.operands(expr);
        withLibrary = isLibrarys(operands[1]);
        convert(operands[0], binder.values().of(unit, operands[1]));
      } else if (exprs.is(expr, Op.FIRST)) {
        // Of two operands or a function's results, only the first gives the type of all.
        int other = exprs.second(expr);
        withLibrary = false;
        if (isWrittenValue(other)) {
          convert(other, binder.values().of(unit, first(expr)));
        }
      } else if (exprs.is(expr, Op.CALL)) {
        int[] arguments = exprs.operands(expr);
        withLibrary = arguments.length > 0 && isLibrarys(expr);
        for (int i = 0; i < arguments.length; i++) {
          if (hasOwnType(arguments[i])) {
            convert(arguments[i], binder.rules(unit).values().expected(unit, expr, i));
          }
        }
      }
    }
  }

  /** A literal is typed by its context, and its parts have conversions of their own. */
  private boolean hasOwnType(int expr) {
    return expr >= 0
        && switch (unit.exprs().op(expr)) {
          case DECLARED, CONSTANT -> false;
          case INSTANCE ->
              !unit.exprs().is(first(expr), Op.BUILTIN)
                  && !(unit.exprs().is(first(expr), Op.APPLY)
                      && unit.exprs().is(first(first(expr)), Op.BUILTIN));
          default -> true;
        };
  }

  /** Types have fallbacks too, which are no alternatives in the text. */
  private boolean isWrittenValue(int expr) {
    Exprs exprs = unit.exprs();
    boolean isWritten =
        Stream.of(Op.NAME, Op.MEMBER, Op.CALL, Op.NARROWED, Op.DECLARED, Op.UNION)
                .anyMatch(op -> exprs.is(expr, op))
            || exprs.is(expr, ScriptOp.AWAIT)
            || exprs.is(expr, ScriptOp.NEW);
    return isWritten
        && (!exprs.op(expr).isReference() || (exprs.spaces(expr) & Space.VALUE) != 0)
        && binder.values().of(unit, expr).options().stream()
            .noneMatch(Value.Type.class::isInstance);
  }

  private int first(int expr) {
    return unit.exprs().first(expr);
  }

  /** Whether what is wanted comes from a library's function or component. */
  private boolean isLibrarys(int wanted) {
    Exprs exprs = unit.exprs();
    while (wanted >= 0) {
      if (exprs.is(wanted, Op.CALL)) {
        List<Found> targets = binder.calls().targets(unit, wanted);
        return !targets.isEmpty() && targets.get(0).decl().isInLibrary();
      } else if (exprs.is(wanted, ScriptOp.PROPS)) {
        int component = exprs.operands(wanted)[0];
        return exprs.op(component).isReference()
            && binder.bind(unit, component).decls().stream().anyMatch(Decl::isInLibrary);
      } else if (exprs.is(wanted, Op.OPERATION)) {
        int[] operands = exprs.operands(wanted);
        wanted = operands.length == 0 ? Exprs.NONE : operands[0];
      } else if (exprs.is(wanted, Op.MEMBER)
          || exprs.is(wanted, Op.EXPECTED)
          || exprs.is(wanted, Op.FIRST)) {
        wanted = first(wanted);
      } else {
        break;
      }
    }
    return false;
  }

  /** Takes alternatives one by one, since a union would drop those of unknown type. */
  private void convert(int given, Value wanted) {
    Exprs exprs = unit.exprs();
    if (exprs.is(given, Op.UNION) || exprs.is(given, Op.FIRST)) {
      int[] parts =
          exprs.is(given, Op.UNION)
              ? exprs.operands(given)
              : new int[] {first(given), exprs.second(given)};
      Arrays.stream(parts).filter(this::hasOwnType).forEach(part -> convert(part, wanted));
      return;
    }
    Value value = binder.values().of(unit, given);
    boolean isNew =
        exprs.is(given, ScriptOp.NEW)
            && value instanceof Value.Instance object
            && object.type().isInLibrary();
    if (!isNew) {
      converted = given;
      compare(value, wanted, 0);
    }
  }

  private void compare(Value given, Value wanted, int depth) {
    if (given == wanted) {
      return;
    }
    ValueRules rules = binder.rules(unit).values();
    List<Value> alternatives = new ArrayList<>(rules.apparent(given).options());
    // Beside a list of something, a list of nothing known is an empty one.
    Preference.keep(
        alternatives,
        each -> !isCollection(each) || !itemsOf(each).stream().allMatch(Carriers::isOpaque));
    for (Value one : alternatives) {
      List<Value> options = rules.apparent(wanted).options();
      boolean isAmongThem = options.stream().anyMatch(other -> isSame(one, other));
      for (Value other : options) {
        if (!isAmongThem || isSame(one, other)) {
          compareOne(one, other, depth);
        }
      }
    }
  }

  private void compareOne(Value given, Value wanted, int depth) {
    binder.budget().check();
    if (!carriers.carries(given) && !carriers.carries(wanted)) {
      return;
    } else if (++comparisons > MOST_COMPARISONS) {
      isLost = true;
      return;
    } else if (Carriers.isOpaque(wanted) || depth == DEEPEST) {
      // A library can only hand back what it cannot look into, and it does so in this file.
      boolean isBehindMethods =
          isOwnClass(given) && member(given, name).decls().stream().noneMatch(members::contains);
      isLost |= (!withLibrary && !isBehindMethods) || depth == DEEPEST;
      return;
    } else if (Carriers.isOpaque(given)) {
      // Only its constructor makes an object of a class.
      if (!isOwnClass(wanted)) {
        isLost = true;
        givenUnknown = givenUnknown == null ? place() : givenUnknown;
        givenParsed |= unit.name("parse") >= 0 || unit.name("json") >= 0;
      }
      return;
    }
    if (given instanceof Value.Instance one && wanted instanceof Value.Instance other) {
      if (one.type().equals(other.type())) {
        other
            .with()
            .entries()
            .forEach((variable, value) -> compareArgument(one, variable, value, depth));
        return;
      } else if (!compared.add(List.of(shapeOf(one), shapeOf(other), withLibrary))) {
        return;
      }
    }
    Found called = binder.calls().signature(given, unit);
    Found expected = binder.calls().signature(wanted, unit);
    if (called != null && expected != null) {
      compareSignatures(called, expected, depth + 1);
    } else if (isCollection(given) && isCollection(wanted)) {
      List<Value> items = itemsOf(given);
      List<Value> others = itemsOf(wanted);
      boolean inStep = given instanceof Value.Tuple == wanted instanceof Value.Tuple;
      for (int i = 0; i < Math.min(items.size(), others.size()) && inStep; i++) {
        compare(items.get(i), others.get(i), depth + 1);
      }
      if (!inStep) {
        compare(Value.anyOf(items), Value.anyOf(others), depth + 1);
      }
    } else {
      compareMembers(given, wanted, depth + 1);
    }
  }

  private void compareArgument(Value.Instance given, Decl variable, Value wanted, int depth) {
    Value own = given.with().get(variable);
    if (variable.kind() == Kind.TYPE_PARAMETER) {
      compare(own == null ? Value.UNKNOWN : own, wanted, depth + 1);
    }
  }

  /** A lambda takes from its context the types that it does not write. */
  private void compareSignatures(Found given, Found wanted, int depth) {
    Decl function = given.decl();
    boolean hasContext = function.unit().decls().context(function.id()) >= 0;
    List<Decl> own = binder.calls().parameters(given);
    List<Value> others = binder.calls().parameterTypes(wanted);
    for (int i = 0; i < Math.min(own.size(), others.size()); i++) {
      if (own.get(i).typeExpr() >= 0 || !hasContext) {
        compare(others.get(i), binder.calls().typeOf(given, own.get(i)), depth);
      }
    }
    if (function.typeExpr() >= 0 || !hasContext) {
      compare(binder.calls().returned(given), binder.calls().returned(wanted), depth);
    }
  }

  private void compareMembers(Value given, Value wanted, int depth) {
    List<Decl> met = new ArrayList<>(member(given, name).decls());
    met.addAll(member(wanted, name).decls());
    if (met.stream().anyMatch(members::contains)) {
      met.stream()
          .filter(each -> !members.contains(each) && each.name().equals(name))
          .forEach(tied::add);
    }
    Set<String> names = new LinkedHashSet<>();
    addCarryingNames(given, names, 0);
    addCarryingNames(wanted, names, 0);
    for (String each : names) {
      Binding one = member(given, each).or(() -> member(given, ScriptFacts.INDEXED));
      Binding other = member(wanted, each).or(() -> member(wanted, ScriptFacts.INDEXED));
      if (!one.isAbsent() && !other.isAbsent() && !holdsNoObject(one)) {
        compare(binder.values().of(one), binder.values().of(other), depth);
      }
    }
  }

  /** Whether it is a key of a literal whose value is {@code null} or the like. */
  private static boolean holdsNoObject(Binding given) {
    return given.hasDecls()
        && given.first().valueExpr() < 0
        && given.first().scope().has(ScriptFacts.ScriptMark.LITERAL)
        && !given.first().kind().isFunction();
  }

  /** A mapped type has no members of its own, but those of what it is made from. */
  private void addCarryingNames(Value object, Set<String> names, int depth) {
    for (Hierarchy.Layer layer : binder.hierarchy().of(object, unit).layers()) {
      Decl holder = layer.holder();
      boolean isGeneric =
          layer.with().entries().entrySet().stream()
              .anyMatch(
                  each ->
                      each.getKey().kind() == Kind.TYPE_PARAMETER
                          && carriers.carries(each.getValue()));
      for (Decl member : holder.isInLibrary() && !isGeneric ? List.<Decl>of() : holder.children()) {
        if (RenameRules.isMember(member)
            && !(holder.isInLibrary() && member.kind().isFunction() && holder.kind() != Kind.OBJECT)
            && carriers.carries(layer.with().apply(binder, binder.values().of(member)))) {
          names.add(member.name());
        }
      }
      if (MappedTypes.isMapped(layer) && depth < DEEPEST) {
        Value source = layer.with().apply(binder, binder.values().writtenType(holder));
        source.options().forEach(each -> addCarryingNames(each, names, depth + 1));
      }
    }
  }

  /** An expression is recorded after its parts, so the last name before it is in or near it. */
  private String place() {
    int expr = converted;
    while (expr > 0 && unit.exprs().offset(expr) < 0) {
      expr--;
    }
    return binder.snapshot().relative(unit.file().path())
        + ":"
        + (unit.lines().lineOf(unit.exprs().offset(expr)) + 1);
  }

  private Binding member(Value object, String key) {
    return binder.member(object, TypeSystem.site(key, unit));
  }

  private static boolean isOwnClass(Value value) {
    return value instanceof Value.Instance object
        && object.type().kind() == Kind.CLASS
        && !object.type().isInLibrary();
  }

  /** A type with the types of its arguments, which tells most pairs that were compared apart. */
  private static List<Decl> shapeOf(Value.Instance object) {
    List<Decl> types = new ArrayList<>(List.of(object.type()));
    for (Value argument : object.with().entries().values()) {
      for (Value option : argument.options()) {
        if (option instanceof Value.Instance each) {
          types.add(each.type());
        }
      }
    }
    return types;
  }

  private static boolean isSame(Value one, Value other) {
    return one instanceof Value.Instance a
        && other instanceof Value.Instance b
        && a.type().equals(b.type());
  }

  /** An array, a tuple, a promise or the like, which holds what its type arguments say. */
  private boolean isCollection(Value value) {
    return value instanceof Value.Tuple
        || (!Globals.standardName(value).isEmpty() && !itemsOf(value).isEmpty());
  }

  private List<Value> itemsOf(Value value) {
    return value instanceof Value.Tuple tuple
        ? tuple.items()
        : binder.values().typeArguments(value);
  }
}

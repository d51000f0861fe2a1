package dev.coppice.server.language.csharp;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.ValueRules;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.CSharpFacts.CSharpMark;
import dev.coppice.worker.facts.CSharpFacts.CSharpOperation;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;

/** How C# binds. This class has the values of operators, nullables and deconstruction. */
public final class CSharpRules extends RuleSet implements ValueRules {
  private final CSharpNames names;
  private final Conversions conversions;

  private CSharpRules(Binder binder, CSharpNames names, Conversions conversions) {
    super(binder);
    this.names = names;
    this.conversions = conversions;
  }

  public static Rules of(Binder binder, CSharpResolver resolver) {
    CSharpNames names = new CSharpNames(binder, resolver);
    Conversions conversions = new Conversions(binder);
    ExtensionMethods extensions =
        new ExtensionMethods(binder, names, conversions, resolver.projects);
    return new Rules(
        binder,
        Language.C_SHARP,
        "csharp",
        EnumSet.of(
            Trait.IMPLICIT_SELF,
            Trait.INHERITED_OVERLOADS,
            Trait.NAMED_CONSTRUCTORS,
            Trait.NAMED_ARGUMENTS,
            Trait.STATIC_TYPES),
        names,
        conversions,
        extensions,
        new CSharpMembers(binder, names, conversions, extensions),
        new CSharpRules(binder, names, conversions));
  }

  /** A tuple's element, or a parameter of {@code Deconstruct} or of a record. */
  @Override
  public Value nth(Value whole, int index, Unit asker) {
    Hierarchy.Ancestry ancestry = hierarchy.of(whole, asker);
    for (Hierarchy.Layer layer : ancestry.layers()) {
      for (Decl each : deconstructors(layer.holder())) {
        List<Decl> items = each.children(each.kind() == Kind.OBJECT ? Kind.FIELD : Kind.PARAMETER);
        if (index < items.size()) {
          return layer.with().apply(binder, values.of(items.get(index)));
        }
      }
    }
    return ancestry.external() instanceof Value.External outside
        ? new Value.External("", outside.origin())
        : Value.UNKNOWN;
  }

  @Override
  public Value operation(Unit unit, int expr) {
    List<Value> operands = values.ofAll(unit, unit.exprs().operands(expr));
    return switch (unit.exprs().operation(expr, CSharpOperation.class)) {
      case ARITHMETIC ->
          conversions.arithmetic(unit.nameOf(expr), operands.get(0), operands.get(1), unit);
      case NOT_NULL -> conversions.notNull(operands.get(0));
      case NULLABLE ->
          Conversions.isValueType(operands.get(0).instance())
              ? values.builtin("Nullable", unit, operands.get(0).instance()).asType()
              : operands.get(0);
      case BASE -> base(unit.decl(unit.exprs().scope(expr)));
    };
  }

  private static List<Decl> deconstructors(Decl type) {
    if (type.kind() == Kind.OBJECT) {
      return List.of(type);
    }
    List<Decl> found = new ArrayList<>(type.declared("Deconstruct"));
    type.children(Kind.CONSTRUCTOR).stream()
        .filter(each -> each.has(CSharpMark.PRIMARY_CONSTRUCTOR))
        .forEach(found::add);
    return found;
  }

  /** The base class, which any one part may name. A library's type counts as a class. */
  private Value base(Decl scope) {
    Decl type = scope.enclosingType();
    Value base = values.builtin("Object", scope.unit());
    for (Decl part : type == null ? List.<Decl>of() : names.parts(type)) {
      for (Value written : hierarchy.writtenSupertypes(part)) {
        if (written instanceof Value.Instance object && object.type().kind() == Kind.CLASS) {
          return written;
        }
        base = written instanceof Value.Instance ? base : written;
      }
    }
    return base;
  }
}

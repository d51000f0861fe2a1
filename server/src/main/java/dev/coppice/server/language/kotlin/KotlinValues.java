package dev.coppice.server.language.kotlin;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.ValueRules;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.java.JavaMembers;
import dev.coppice.server.language.java.JvmTypes;
import dev.coppice.server.language.java.Packages;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.JvmFacts;
import dev.coppice.worker.facts.JvmFacts.JvmMark;
import dev.coppice.worker.facts.JvmFacts.KotlinOperation;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Kotlin's values: above all the objects whose members a bare name reaches, and what unpacks. */
final class KotlinValues extends RuleSet implements ValueRules {
  /** For each class, its companion and those of its ancestors. */
  private final Cache<Decl, List<Value>> companions;

  private final Packages types;
  private final MappedTypes mapped;

  KotlinValues(Binder binder, Packages types, MappedTypes mapped) {
    super(binder);
    this.types = types;
    this.mapped = mapped;
    companions = binder.cache(List.of());
  }

  @Override
  public Value valueOf(Decl decl) {
    if (decl.isInLibrary()
        && JvmTypes.isExpected(decl)
        && decl.kind().isType()
        && decl.scope().isFile()) {
      Binding actual =
          types.inLibraries(
              decl.scope().qualifiedName(), Site.hidden(decl.name(), Space.TYPE, decl.scope()));
      if (actual.hasDecls() && !JvmTypes.isExpected(actual.first())) {
        return values.of(actual);
      }
    }
    return decl.has(JvmMark.SINGLETON)
        ? values.byKind(decl).instance()
        : mapped.inJava(decl).asType().or(() -> values.byKind(decl));
  }

  @Override
  public Value self(Decl scope) {
    return labelled(scope, "");
  }

  @Override
  public Value operation(Unit unit, int expr) {
    return switch (unit.exprs().operation(expr, KotlinOperation.class)) {
      case LABELLED_THIS -> labelled(unit.decl(unit.exprs().scope(expr)), unit.nameOf(expr));
    };
  }

  /** By a {@code componentN} function, which a data class implies for its primary constructor. */
  @Override
  public Value nth(Value whole, int index, Unit asker) {
    Value method = members.valueOf(whole, "component" + (index + 1), asker.root());
    if (method instanceof Value.Callable) {
      return calls.returnedBy(method);
    }
    for (Found constructor : calls.constructors(whole, asker)) {
      if (constructor.decl().name().isEmpty() && index < calls.parameters(constructor).size()) {
        return calls.parameterTypes(constructor).get(index);
      }
    }
    return Value.UNKNOWN;
  }

  /** The implicit receivers that one scope adds, the first to be tried first. */
  List<Value> receiversIn(Decl scope, Site site) {
    List<Value> receivers = new ArrayList<>(2);
    for (Decl narrowing : scope.declared(JvmFacts.THIS)) {
      if (narrowing.nameAt() <= site.offset()
          && site.offset() < scope.unit().decls().end(narrowing.id())) {
        receivers.add(0, values.of(narrowing));
      }
    }
    receivers.add(ownReceiver(scope));
    if (scope.kind().holdsMembers()) {
      receivers.addAll(companions.get(scope, () -> companionsOf(scope)));
    }
    receivers.removeIf(receiver -> !receiver.isKnown());
    return receivers;
  }

  /** The function type that is expected of a lambda. */
  @Nullable Found signatureOf(Decl lambda) {
    Unit unit = lambda.unit();
    return calls.signature(values.of(unit, unit.decls().context(lambda.id())), unit);
  }

  /** The receiver that an extension or a function type is written with. */
  Value extendedBy(Found function) {
    if (function.decl().has(JvmMark.EXTENSION)) {
      for (Decl child : function.decl().children()) {
        if (child.has(JvmMark.RECEIVER)) {
          return calls.typeOf(function, child);
        }
      }
    }
    return Value.UNKNOWN;
  }

  /** What {@code this} is in a scope, or with a label {@code this@label}. */
  private Value labelled(Decl from, String label) {
    for (Decl scope = from; !scope.isFile(); scope = scope.scope()) {
      if (label.isEmpty() || label.equals(labelOf(scope))) {
        Value own = ownReceiver(scope);
        if (own.isKnown() || scope.has(JvmMark.EXTENSION)) {
          return own;
        }
      }
    }
    return Value.UNKNOWN;
  }

  private Value ownReceiver(Decl scope) {
    if (scope.kind().holdsMembers()) {
      return new Value.Variable(scope);
    }
    Found signature = scope.kind() == Kind.FUNCTION ? signatureOf(scope) : null;
    return extendedBy(signature == null ? new Found(scope) : signature);
  }

  private List<Value> companionsOf(Decl type) {
    return hierarchy.of(new Value.Variable(type), type.unit()).layers().stream()
        .map(layer -> JavaMembers.companionOf(layer.holder()))
        .toList();
  }

  /** A declaration's name, or for a lambda that of the function which it is passed to. */
  private static String labelOf(Decl scope) {
    Exprs exprs = scope.unit().exprs();
    int expr = scope.unit().decls().context(scope.id());
    while (exprs.is(expr, Op.EXPECTED) || exprs.is(expr, Op.CALL) || exprs.is(expr, Op.APPLY)) {
      expr = exprs.first(expr);
    }
    return exprs.callOf(expr) < 0 ? scope.name() : scope.unit().nameOf(expr);
  }
}

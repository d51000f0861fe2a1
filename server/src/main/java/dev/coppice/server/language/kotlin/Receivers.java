package dev.coppice.server.language.kotlin;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.java.KotlinMembers;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.KotlinForms;
import dev.coppice.worker.facts.Op;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The objects whose members a bare name reaches: those of classes, extensions and lambdas. */
record Receivers(Binder binder) {
  /** The implicit receivers that one scope adds, the first to be tried first. */
  List<Value> of(Decl scope, Site site) {
    List<Value> receivers = new ArrayList<>(2);
    for (Decl narrowing : scope.declared(KotlinForms.THIS)) {
      if (!narrowing.has(Flag.AFTER_END) || narrowing.nameAt() < site.offset()) {
        receivers.add(binder.values().of(narrowing));
      }
    }
    receivers.add(own(scope));
    if (scope.kind().holdsMembers()) {
      receivers.addAll(binder.once("companions", scope, 0, List.of(), () -> companions(scope)));
    }
    receivers.removeIf(receiver -> !receiver.isKnown());
    return receivers;
  }

  /** What {@code this} is in a scope, or with a label {@code this@label}. */
  Value labelled(Decl from, String label) {
    for (Decl scope = from; !scope.isFile(); scope = scope.scope()) {
      for (Decl narrowing : scope.declared(KotlinForms.THIS)) {
        if (label.isEmpty() && !narrowing.has(Flag.AFTER_END)) {
          return binder.values().of(narrowing);
        }
      }
      if (label.isEmpty() || label.equals(labelOf(scope))) {
        Value own = own(scope);
        if (own.isKnown() || scope.has(KotlinForms.EXTENSION)) {
          return own;
        }
      }
    }
    return Value.UNKNOWN;
  }

  /** The function type that is expected of a lambda. */
  @Nullable Found signatureOf(Decl lambda) {
    Unit unit = lambda.unit();
    return binder
        .calls()
        .signature(binder.values().of(unit, unit.decls().context(lambda.id())), unit);
  }

  /** The receiver that an extension or a function type is written with. */
  Value written(Found function) {
    Decl decl = function.decl();
    Value type = Value.UNKNOWN;
    if (decl.has(KotlinForms.EXTENSION)) {
      type = binder.values().writtenType(decl.children(Kind.PARAMETER).get(0));
    } else if (decl.kind() == Kind.FUNCTION && decl.supertypeExprs().length > 0) {
      type = binder.hierarchy().writtenSupertypes(decl).get(0);
    }
    return function.with().apply(binder, type);
  }

  private Value own(Decl scope) {
    if (scope.kind().holdsMembers()) {
      return new Value.Variable(scope);
    }
    if (scope.has(KotlinForms.EXTENSION)) {
      return written(new Found(scope));
    }
    Found signature = scope.kind() == Kind.FUNCTION ? signatureOf(scope) : null;
    return signature == null ? Value.UNKNOWN : written(signature);
  }

  private List<Value> companions(Decl type) {
    List<Value> companions = new ArrayList<>();
    for (Hierarchy.Layer layer :
        binder.hierarchy().of(new Value.Variable(type), type.unit()).layers()) {
      companions.add(KotlinMembers.companionOf(binder, layer.holder()));
    }
    return companions;
  }

  /** A declaration's name, or for a lambda that of the function which it is passed to. */
  private static String labelOf(Decl scope) {
    Exprs exprs = scope.unit().exprs();
    int expr = scope.unit().decls().context(scope.id());
    while (expr >= 0 && !exprs.op(expr).isReference()) {
      Op op = exprs.op(expr);
      boolean leadsOn = op == Op.FIRST || op == Op.EXPECTED || op == Op.CALL || op == Op.APPLY;
      expr = leadsOn ? exprs.first(expr) : Exprs.NONE;
    }
    return expr < 0 ? scope.name() : scope.unit().nameOf(expr);
  }
}

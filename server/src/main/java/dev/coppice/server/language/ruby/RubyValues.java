package dev.coppice.server.language.ruby;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.CallRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.ValueRules;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.ruby.Constants.Side;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.RubyFacts.RubyOperation;

/** What {@code self} is, and what the calls give whose meaning Ruby or Active Record fixes. */
final class RubyValues extends RuleSet implements ValueRules, CallRules {
  private final RubyMembers methods;
  private final Constants constants;

  RubyValues(Binder binder, RubyMembers methods, Constants constants) {
    super(binder);
    this.methods = methods;
    this.constants = constants;
  }

  @Override
  public Value self(Decl scope) {
    Decl type = scope.enclosingType();
    if (type == null) {
      return Value.UNKNOWN;
    }
    Decl method = methodAround(scope);
    Value object = new Value.Variable(type);
    return method.equals(type) || method.has(Flag.STATIC) ? object.asType() : object;
  }

  @Override
  public Value result(Unit unit, int call) {
    Exprs exprs = unit.exprs();
    int callee = exprs.first(call);
    if (callee < 0 || !exprs.op(callee).isReference()) {
      return calls.result(unit, call);
    }
    String name = unit.nameOf(callee);
    Value receiver =
        exprs.is(callee, Op.MEMBER)
            ? values.of(unit, exprs.first(callee))
            : self(unit.decl(exprs.scope(callee)));
    if (name.equals("new") && receiver instanceof Value.Type) {
      return receiver.instance();
    }
    if (name.equals("class")) {
      return receiver instanceof Value.Type ? Value.UNKNOWN : receiver.asType();
    }
    if (Core.SAME.contains(name)) {
      return receiver;
    }
    if ((Core.FINDERS.contains(name) || Core.QUERIES.contains(name)) && isModel(receiver)) {
      // A relation answers to its model's class methods, so the class stands for it.
      return Core.FINDERS.contains(name) ? receiver.instance() : receiver;
    }
    Binding binding = binder.bind(unit, callee);
    if (binding.value() instanceof Value.External) {
      return ofLibrary(receiver, name);
    }
    Value result =
        binding.hasDecls() && !binding.first().kind().isFunction()
            ? values.of(binding)
            : calls.result(unit, call);
    return binding.hasDecls() && binding.first().isInLibrary()
        ? result.or(() -> ofLibrary(receiver, name))
        : result;
  }

  /** Where a class falls back on an object of a subclass, it may hold any object of its own. */
  @Override
  public Value operation(Unit unit, int expr) {
    int[] operands = unit.exprs().operands(expr);
    return switch (unit.exprs().operation(expr, RubyOperation.class)) {
      case DEFAULT -> {
        Value fallback = values.of(unit, operands[0]);
        Side side = methods.sideOf(fallback);
        yield side != null
                && values.of(unit, operands[1]).instance() instanceof Value.Variable self
                && self.of().kind() == Kind.CLASS
                && constants.chain(side).contains(methods.sideOf(self))
            ? self
            : fallback;
      }
    };
  }

  /** The method, else the class or the file, that a scope is in. */
  static Decl methodAround(Decl scope) {
    Decl at = scope;
    while (at.kind() == Kind.FUNCTION && at.name().isEmpty()) {
      at = at.scope();
    }
    return at;
  }

  private boolean isModel(Value receiver) {
    Side side = methods.sideOf(receiver);
    return side != null
        && side.singleton()
        && constants.outsideAncestors(side).contains(Core.MODEL);
  }

  /** What a method gives that the workspace does not define. */
  private static Value ofLibrary(Value receiver, String method) {
    // Ruby's own methods hand back what the workspace put in, as those of an array do.
    boolean core =
        receiver.instance() instanceof Value.External outside
            ? !outside.name().isEmpty()
            : Core.METHODS.contains(method);
    return core ? Value.UNKNOWN : new Value.External("", "");
  }
}

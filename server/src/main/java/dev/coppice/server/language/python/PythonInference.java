package dev.coppice.server.language.python;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.Inference;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a function's type variables stand for in one call. To {@link Inference} it adds annotated
 * receivers, defaults, and protocols, which a class implements just by having their members.
 */
final class PythonInference extends RuleSet {
  private final PythonRules python;

  /** The protocols that are being matched. One may return itself, as an iterator does. */
  private final Set<Decl> open = new HashSet<>();

  PythonInference(Binder binder, PythonRules python) {
    super(binder);
    this.python = python;
  }

  /** A type that is written in a function's signature, as a call with these arguments sees it. */
  Value solved(Value written, Found function, List<PythonArgument> arguments, Unit asker) {
    // Their variables are given from outside: by a subclass, or in the brackets of Callable.
    boolean indirect = function.decl().kind() == Kind.CONSTRUCTOR || function.decl().isStub();
    Substitution outer = indirect ? function.with() : Substitution.EMPTY;
    Substitution known = indirect ? Substitution.EMPTY : function.with();
    Value wanted = function.decl().isStub() ? outer.apply(binder, written) : written;
    List<Decl> unknown = new ArrayList<>(python.typing.variables(List.of(wanted)));
    unknown.removeIf(variable -> known.get(variable) != null);
    if (unknown.isEmpty()) {
      return known.apply(binder, wanted);
    }
    Inference inference = new Inference(binder, asker, known);
    if (!indirect) {
      Value receiver = PythonOverloads.receiverOf(function);
      match(inference, python.choice.wantedReceiver(function), receiver, asker);
    }
    List<@Nullable Decl> takers = PythonArgument.assign(arguments, calls.parameters(function));
    for (int i = 0; i < arguments.size(); i++) {
      Decl taker = takers.get(i);
      Value type = taker == null ? Value.UNKNOWN : outer.apply(binder, values.writtenType(taker));
      if (python.typing.variables(List.of(type)).stream()
          .anyMatch(variable -> inference.result().get(variable) == null)) {
        match(inference, type, arguments.get(i).value().get(), asker);
      }
    }
    Substitution learnt = inference.result();
    for (Decl variable : unknown) {
      Value fallback = learnt.get(variable) == null ? values.writtenType(variable) : Value.UNKNOWN;
      learnt = fallback.isKnown() ? learnt.plus(variable, learnt.apply(binder, fallback)) : learnt;
    }
    return learnt.apply(binder, wanted);
  }

  /** A value as an object of a wanted class, where it is one without naming that as a base. */
  Value seenAs(Value.Instance wanted, Value given, Unit asker) {
    Decl type = wanted.type();
    if (PythonTyping.isStandard(wanted, "Callable")) {
      if (given instanceof Value.Callable || PythonTyping.isStandard(given, "Callable")) {
        return given;
      }
      Found signature = calls.signature(given, asker);
      Value result =
          signature != null
              ? calls.returned(signature)
              : given instanceof Value.Type ? given.instance() : Value.UNKNOWN;
      return values.builtin("Callable", asker, result);
    }
    Value object = given;
    if (given instanceof Value.Tuple tuple) {
      object = python.typing.asObject(tuple, asker);
    } else if (given instanceof Value.Type && PythonProtocols.isEnum(given.instance())) {
      object = values.builtin("Sequence", asker, given.instance());
    } else if (given instanceof Value.Callable function) {
      object = python.decorators.wrapper(function).or(() -> given);
    }
    if (type.kind() != Kind.INTERFACE
        || !object.isKnown()
        || object instanceof Value.External
        || hierarchy.of(object, asker).indexOf(type) >= 0
        || !open.add(type)) {
      return object;
    }
    Value seen = byMembers(type, object, asker);
    open.remove(type);
    return seen.isKnown() ? seen : object;
  }

  /** Unknown if the object lacks one of the protocol's members. */
  private Value byMembers(Decl protocol, Value object, Unit asker) {
    Inference inference = new Inference(binder, asker, Substitution.EMPTY);
    for (Hierarchy.Layer layer : hierarchy.of(hierarchy.inside(protocol), asker).layers()) {
      for (Decl member : python.attributes.requiredBy(layer.holder())) {
        boolean isCall = member.name().equals("__call__");
        Value own =
            isCall && object instanceof Value.Callable
                ? object
                : python.attributes.declared(object, member.name(), asker);
        if (own == null) {
          return Value.UNKNOWN;
        }
        Value wanted = layer.with().apply(binder, values.writtenType(member));
        if (!python.typing.variables(List.of(wanted)).isEmpty()) {
          boolean isMethod = member.kind().isFunction() && !member.has(Flag.GETTER);
          match(
              inference,
              isMethod ? layer.with().apply(binder, python.functions.returned(member)) : wanted,
              isMethod ? calls.returnedBy(own) : own,
              asker);
        }
      }
    }
    Substitution arguments = Substitution.EMPTY;
    for (Decl variable : values.typeParameters(protocol)) {
      Value learnt = inference.result().get(variable);
      arguments = learnt == null ? arguments : arguments.plus(variable, learnt);
    }
    return new Value.Instance(protocol, arguments);
  }

  private void match(Inference inference, Value written, Value given, Unit asker) {
    if (!written.isKnown()) {
      return;
    }
    for (Value option : written.options()) {
      if (option instanceof Value.Instance generic && !generic.with().isEmpty()) {
        Substitution before = inference.result();
        inference.match(option, given.map(each -> seenAs(generic, each, asker)));
        if (inference.result() != before) {
          return;
        }
      }
    }
    inference.match(written, given);
  }
}

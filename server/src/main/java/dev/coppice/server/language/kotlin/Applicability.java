package dev.coppice.server.language.kotlin;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Calls;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Whether a declaration can serve one use. Unlike Java, Kotlin passes over a nearer name that does
 * not fit the call, and looks further out.
 */
final class Applicability {
  /** How well a declaration serves, the worst first. */
  enum Verdict {
    NO,
    /** As an answer where nothing serves better, as in a call that is half typed. */
    PERHAPS,
    YES
  }

  private final Binder binder;
  private final Unit unit;
  private final int reference;
  private final int call;

  Applicability(Binder binder, Site site) {
    this.binder = binder;
    this.unit = site.unit();
    this.reference = referenceAt(site);
    this.call = reference < 0 ? Exprs.NONE : unit.exprs().second(reference);
  }

  boolean isCall() {
    return call >= 0;
  }

  boolean isWrite() {
    return reference >= 0 && unit.exprs().isWrite(reference);
  }

  Verdict of(Found found) {
    Decl decl = found.decl();
    if (call < 0) {
      return Verdict.YES;
    }
    if (decl.kind().isFunction()) {
      return ofFunction(found);
    }
    Value value = binder.values().of(found);
    if (value instanceof Value.Type) {
      return decl.isInLibrary() ? Verdict.YES : ofConstructors(decl, value.instance());
    }
    Site invoke = Site.hidden("invoke", Space.CALLABLE, unit.root());
    if (value instanceof Value.Callable
        || binder.members().inherited(value, true, invoke).hasDecls()) {
      return Verdict.YES;
    }
    boolean opaque = !value.isKnown() || value instanceof Value.External;
    return opaque || decl.kind().isType() ? Verdict.PERHAPS : Verdict.NO;
  }

  private Verdict ofConstructors(Decl type, Value object) {
    List<Found> constructors = binder.calls().constructors(object, unit);
    boolean fits = constructors.isEmpty() && type.kind() != Kind.INTERFACE;
    for (Found constructor : constructors) {
      fits |= ofFunction(constructor) == Verdict.YES;
    }
    return fits ? Verdict.YES : Verdict.PERHAPS;
  }

  private Verdict ofFunction(Found function) {
    int[] arguments = unit.exprs().operands(call);
    List<Decl> parameters = binder.calls().parameters(function);
    if (!binder.overloads().takes(function, arguments.length)) {
      return arguments.length < parameters.size() ? Verdict.PERHAPS : Verdict.NO;
    }
    for (int i = 0; i < arguments.length; i++) {
      Decl parameter = Calls.parameterFor(parameters, unit, arguments, i);
      if (parameter == null) {
        return Verdict.PERHAPS;
      }
      Value wanted = function.with().apply(binder, binder.values().writtenType(parameter));
      if (binder.rules(unit).calls().fit(wanted, binder.values().of(unit, arguments[i]), unit)
          < 0) {
        return Verdict.PERHAPS;
      }
    }
    return Verdict.YES;
  }

  private int referenceAt(Site site) {
    int name = unit.name(site.name());
    if (site.offset() < 0 || name < 0) {
      return Exprs.NONE;
    }
    Map<Integer, Integer> byOffset =
        binder.once(
            "uses",
            unit,
            name,
            Map.of(),
            () -> {
              Map<Integer, Integer> uses = new HashMap<>();
              for (int use : unit.references(site.name())) {
                uses.put(unit.exprs().offset(use), use);
              }
              return uses;
            });
    return byOffset.getOrDefault(site.offset(), Exprs.NONE);
  }
}

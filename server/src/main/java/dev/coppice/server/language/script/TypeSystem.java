package dev.coppice.server.language.script;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Hierarchy.Ancestry;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Space;

/** The parts of TypeScript's type system, which all call each other, and what they share. */
final class TypeSystem extends RuleSet {
  /** What a library gives where its type says nothing. It is never guessed into the workspace. */
  static final Value OPAQUE = new Value.External("", "");

  final ComputedTypes computed = new ComputedTypes(binder, this);
  final MappedTypes mapped = new MappedTypes(binder, this);
  final Assignability assignability = new Assignability(binder, this);
  final ScriptCalls calling = new ScriptCalls(binder, this);
  final ScriptValues operations;
  final Merging merging;

  TypeSystem(Binder binder, Merging merging, ScriptNames names) {
    super(binder);
    this.merging = merging;
    this.operations = new ScriptValues(binder, this, names);
  }

  /** A value's ancestry. A tuple has that of an array. */
  Ancestry ancestry(Value value, Unit asker) {
    return hierarchy.of(
        value instanceof Value.Tuple tuple
            ? values.builtin("Array", asker, Value.anyOf(tuple.items()))
            : value,
        asker);
  }

  /** What one of Vue's refs holds, as a component's template sees it; unknown for anything else. */
  Value unwrapped(Value ref, Unit asker) {
    boolean unwraps =
        asker.file().language() == Language.VUE
            && ancestry(ref, asker).layers().stream()
                .anyMatch(
                    layer -> layer.holder().isInLibrary() && layer.holder().name().equals("Ref"));
    return unwraps ? member(ref, "value", asker) : Value.UNKNOWN;
  }

  boolean isArray(Value value) {
    String name = Globals.standardName(value);
    return value instanceof Value.Tuple || name.equals("Array") || name.equals("ReadonlyArray");
  }

  /** What a member holds that the text does not name. */
  Value member(Value receiver, String name, Unit asker) {
    return receiver.map(each -> values.of(binder.member(each, site(name, asker))));
  }

  static Site site(String name, Unit asker) {
    return Site.hidden(name, Space.VALUE | Space.STATIC, asker.root());
  }
}

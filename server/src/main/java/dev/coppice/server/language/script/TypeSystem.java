package dev.coppice.server.language.script;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.Hierarchy.Ancestry;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Space;
import java.util.List;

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

  private final Cache<List<Object>, Ancestry> ancestries =
      binder.cache(new Ancestry(List.of(), List.of()));

  TypeSystem(Binder binder, Merging merging, ScriptNames names) {
    super(binder);
    this.merging = merging;
    this.operations = new ScriptValues(binder, this, names);
  }

  /**
   * A value's ancestry, kept for generic objects too: comparing two types asks for many members.
   */
  Ancestry ancestry(Value value, Unit asker) {
    if (value instanceof Value.Tuple tuple) {
      return hierarchy.of(values.builtin("Array", asker, Value.anyOf(tuple.items())), asker);
    }
    return value instanceof Value.Instance object && !object.with().isEmpty()
        ? ancestries.get(List.of(object.type(), object.with()), () -> hierarchy.of(value, asker))
        : hierarchy.of(value, asker);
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

package dev.coppice.worker.extract.script;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.ScriptFacts.ScriptForm;
import dev.coppice.worker.facts.ScriptFacts.ScriptMark;
import dev.coppice.worker.text.Bytes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Finds the TypeScript imports of which no name is used as a value. Whether a re-exported name is a
 * value is known only to the module that it comes from, so such names are left to the resolver.
 */
final class ErasedImports extends Part {
  /** An import, and the range of the aliases that it declares. */
  private record Clause(int index, int firstAlias, int endAlias) {}

  private final ScriptExtractor script;
  private final List<Clause> clauses = new ArrayList<>();
  private final BitSet values = new BitSet();
  private final BitSet exported = new BitSet();
  private final BitSet decorated = new BitSet();
  private boolean erasing;

  ErasedImports(ScriptExtractor script) {
    super(script);
    this.script = script;
  }

  /** Says whether the code that follows is erased itself, and returns the setting to restore. */
  boolean erase(boolean wanted) {
    boolean before = erasing;
    erasing = wanted;
    return before;
  }

  boolean isErasing() {
    return erasing;
  }

  void imported(int index, int firstAlias) {
    if (script.typed && index != NONE) {
      clauses.add(new Clause(index, firstAlias, out.declCount()));
    }
  }

  void noteValueUse(int name) {
    int own = script.visible.find(name);
    if (name != NONE && !erasing && (own == NONE || out.kind(own) == Kind.ALIAS)) {
      values.set(name);
    }
  }

  void noteExport(int name) {
    if (name != NONE && !erasing) {
      exported.set(name);
    }
  }

  /** Notes the types that {@code emitDecoratorMetadata} would keep of a class. */
  void noteDecorated(int type, int body) {
    if (!script.typed) {
      return;
    }
    boolean ofClass = tree.has(type, "decorator");
    boolean pending = false;
    for (int each = tree.firstNamed(body); each != NONE; each = tree.nextNamed(each)) {
      int parameters = tree.child(each, "parameters");
      boolean kept = pending || tree.has(each, "decorator");
      kept |= ofClass && reads(tree.child(each, "name"), "constructor");
      pending = tree.is(each, "decorator");
      if (kept) {
        noteAnnotation(tree.child(each, parameters == NONE ? "type" : "return_type"));
        for (int one = tree.firstNamed(parameters); one != NONE; one = tree.nextNamed(one)) {
          noteAnnotation(tree.child(one, "type"));
        }
      }
    }
  }

  void reviseImports() {
    for (Clause clause : clauses) {
      boolean alive = false;
      for (int alias = clause.firstAlias; alias < clause.endAlias && !alive; alias++) {
        alive =
            !Bytes.reads(out.source(), out.get(alias, Decls.START), "type ")
                && keepsAlive(alias, clause.index);
      }
      if (!alive) {
        out.reviseImport(clause.index, "", ScriptForm.ERASABLE);
      }
    }
  }

  /** Whether an alias surely keeps its import. One that does so only if it is a value is marked. */
  private boolean keepsAlive(int alias, int index) {
    int name = Math.max(0, out.get(alias, Decls.NAME));
    boolean local = !out.has(alias, Flag.MEMBER_ONLY);
    boolean reexported = !local || exported.get(name);
    boolean named = out.op(out.get(alias, Decls.VALUE)) == Op.MEMBER;
    if (named && (reexported || decorated.get(name))) {
      out.mark(alias, reexported ? ScriptMark.REEXPORTED : ScriptMark.IN_METADATA);
      out.reviseImport(index, "", reexported ? ScriptForm.REEXPORTS : ScriptForm.FEEDS_METADATA);
    }
    return (local && values.get(name)) || (reexported && !named);
  }

  private void noteAnnotation(int annotation) {
    int type = tree.firstNamed(annotation);
    int name = tree.is(type, "generic_type") ? tree.firstNamed(type) : type;
    if (tree.is(name, "type_identifier") && name(name) != NONE) {
      decorated.set(name(name));
    }
  }
}

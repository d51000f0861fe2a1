package dev.coppice.worker.extract.kotlin;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.JvmFacts.JvmForm;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.BitSet;

/** A Kotlin file's imports, and the names that it may take from its package. */
final class KotlinImports extends Part {
  private final KotlinExtractor kotlin;

  KotlinImports(KotlinExtractor kotlin) {
    super(kotlin);
    this.kotlin = kotlin;
  }

  int fileAnnotation(int node) {
    int name = kotlin.declarations.jvmName(node);
    if (name != NONE) {
      out.addMention(text(name), "", tree.start(name), tree.end(name), JvmForm.FACADE);
      out.addToSignature(text(name));
    }
    return walk(node);
  }

  /** The references stand in the scope of what the import declares, which tells them from code. */
  int declare(int node) {
    int path = tree.childOfKind(node, "identifier");
    int alias = tree.childOfKind(node, "import_alias");
    int name = tree.lastNamed(alias == NONE ? path : alias);
    int outer = out.scope();
    if (tree.has(node, "wildcard_import")) {
      out.enter(declareWildcard(node, NONE, Space.ANY | Flag.PRIVATE));
      out.value(out.scope(), kotlin.names.addImport(path, JvmForm.ON_DEMAND, 0, Space.TYPE));
    } else if (name != NONE) {
      out.enter(kotlin.define(Kind.ALIAS, name, node, Space.ANY | Flag.PRIVATE));
      out.value(out.scope(), kotlin.names.addImport(path, JvmForm.SINGLE, 1, Space.ANY));
    }
    out.enter(outer);
    return NONE;
  }

  /** Adds a mention for the first use of each name that may lead to another file unimported. */
  void addMentions() {
    BitSet values = kotlin.names.valueNames();
    kotlin.names.mentionTypes(values);
    BitSet mentioned = new BitSet();
    for (int expr = 0; expr < out.exprCount(); expr++) {
      int name = out.operand(expr, Exprs.NAME);
      int spaces = out.spaces(expr);
      // Imports and named arguments ask for any space.
      if (out.operand(expr, Exprs.OFFSET) == NONE || spaces == Space.TYPE || spaces == Space.ANY) {
        continue;
      }
      boolean own = out.op(expr) == Op.NAME && (spaces & Space.CALLABLE) == 0 && values.get(name);
      if (!own && !mentioned.get(name)) {
        mentioned.set(name);
        kotlin.names.mention("", expr, JvmForm.CALLABLE);
      }
    }
  }
}

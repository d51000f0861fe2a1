package dev.coppice.worker.extract.web;

import dev.coppice.worker.extract.Ints;
import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.syntax.FlatTree;

/** What Vue puts on a component's instance, where its template and its {@code this} find it. */
final class VueInstance extends Part {
  /** The values whose members the instance has. */
  private final Ints sources = new Ints();

  /** The objects in whose methods {@code this} is the instance. */
  private final Ints receivers = new Ints();

  /** Reads the facts of the scripts, which must be extracted by now. */
  VueInstance(Part page) {
    super(page);
    for (int expr = out.exprCount() - 1; expr >= 0; expr--) {
      boolean declaresProps =
          out.op(expr) == Op.NAME && out.text(out.operand(expr, Exprs.NAME)).equals("defineProps");
      if (declaresProps && out.operand(expr, Exprs.SECOND) != NONE) {
        sources.add(out.operand(expr, Exprs.SECOND));
      }
    }
    for (int decl = 1; decl < out.declCount(); decl++) {
      int options = out.get(decl, Decls.SCOPE);
      if (out.kind(options) == Kind.OBJECT && isOutermost(options)) {
        option(decl, options);
      }
    }
  }

  /** Widens {@code this}, and enters a scope for the template. */
  void enterTemplate() {
    int start = out.startList();
    for (int i = 0; i < sources.size(); i++) {
      out.push(out.typeOf(sources.get(i)));
    }
    int all = out.endList(start);
    for (int i = 0; i < receivers.size(); i++) {
      if (out.get(receivers.get(i), Decls.SUPERTYPES) == NONE) {
        out.supertypes(receivers.get(i), all);
      }
    }
    enterBlock(FlatTree.ROOT);
    for (int i = 0; i < sources.size(); i++) {
      declareWildcard(FlatTree.ROOT, sources.get(i), Flag.PRIVATE);
    }
  }

  /** Whether an object stands at the top of the script, bare or as a declaration's value. */
  private boolean isOutermost(int object) {
    int scope = out.get(object, Decls.SCOPE);
    return scope == Decls.FILE
        || (out.get(scope, Decls.SCOPE) == Decls.FILE && !out.kind(scope).isFunction());
  }

  private void option(int decl, int options) {
    int value = out.get(decl, Decls.VALUE);
    String name = out.text(out.get(decl, Decls.NAME));
    switch (name) {
      case "data", "setup" -> sources.add(out.call(out.declared(decl)));
      case "props", "methods", "computed", "components" -> sources.add(out.declared(decl));
      case "watch" -> {}
      default -> {
        return;
      }
    }
    receivers.add(options);
    if (out.op(value) == Op.DECLARED && out.kind(out.operand(value, Exprs.FIRST)) == Kind.OBJECT) {
      int object = out.operand(value, Exprs.FIRST);
      receivers.add(object);
      for (int member = object + 1; member < out.declCount(); member++) {
        if (out.get(member, Decls.SCOPE) == object) {
          revise(member, name);
        }
      }
    }
  }

  private void revise(int member, String option) {
    switch (option) {
      case "watch" -> out.unflag(member, Space.ANY); // It only bears the name of what it watches.
      case "computed" -> out.flag(member, Flag.GETTER);
      case "components" -> {
        if (out.op(out.get(member, Decls.VALUE)) == Op.NAME) {
          out.set(member, Decls.KIND, Kind.ALIAS.ordinal());
          out.unflag(member, Flag.SYMBOL);
        }
      }
      default -> {}
    }
  }
}

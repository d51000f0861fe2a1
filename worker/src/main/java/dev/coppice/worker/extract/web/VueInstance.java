package dev.coppice.worker.extract.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.coppice.worker.extract.Ints;
import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.syntax.FlatTree;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What Vue puts on a component's instance, where its template and its {@code this} find it. */
final class VueInstance extends Part {
  private static final Pattern QUOTED = Pattern.compile("['\"](\\w+)['\"]");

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
    for (int decl = 1, count = out.declCount(); decl < count; decl++) {
      int options = out.get(decl, Decls.SCOPE);
      if (out.kind(options) == Kind.OBJECT && isOutermost(options)) {
        option(decl, options);
      }
    }
  }

  /** Widens {@code this}, and enters a scope for the template. Takes the values of its refs. */
  void enterTemplate(Ints refs) {
    int outer = out.enter(declare(Kind.OBJECT, NONE, FlatTree.ROOT, Flag.LOCAL));
    sources.add(out.declared(out.scope()));
    int holder = out.declareAt(Kind.PROPERTY, out.name("$refs"), Space.VALUE, 0);
    out.enter(declare(Kind.OBJECT, NONE, FlatTree.ROOT, 0));
    out.value(holder, out.declared(out.scope()));
    for (int i = 0; i < refs.size(); i++) {
      declare(Kind.PROPERTY, refs.get(i), refs.get(i), Space.VALUE);
    }
    out.enter(outer);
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
      case "props", "inject" ->
          sources.add(value == NONE || isObject(value) ? out.declared(decl) : listed(decl));
      case "methods", "computed", "components" -> sources.add(out.declared(decl));
      case "mixins", "extends" -> mixIn(decl);
      case "watch" -> {}
      default -> {
        return;
      }
    }
    receivers.add(options);
    if (isObject(value)) {
      int object = out.operand(value, Exprs.FIRST);
      receivers.add(object);
      for (int member = object + 1;
          member < out.declCount() && out.get(member, Decls.START) < out.get(object, Decls.END);
          member++) {
        int scope = out.get(member, Decls.SCOPE);
        if (scope == object) {
          revise(member, name);
        } else if (out.kind(member) == Kind.OBJECT
            && out.kind(scope) == Kind.PROPERTY
            && out.get(scope, Decls.SCOPE) == object) {
          receivers.add(member); // The long form of a computed value or a watcher.
        }
      }
    }
  }

  private boolean isObject(int value) {
    return out.op(value) == Op.DECLARED && out.kind(out.operand(value, Exprs.FIRST)) == Kind.OBJECT;
  }

  /** An object with a property for each name in a list of strings. */
  private int listed(int option) {
    int start = out.get(option, Decls.START);
    int end = out.get(option, Decls.END);
    int object = out.declare(Kind.OBJECT, NONE, 0, start, start, end);
    int outer = out.enter(object);
    for (Matcher each = QUOTED.matcher(new String(out.source(), start, end - start, ISO_8859_1));
        each.find(); ) {
      int at = start + each.start(1);
      int after = start + each.end(1);
      out.declare(Kind.PROPERTY, out.name(at, after), Space.VALUE, at, at, after);
    }
    out.enter(outer);
    return out.first(
        out.op(out.get(option, Decls.VALUE)).isReference() ? out.declared(option) : NONE,
        out.declared(object));
  }

  /** Adds what the options that an option names would put on the instance. */
  private void mixIn(int option) {
    for (int expr = out.exprCount() - 1; expr >= 0; expr--) {
      if (out.op(expr) == Op.NAME && out.operand(expr, Exprs.SCOPE) == option) {
        int mixin = out.first(out.operand(expr, Exprs.SECOND), expr);
        for (String part : List.of("props", "methods", "computed")) {
          sources.add(out.hidden(mixin, part));
        }
        sources.add(out.hiddenCall(mixin, "data"));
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

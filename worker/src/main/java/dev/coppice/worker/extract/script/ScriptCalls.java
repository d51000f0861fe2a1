package dev.coppice.worker.extract.script;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.ScriptForms;

/** Calls, {@code new}, and JSX elements, which are calls of their components. */
final class ScriptCalls extends Part {
  private final ScriptExtractor script;

  ScriptCalls(ScriptExtractor script) {
    super(script);
    this.script = script;
  }

  int call(int node) {
    int function = tree.child(node, "function");
    if (tree.is(function, "import") || reads(function, "require")) {
      int module = script.modules.load(node, function);
      if (module != NONE) {
        return module;
      }
    }
    if (!script.typed && script.assignments.declaresByCall(node, function)) {
      return NONE;
    }
    boolean tested = script.guards.isTested(node);
    int wrapped = unwrapped(function);
    boolean wraps = script.functions.isExpression(wrapped) || reads(function, "define");
    script.functions.wraps(wrapped);
    int callee = tree.is(function, "super") ? out.typeOf(visit(function)) : visit(function);
    int call = arguments(node, callee, wraps, reads(function, "Object.freeze"));
    if (tested) {
      script.guards.called(node, function, call);
    }
    return call;
  }

  int construct(int node) {
    int call = arguments(node, visit(node, "constructor"), false, false);
    return out.special(ScriptForms.NEW, call);
  }

  int element(int node) {
    int name = tree.child(node, "name");
    int component = tag(name);
    int props = script.special(ScriptForms.PROPS, component);
    if (component != NONE) {
      out.call(component);
    }
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(node, each)) {
      if (tree.is(each, "jsx_attribute")) {
        int key = tree.firstNamed(each);
        int wanted = props == NONE ? NONE : script.memberAt(props, key);
        script.visitAs(tree.nextNamed(each, key), wanted);
      } else if (each != name) {
        visit(each);
      }
    }
    return NONE;
  }

  /** The component that a tag names; one in lower case is the platform's. */
  int tag(int name) {
    if (tree.is(name, "identifier")) {
      boolean empty = tree.start(name) == tree.end(name);
      return empty || Character.isLowerCase(out.source()[tree.start(name)] & 0x7f)
          ? NONE
          : visit(name);
    }
    return tree.is(name, "member_expression") ? visit(name) : NONE;
  }

  /** The function that is called in {@code (function () {})()}, with or without {@code .call}. */
  private int unwrapped(int function) {
    boolean indirect = tree.is(function, "member_expression");
    int callee = indirect ? tree.firstNamed(function) : function;
    return tree.is(callee, "parenthesized_expression") ? tree.firstNamed(callee) : callee;
  }

  private int arguments(int node, int callee, boolean wraps, boolean keepsListing) {
    int call = out.call(out.apply(callee, script.types.arguments(node)));
    int arguments = tree.child(node, "arguments");
    boolean wasListed = script.classes.listMembers(false);
    script.classes.listMembers(wasListed && keepsListing);
    int start = out.startList();
    if (tree.is(arguments, "template_string")) {
      out.push(visit(arguments));
    } else {
      int index = 0;
      for (int each = tree.firstNamed(arguments);
          each != NONE;
          each = tree.nextNamed(arguments, each)) {
        if (wraps) {
          script.functions.wraps(each);
        }
        out.push(
            script.visitAs(each, script.takesContext(each) ? out.expected(call, index) : NONE));
        index++;
      }
    }
    script.classes.listMembers(wasListed);
    return out.arguments(call, out.endList(start));
  }
}

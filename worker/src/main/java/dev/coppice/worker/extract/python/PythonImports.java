package dev.coppice.worker.extract.python;

import dev.coppice.worker.extract.Ints;
import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.PythonForms;
import dev.coppice.worker.facts.Space;

/** Python's import statements, when they take effect, and what {@code __all__} exports. */
final class PythonImports extends Part {
  private final PythonExtractor python;
  private final Ints exports = new Ints();

  /** What {@code TYPE_CHECKING} was imported as. */
  private int checkingAlias = NONE;

  private boolean exportsAreOpen;

  /** How many of the blocks around the present statement only a type checker enters. */
  int checkedOnly;

  /** How many {@code try} statements are around the present one. */
  int attempts;

  PythonImports(PythonExtractor python) {
    super(python);
    this.python = python;
  }

  /** {@code import a.b, c as d}. */
  int modules(int node) {
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(node, each)) {
      int path = tree.is(each, "aliased_import") ? tree.first(each) : each;
      if (!tree.is(path, "dotted_name")) {
        continue;
      }
      int module = add(specifier(path), "", path);
      int top = out.special(PythonForms.TOP);
      if (path == each) {
        int name = tree.first(path);
        int first = member(top, name, Space.ANY);
        out.value(python.variables.define(Kind.ALIAS, name, node, 0), first);
        segments(first, path, tree.nextNamed(path, name));
      } else {
        segments(top, path, tree.first(path));
        out.value(python.variables.define(Kind.ALIAS, tree.child(each, "alias"), node, 0), module);
      }
    }
    return NONE;
  }

  /** {@code from a import b, c as d}. */
  int members(int node) {
    int source = tree.child(node, "module_name");
    String specifier = specifier(source);
    boolean relative = tree.is(source, "relative_import");
    int path = relative ? tree.childOfKind(source, "dotted_name") : source;
    if (path != NONE) {
      String start = relative ? specifier(tree.first(source)) : PythonForms.TOP;
      segments(out.special(start), path, tree.first(path));
    }
    for (int each = tree.nextNamed(node, source); each != NONE; each = tree.nextNamed(node, each)) {
      if (tree.is(each, "wildcard_import")) {
        int block = out.enter(python.variables.owner());
        declareWildcard(node, add(specifier, "", source), 0);
        out.enter(block);
      } else if (tree.fills(each, "name")) {
        boolean renamed = tree.is(each, "aliased_import");
        int name = tree.first(renamed ? tree.first(each) : each);
        int local = renamed ? tree.child(each, "alias") : name;
        int taken = member(add(specifier, text(name), source), name, Space.ANY);
        out.value(python.variables.define(Kind.ALIAS, local, node, 0), taken);
        if (renamed && reads(name, "TYPE_CHECKING")) {
          checkingAlias = name(local);
        }
      }
    }
    return NONE;
  }

  /** Whether a condition has the given outcome for a type checker alone. */
  boolean isForChecker(int condition, boolean outcome, int depth) {
    int first = tree.firstNamed(condition);
    return switch (depth < PythonNarrowing.MAX_DEPTH ? tree.kind(condition) : "") {
      case "identifier", "attribute" -> {
        int name = python.lastName(condition);
        yield outcome
            && (reads(name, "TYPE_CHECKING")
                || reads(name, "MYPY")
                || (checkingAlias != NONE && name(name) == checkingAlias));
      }
      case "false" -> outcome;
      case "not_operator" -> isForChecker(first, !outcome, depth + 1);
      case "parenthesized_expression" -> isForChecker(first, outcome, depth + 1);
      case "boolean_operator" ->
          tree.has(condition, outcome ? "and" : "or")
              && (isForChecker(first, outcome, depth + 1)
                  || isForChecker(tree.lastNamed(condition), outcome, depth + 1));
      default -> false;
    };
  }

  /** Takes note of what is assigned or added to {@code __all__}. Each string is a use of a name. */
  void noteExports(int list) {
    boolean display =
        tree.is(list, "list") || tree.is(list, "tuple") || tree.is(list, "expression_list");
    exportsAreOpen |= !display;
    for (int each = display ? tree.firstNamed(list) : NONE;
        each != NONE;
        each = tree.nextNamed(list, each)) {
      int content = tree.childOfKind(each, "string_content");
      exportsAreOpen |= content == NONE;
      if (content != NONE) {
        reference(content, Space.VALUE);
        exports.add(name(content));
      }
    }
  }

  void markExports() {
    if (exports.size() == 0) {
      return;
    }
    for (int i = 0; i < exports.size(); i++) {
      int decl = python.variables.inModule(exports.get(i));
      if (decl >= 0) {
        out.flag(decl, Flag.EXPORTED);
      }
    }
    int all = out.name("__all__");
    for (int expr = 0; expr < out.exprCount(); expr++) {
      // As in __all__.append(name).
      exportsAreOpen |=
          out.op(expr) == Op.MEMBER
              && out.op(out.operand(expr, Exprs.FIRST)) == Op.NAME
              && out.operand(out.operand(expr, Exprs.FIRST), Exprs.NAME) == all;
    }
    if (!exportsAreOpen) {
      out.flag(Decls.FILE, PythonForms.LISTS_EXPORTS);
    }
  }

  private void segments(int module, int path, int first) {
    for (int each = first; each != NONE; each = tree.nextNamed(path, each)) {
      module = member(module, each, PythonForms.SUBMODULE);
    }
  }

  private int add(String specifier, String member, int node) {
    EdgeKind kind = out.enclosingFunction() == NONE ? EdgeKind.IMPORT : EdgeKind.LAZY;
    return out.imported(
        out.addImport(
            specifier,
            member,
            "",
            attempts > 0 ? PythonForms.ATTEMPTED : PythonForms.REQUIRED,
            checkedOnly > 0 ? EdgeKind.TYPE : kind,
            tree.start(node),
            tree.end(node)));
  }

  /** A dotted path without the spaces and line continuations that may stand in it. */
  private String specifier(int node) {
    StringBuilder path = new StringBuilder();
    for (int part = node; part != NONE; part = tree.nextDescendant(node, part)) {
      if (tree.is(part, "identifier") || tree.is(part, ".")) {
        path.append(text(part));
      }
    }
    return path.toString();
  }
}

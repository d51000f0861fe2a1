package dev.coppice.worker.extract.python;

import dev.coppice.worker.extract.Guards;
import dev.coppice.worker.extract.Ints;
import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.PythonFacts;
import dev.coppice.worker.facts.PythonFacts.PythonMark;
import dev.coppice.worker.facts.PythonFacts.PythonOperation;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.text.Bytes;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** Python's import statements, when they take effect, and what {@code __all__} exports. */
final class PythonImports extends Part {
  private static final String[] FRAMEWORKS = {
    PythonFacts.DJANGO, "pytest", "_pytest", "pytest_asyncio"
  };

  /** Of what a star import brings from these modules, the name that a convention looks for. */
  private static final Map<String, String> STARRED =
      Map.of("pytest", "fixture", "django.urls", "include", "django.conf.urls", "include");

  private static final String[] IMPORT_ERRORS = {"ImportError", "ModuleNotFoundError", "Exception"};

  private final PythonExtractor python;

  /** The dotted path of each name that was imported from a framework. */
  private final Map<Integer, String> origins = new HashMap<>();

  private final Ints exports = new Ints();

  /** What {@code TYPE_CHECKING} was imported as. */
  private int checkingAlias = NONE;

  private boolean exportsAreOpen;
  private boolean importsDjango;

  /** The bytes of the branches that only a type checker enters. */
  private final BitSet checkedOnly = new BitSet();

  private final Guards guards = new Guards(this);

  PythonImports(PythonExtractor python) {
    super(python);
    this.python = python;
  }

  /** {@code import a.b, c as d}. */
  int modules(int node) {
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
      int path = tree.is(each, "aliased_import") ? tree.first(each) : each;
      if (!tree.is(path, "dotted_name")) {
        continue;
      }
      int module = add(specifier(path), "", path, node);
      int top = out.namespace("");
      if (isFramework(path)) {
        int local = path == each ? tree.first(path) : tree.child(each, "alias");
        origins.put(name(local), path == each ? text(local) : specifier(path));
      }
      if (path == each) {
        int name = tree.first(path);
        int first = member(top, name, Space.ANY);
        out.value(python.variables.define(Kind.ALIAS, name, node, 0), first);
        segments(first, tree.nextNamed(name));
      } else {
        segments(top, tree.first(path));
        alias(tree.child(each, "alias"), tree.lastNamed(path), node, module);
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
      int start =
          relative
              ? out.operation(PythonOperation.PACKAGE, specifier(tree.first(source)))
              : out.namespace("");
      segments(start, tree.first(path));
    }
    for (int each = tree.nextNamed(source); each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "wildcard_import")) {
        if (isFramework(source) && STARRED.containsKey(specifier)) {
          origins.put(out.name(STARRED.get(specifier)), specifier + "." + STARRED.get(specifier));
        }
        int block = out.enter(python.variables.owner());
        declareWildcard(node, add(specifier, "", source, node), 0);
        out.enter(block);
      } else if (tree.fills(each, "name")) {
        boolean renamed = tree.is(each, "aliased_import");
        int name = tree.first(renamed ? tree.first(each) : each);
        int local = renamed ? tree.child(each, "alias") : name;
        int taken = member(add(specifier, text(name), source, node), name, Space.ANY);
        alias(local, name, node, taken);
        if (isFramework(source)) {
          origins.put(name(local), specifier + "." + text(name));
        }
        if (renamed && reads(name, "TYPE_CHECKING")) {
          checkingAlias = name(local);
        }
      }
    }
    return NONE;
  }

  /** The dotted path of a name, or of its attribute, that comes from a framework; else empty. */
  String origin(int node) {
    if (origins.isEmpty()) {
      return "";
    }
    int first = node;
    while (tree.is(first, "attribute")) {
      first = tree.firstNamed(first);
    }
    String start = tree.is(first, "identifier") ? origins.get(name(first)) : null;
    return start == null ? "" : start + specifier(node).substring(text(first).length());
  }

  /** Guards a {@code try} statement's body and handlers, if those catch a failed import. */
  void noteAttempt(int statement) {
    for (int each = tree.firstNamed(statement); each != NONE; each = tree.nextNamed(each)) {
      int caught = tree.firstNamed(each);
      // What is not named as an error may be a variable that holds several.
      if (tree.is(each, "except_clause")
          && (tree.is(caught, "block")
              || guards.mentions(caught, IMPORT_ERRORS)
              || !guards.mentions(caught, "Error", "Interrupt", "Exit"))) {
        out.guard(tree.start(statement), tree.end(each));
      }
    }
  }

  /** Guards the body of {@code with suppress(ImportError)} and its like. */
  void noteContext(int statement) {
    if (guards.mentions(tree.firstNamed(statement), IMPORT_ERRORS)) {
      guards.guard(statement);
    }
  }

  /** Notes the parts of an {@code if} statement that only a type checker enters. */
  void noteBranches(int statement) {
    guards.branch(statement, tree.firstNamed(statement));
    for (int clause = statement; clause != NONE; clause = nextElif(statement, clause)) {
      int body = tree.child(clause, "consequence");
      if (isForChecker(tree.firstNamed(clause), true)) {
        checkedOnly.set(tree.start(body), tree.end(body));
      } else if (body != NONE && isForChecker(tree.firstNamed(clause), false)) {
        checkedOnly.set(tree.end(body), tree.end(statement));
      }
    }
  }

  /** Notes what is assigned or added to {@code __all__}. Each string is a use of a name. */
  void noteExports(int target, int list) {
    if (python.variables.owner() != Decls.FILE || !reads(target, "__all__")) {
      return;
    }
    exportsAreOpen |=
        !tree.is(list, "list") && !tree.is(list, "tuple") && !tree.is(list, "expression_list");
    for (int each = tree.firstNamed(list); each != NONE; each = tree.nextNamed(each)) {
      int content = tree.childOfKind(each, "string_content");
      exportsAreOpen |= content == NONE;
      if (content != NONE) {
        reference(content, Space.VALUE);
        exports.add(name(content));
      }
    }
  }

  /** A call such as {@code __all__.append(name)} exports names that the text does not show. */
  void noteReceiver(int node) {
    exportsAreOpen |= reads(node, "__all__");
  }

  void markExports() {
    for (int i = 0; i < exports.size(); i++) {
      int decl = python.variables.inFile(exports.get(i));
      if (decl != NONE) {
        out.flag(decl, Flag.EXPORTED);
      }
    }
    out.mark(Decls.FILE, PythonMark.LISTS_EXPORTS, exports.size() > 0 && !exportsAreOpen);
  }

  private boolean isFramework(int path) {
    if (reads(tree.first(path), PythonFacts.DJANGO) && !importsDjango) {
      importsDjango = true;
      out.addToSignature(PythonFacts.DJANGO);
    }
    return readsOneOf(tree.first(path), FRAMEWORKS);
  }

  private void alias(int local, int original, int statement, int value) {
    int alias = python.variables.define(Kind.ALIAS, local, statement, 0);
    out.value(alias, value);
    out.mark(alias, PythonMark.REEXPORTED, local != original && name(local) == name(original));
  }

  private int nextElif(int statement, int clause) {
    int next = tree.nextNamed(clause == statement ? tree.child(statement, "consequence") : clause);
    return tree.is(next, "elif_clause") ? next : NONE;
  }

  /** Whether a condition has the given outcome for a type checker alone. */
  boolean isForChecker(int condition, boolean outcome) {
    int first = tree.firstNamed(condition);
    return switch (tree.kind(condition)) {
      case "identifier", "attribute" -> {
        int name = python.lastName(condition);
        yield outcome
            && (reads(name, "TYPE_CHECKING")
                || reads(name, "MYPY")
                || (checkingAlias != NONE && name(name) == checkingAlias));
      }
      case "false" -> outcome;
      case "not_operator" -> isForChecker(first, !outcome);
      case "parenthesized_expression" -> isForChecker(first, outcome);
      case "boolean_operator" ->
          tree.has(condition, outcome ? "and" : "or")
              && (isForChecker(first, outcome) || isForChecker(tree.lastNamed(condition), outcome));
      default -> false;
    };
  }

  private void segments(int module, int first) {
    for (int each = first; each != NONE; each = tree.nextNamed(each)) {
      module = member(module, each, Space.MODULE);
    }
  }

  private int add(String specifier, String member, int node, int statement) {
    boolean lazy =
        out.enclosingFunction() != NONE || Bytes.reads(out.source(), tree.start(statement), "lazy");
    EdgeKind kind = lazy ? EdgeKind.LAZY : EdgeKind.IMPORT;
    int start = tree.start(node);
    kind = checkedOnly.get(start) ? EdgeKind.TYPE : kind;
    return out.imported(out.addImport(specifier, member, "", kind, start, tree.end(node)));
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

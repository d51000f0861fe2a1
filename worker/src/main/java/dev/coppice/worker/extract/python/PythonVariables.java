package dev.coppice.worker.extract.python;

import dev.coppice.worker.extract.AssignedVariables;
import dev.coppice.worker.extract.ScopedNames;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.PythonFacts;
import dev.coppice.worker.facts.PythonFacts.PythonOperation;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.List;

/** Python's assignments, to names and to the attributes of a method's receiver. */
final class PythonVariables extends AssignedVariables {
  /** An assignment from inside a function, which declares its name unless its owner does. */
  private record Deferred(int nameNode, int statement, int type, int value, boolean preferred) {}

  private static final String[] TYPE_VARIABLES = {"TypeVar", "ParamSpec", "TypeVarTuple"};

  private final PythonExtractor python;

  /**
   * For each name in a {@code global} or {@code nonlocal} statement, the scope that it is sent to.
   */
  private final ScopedNames sentTo = new ScopedNames();

  private final List<Deferred> attributes = new ArrayList<>();
  private final List<Deferred> globals = new ArrayList<>();

  /** The name of the enclosing method's receiver. */
  int receiver = NONE;

  PythonVariables(PythonExtractor python) {
    super(python);
    this.python = python;
  }

  @Override
  public int define(Kind kind, int nameNode, int whole, int flags) {
    boolean global = sentTo.get(owner(), name(nameNode)) == Decls.FILE;
    int former = begin(global ? Decls.FILE : owner(), false);
    int decl = super.define(kind, nameNode, whole, flags);
    resume(former);
    return decl;
  }

  @Override
  protected int defineVariable(int nameNode, int statement) {
    if (owner() == Decls.FILE && reads(nameNode, PythonFacts.SEARCH_PATH)) {
      out.addToSignature(PythonFacts.SEARCH_PATH);
    }
    return define(kindOf(nameNode), nameNode, statement, 0);
  }

  int assignment(int node) {
    int left = tree.firstNamed(node);
    int written = tree.child(node, "type");
    int right = tree.child(node, "right");
    if (tree.is(right, "call") && tree.is(left, "identifier") && typeVariable(left, right, node)) {
      return NONE;
    }
    int type = written == NONE ? python.typeText.inCommentAfter(node) : visit(written);
    int form = python.lastName(tree.firstNamed(written));
    boolean alias = reads(form, "TypeAlias");
    int value = alias ? python.annotations.type(right) : visit(right);
    noteAssigned(left, right);
    bind(left, node, alias || reads(form, "Final") || reads(form, "ClassVar") ? NONE : type, value);
    visitError(node);
    return value;
  }

  int augmentedAssignment(int node) {
    int right = tree.child(node, "right");
    noteAssigned(tree.first(node), right);
    visit(right);
    return out.written(visit(tree.first(node)));
  }

  int namedExpression(int node) {
    int value = visit(node, "value");
    bind(tree.first(node), node, NONE, value);
    return python.conditions.note(tree.first(node), value);
  }

  /** A {@code global} or {@code nonlocal} statement. */
  int outer(int node) {
    boolean global = tree.is(node, "global_statement");
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
      if (owner() != Decls.FILE) {
        sentTo.put(owner(), name(each), global ? Decls.FILE : out.get(owner(), Decls.SCOPE));
      }
      visit(each);
      if (global && out.has(owner(), Flag.LOCAL)) {
        // It must not be found in the functions in between.
        int module = out.member(out.declared(Decls.FILE), name(each), Space.ANY, NONE);
        out.value(declare(Kind.ALIAS, each, each, 0), module);
      }
    }
    return NONE;
  }

  /** Binds the target of a loop, a {@code with}, an {@code except} or a pattern. */
  void bind(int target, int value) {
    bind(target, target, NONE, value);
  }

  /** Visits a class's body, and declares the attributes that only its methods assign. */
  void visitClassBody(int body) {
    int mark = attributes.size();
    visit(body);
    List<Deferred> own = attributes.subList(mark, attributes.size());
    own.sort((one, other) -> Boolean.compare(other.preferred, one.preferred));
    settle(own, Kind.FIELD, Flag.MEMBER_ONLY);
  }

  /** Declares the globals that only functions assign. */
  void finish() {
    settle(globals, Kind.VARIABLE, 0);
  }

  /** Some names mean something to Python or a framework. */
  private void noteAssigned(int target, int value) {
    python.imports.noteExports(target, value);
    python.pytest.noteAssigned(target, value);
    python.django.noteAssigned(target, value);
  }

  private void settle(List<Deferred> assignments, Kind kind, int flags) {
    for (Deferred each : assignments) {
      int decl = find(name(each.nameNode));
      decl = decl == NONE ? define(kind, each.nameNode, each.statement, flags) : decl;
      addFallback(decl, each.value);
      annotate(decl, each.type);
    }
    assignments.clear();
  }

  private void annotate(int decl, int type) {
    if (type != NONE && decl != NONE && isVariable(decl) && out.get(decl, Decls.TYPE) == NONE) {
      out.type(decl, type);
    }
  }

  private void bind(int target, int statement, int type, int value) {
    int first = tree.firstNamed(target);
    python.conditions.assigned(target);
    switch (tree.kind(target)) {
      case "identifier" -> variable(target, statement, type, value);
      case "attribute" -> {
        out.written(visit(target));
        if (receiver != NONE && tree.is(first, "identifier") && name(first) == receiver) {
          boolean constructs = out.kind(owner()) == Kind.CONSTRUCTOR;
          attributes.add(
              new Deferred(tree.child(target, "attribute"), statement, type, value, constructs));
        }
      }
      case "as_pattern_target", "parenthesized_expression" -> {
        if (first == NONE) {
          variable(target, statement, type, value);
        } else {
          bind(first, statement, type, value);
        }
      }
      case "pattern_list", "tuple_pattern", "list_pattern", "tuple", "list" -> {
        int index = 0;
        for (int each = first; each != NONE; each = tree.nextNamed(each)) {
          if (tree.is(each, "list_splat_pattern") || tree.is(each, "list_splat")) {
            bind(
                tree.firstNamed(each),
                statement,
                NONE,
                python.collection("list", python.item(value)));
            index = NONE;
          } else {
            bind(
                each,
                statement,
                NONE,
                index == NONE ? python.item(value) : out.nth(value, index++));
          }
        }
      }
      default -> visit(target);
    }
  }

  private void variable(int nameNode, int statement, int type, int value) {
    int name = name(nameNode);
    int home = sentTo.get(owner(), name);
    if (home == Decls.FILE) {
      globals.add(new Deferred(nameNode, statement, type, value, false));
    }
    if (home != NONE) {
      reassign(nameNode, statement, value);
      return;
    }
    int earlier = find(name);
    if (earlier != NONE && python.branches.isOtherVariant(earlier, statement)) {
      int variant = adopt(defineVariable(nameNode, statement));
      addFallback(variant, value);
      annotate(variant, type);
      return;
    }
    boolean keepsType = type == NONE && earlier != NONE && !out.kind(earlier).isFunction();
    int written = keepsType ? out.get(earlier, Decls.TYPE) : type;
    // The value may say more than the written type, but not where others can see and change it.
    boolean refines = written != NONE && (earlier != NONE || out.kind(owner()).isFunction());
    int held =
        refines ? out.operation(PythonOperation.ASSIGNED, out.instance(written), value) : value;
    annotate(assign(nameNode, statement, held), type);
    if (refines && earlier == NONE) {
      narrow(name, tree.end(statement), held);
    }
  }

  private Kind kindOf(int nameNode) {
    Kind home = out.kind(owner());
    if (home.isClassLike()) {
      boolean special = out.source()[tree.start(nameNode)] == '_';
      return home == Kind.ENUM && !special ? Kind.ENUM_MEMBER : Kind.FIELD;
    }
    return home == Kind.FILE && isUpperCase(nameNode) ? Kind.CONSTANT : Kind.VARIABLE;
  }

  boolean isUpperCase(int nameNode) {
    boolean capital = false;
    for (int at = tree.start(nameNode); at < tree.end(nameNode); at++) {
      if (out.source()[at] >= 'a') {
        return false;
      }
      capital |= out.source()[at] >= 'A' && out.source()[at] <= 'Z';
    }
    return capital;
  }

  /** Declares {@code T = TypeVar("T", bound=B)}, if that is what the assignment is. */
  private boolean typeVariable(int nameNode, int call, int statement) {
    int maker = python.lastName(call);
    if (!readsOneOf(maker, TYPE_VARIABLES)) {
      return false;
    }
    int made = visit(tree.first(call));
    int flags = reads(maker, "TypeVarTuple") ? Flag.VARIADIC : 0;
    int variable = define(Kind.TYPE_PARAMETER, nameNode, statement, flags);
    if (reads(maker, "ParamSpec")) {
      out.value(variable, out.instance(made)); // It has members of its own, as in P.args.
    }
    if (!out.has(variable, Flag.LOCAL)) {
      out.flag(variable, Flag.SYMBOL);
    }
    int arguments = tree.child(call, "arguments");
    int bounds = out.startList();
    for (int each = tree.nextNamed(tree.firstNamed(arguments));
        each != NONE;
        each = tree.nextNamed(each)) {
      if (!tree.is(each, "keyword_argument")) {
        out.push(python.annotations.type(each));
      } else if (reads(tree.first(each), "bound")) {
        out.push(python.annotations.type(tree.child(each, "value")));
      } else if (reads(tree.first(each), "default")) {
        out.type(variable, python.annotations.type(tree.child(each, "value")));
      }
    }
    out.supertypes(variable, out.endList(bounds));
    return true;
  }
}

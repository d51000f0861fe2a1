package dev.coppice.worker.extract.python;

import dev.coppice.worker.extract.Extractor;
import dev.coppice.worker.extract.Part;
import dev.coppice.worker.extract.ScopedNames;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.PythonForms;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.List;

/**
 * Assignments. The first to a name in a module, class or function declares it there; each later one
 * is a use, and narrows the name for the rest of its block.
 */
final class PythonVariables extends Part {
  /** Stands for the declaration of a name that a {@code global} statement sends to the module. */
  private static final int GLOBAL = -2;

  private static final int NONLOCAL = -3;

  /** Later assignments to one name in one owner are only uses, as each costs every lookup of it. */
  private static final int MAX_ASSIGNMENTS = 100;

  /** An assignment from inside a function, which declares its name unless its owner does. */
  private record Deferred(int nameNode, int statement, int type, int value, boolean preferred) {}

  private final PythonExtractor python;
  private final ScopedNames declared = new ScopedNames();
  private final ScopedNames assignments = new ScopedNames();
  private final List<Deferred> attributes = new ArrayList<>();
  private final List<Deferred> globals = new ArrayList<>();

  /** The module, class or function whose names are now being bound. */
  private int owner = Decls.FILE;

  /** The name of the enclosing method's receiver. */
  private int receiver = NONE;

  PythonVariables(PythonExtractor python) {
    super(python);
    this.python = python;
  }

  int owner() {
    return owner;
  }

  /** Enters a class or function, and returns the former owner. */
  int own(int decl) {
    int former = owner;
    owner = decl;
    out.enter(decl);
    return former;
  }

  /** Sets the receiver's name, and returns the former one. */
  int receive(int name) {
    int former = receiver;
    receiver = name;
    return former;
  }

  /** What the module itself first declares under a name, if anything. */
  int inModule(int name) {
    return declared.get(Decls.FILE, name);
  }

  /** Declares a name in the owner, whichever of its blocks is the current scope. */
  int define(Kind kind, int nameNode, int whole, int flags) {
    int name = name(nameNode);
    int earlier = declared.get(owner, name);
    int home = earlier == GLOBAL ? Decls.FILE : owner;
    int block = out.enter(home);
    int decl = declare(kind, name, nameNode, whole, flags);
    out.enter(block);
    if (earlier == NONE || (earlier == GLOBAL && inModule(name) == NONE)) {
      declared.put(home, name, decl);
    }
    return decl;
  }

  int assignment(int node) {
    int left = tree.firstNamed(node);
    int written = tree.child(node, "type");
    int right = tree.child(node, "right");
    if (tree.is(right, "call") && tree.is(left, "identifier") && typeVariable(left, right, node)) {
      return NONE;
    }
    int type = written == NONE ? python.annotations.comment(node) : visit(written);
    int value;
    int form = python.lastName(tree.firstNamed(written));
    if (reads(form, "Final") || reads(form, "ClassVar")) {
      type = NONE;
    }
    if (reads(form, "TypeAlias")) {
      type = NONE;
      value = python.annotations.type(right);
    } else {
      value = python.narrowing.visitNarrowed(right);
    }
    if (owner == Decls.FILE && reads(left, "__all__")) {
      python.imports.noteExports(right);
    }
    bind(left, node, type, value, 0);
    visit(tree.childOfKind(node, "ERROR"));
    return value;
  }

  int augmentedAssignment(int node) {
    int right = tree.child(node, "right");
    if (owner == Decls.FILE && reads(tree.first(node), "__all__")) {
      python.imports.noteExports(right);
    }
    visit(right);
    return out.written(visit(tree.first(node)));
  }

  int namedExpression(int node) {
    int value = visit(node, "value");
    bind(tree.first(node), node, NONE, value, 0);
    return value;
  }

  /** A {@code global} or {@code nonlocal} statement. */
  int outer(int node) {
    boolean global = tree.is(node, "global_statement");
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(node, each)) {
      if (owner != Decls.FILE) {
        declared.put(owner, name(each), global ? GLOBAL : NONLOCAL);
      }
      visit(each);
      if (global && owner != Decls.FILE && out.has(owner, Flag.LOCAL)) {
        // It must not be found in the functions in between.
        int module = out.member(out.declared(Decls.FILE), name(each), Space.ANY, NONE);
        out.value(declare(Kind.ALIAS, each, each, 0), module);
      }
    }
    return NONE;
  }

  /** Binds the target of a loop, a {@code with}, an {@code except} or a pattern. */
  void bind(int target, int value) {
    bind(target, target, NONE, value, 0);
  }

  /** Declares the target of a comprehension, which stays in the current scope. */
  void declareInPlace(int target, int value) {
    int former = own(out.scope());
    bind(target, value);
    owner = former;
  }

  int attributeMark() {
    return attributes.size();
  }

  /** Declares the attributes that methods assigned since the mark, those of constructors first. */
  void declareAttributes(int mark) {
    List<Deferred> own = attributes.subList(mark, attributes.size());
    for (int pass = 0; pass < 2; pass++) {
      for (Deferred each : own) {
        if (each.preferred == (pass == 0)) {
          settle(each, Kind.FIELD, Flag.MEMBER_ONLY);
        }
      }
    }
    own.clear();
  }

  void finish() {
    for (Deferred each : globals) {
      settle(each, Kind.VARIABLE, 0);
    }
  }

  private void settle(Deferred assignment, Kind kind, int flags) {
    int decl = declared.get(owner, name(assignment.nameNode));
    if (decl < 0) {
      decl = define(kind, assignment.nameNode, assignment.statement, flags);
    }
    learn(decl, assignment.type, assignment.value);
  }

  private void learn(int decl, int type, int value) {
    Kind kind = out.kind(decl);
    if (kind != Kind.VARIABLE && kind != Kind.FIELD && kind != Kind.CONSTANT) {
      return;
    }
    if (out.get(decl, Decls.TYPE) == NONE) {
      out.type(decl, type);
    }
    out.orValue(decl, value);
  }

  private void bind(int target, int statement, int type, int value, int depth) {
    switch (depth < Extractor.MAX_DEPTH / 10 ? tree.kind(target) : "") {
      case "identifier" -> variable(target, statement, type, value);
      case "attribute" -> attribute(target, statement, type, value);
      case "as_pattern_target", "parenthesized_expression" -> {
        int inner = tree.firstNamed(target);
        if (inner == NONE) {
          variable(target, statement, type, value);
        } else {
          bind(inner, statement, type, value, depth + 1);
        }
      }
      case "pattern_list", "tuple_pattern", "list_pattern", "tuple", "list" -> {
        int index = 0;
        for (int each = tree.firstNamed(target);
            each != NONE;
            each = tree.nextNamed(target, each)) {
          if (tree.is(each, "list_splat_pattern") || tree.is(each, "list_splat")) {
            int rest = python.collection("list", python.operation(PythonForms.ITEM, value));
            bind(tree.firstNamed(each), statement, NONE, rest, depth + 1);
            index = NONE;
          } else {
            int item =
                index == NONE ? python.operation(PythonForms.ITEM, value) : out.nth(value, index++);
            bind(each, statement, NONE, item, depth + 1);
          }
        }
      }
      default -> visit(target);
    }
  }

  private void variable(int nameNode, int statement, int type, int value) {
    int name = name(nameNode);
    int decl = declared.get(owner, name);
    if (decl == NONE) {
      decl = define(kindOf(nameNode), nameNode, statement, 0);
      learn(decl, type, value);
      if (owner == Decls.FILE && reads(nameNode, PythonForms.SEARCH_PATH)) {
        out.addToSignature(PythonForms.SEARCH_PATH);
      }
      if (out.scope() == owner && (type == NONE || !out.kind(owner).isFunction())) {
        return;
      }
    } else {
      out.written(reference(nameNode, Space.VALUE));
      int count = assignments.get(owner, name) + 1;
      assignments.put(owner, name, count);
      if (count > MAX_ASSIGNMENTS) {
        return;
      }
      // The last narrowing is to nothing, which leaves the variable's own type.
      value = count == MAX_ASSIGNMENTS ? NONE : value;
      if (decl == GLOBAL) {
        globals.add(new Deferred(nameNode, statement, type, value, false));
      } else if (decl != NONLOCAL) {
        learn(decl, type, value);
      }
    }
    int written = type == NONE && decl >= 0 ? out.get(decl, Decls.TYPE) : type;
    if (written != NONE) {
      value = out.special(PythonForms.ASSIGNED, out.instance(written), value);
    }
    out.value(declare(Kind.NARROWING, name, nameNode, statement, Flag.AFTER_END), value);
  }

  private void attribute(int target, int statement, int type, int value) {
    out.written(visit(target));
    python.narrowing.assigned(target, value);
    int object = tree.firstNamed(target);
    if (receiver != NONE && tree.is(object, "identifier") && name(object) == receiver) {
      boolean constructs = out.kind(owner) == Kind.CONSTRUCTOR;
      attributes.add(
          new Deferred(tree.child(target, "attribute"), statement, type, value, constructs));
    }
  }

  private Kind kindOf(int nameNode) {
    Kind home = out.kind(owner);
    if (home.isClassLike()) {
      boolean special = tree.start(nameNode) < tree.end(nameNode) && firstByte(nameNode) == '_';
      return home == Kind.ENUM && !special ? Kind.ENUM_MEMBER : Kind.FIELD;
    }
    return home == Kind.FILE && isUpperCase(nameNode) ? Kind.CONSTANT : Kind.VARIABLE;
  }

  private byte firstByte(int node) {
    return out.source()[tree.start(node)];
  }

  private boolean isUpperCase(int nameNode) {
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
    if (!reads(python.lastName(call), "TypeVar")) {
      return false;
    }
    visit(tree.first(call));
    int variable = define(Kind.TYPE_PARAMETER, nameNode, statement, 0);
    if (!out.has(variable, Flag.LOCAL)) {
      out.flag(variable, Flag.SYMBOL);
    }
    int arguments = tree.child(call, "arguments");
    int bounds = out.startList();
    for (int each = tree.nextNamed(arguments, tree.firstNamed(arguments));
        each != NONE;
        each = tree.nextNamed(arguments, each)) {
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

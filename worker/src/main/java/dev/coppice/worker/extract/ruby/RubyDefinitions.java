package dev.coppice.worker.extract.ruby;

import dev.coppice.worker.extract.Ints;
import dev.coppice.worker.extract.Part;
import dev.coppice.worker.extract.ScopedNames;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.RubyForms;
import dev.coppice.worker.facts.Space;

/**
 * Ruby's classes, modules, methods, constants and instance variables. Each belongs to the class
 * around it, whatever blocks and methods stand between.
 */
final class RubyDefinitions extends Part {

  /** A class, a module or the file, while its body is being read. */
  static final class Home {
    final int decl;
    final String nesting;
    final Ints supertypes = new Ints();

    /** The flags that a {@code def} now gets, as in {@code class << self}. */
    int flags;

    Home(int decl, String nesting) {
      this.decl = decl;
      this.nesting = nesting;
    }
  }

  private final RubyExtractor ruby;
  private final ScopedNames members = new ScopedNames();
  private final ScopedNames mentioned = new ScopedNames();
  private Home home = new Home(Decls.FILE, "");
  private int method = NONE;

  RubyDefinitions(RubyExtractor ruby) {
    super(ruby);
    this.ruby = ruby;
  }

  Home home() {
    return home;
  }

  boolean isInMethod() {
    return method != NONE;
  }

  int type(int node, Kind kind) {
    int superclass = tree.firstNamed(tree.child(node, "superclass"));
    int body = tree.child(node, "body");
    int nameNode = tree.child(node, "name");
    int outer = out.scope();
    Home former = open(kind, nameNode, NONE, node, superclass);
    out.set(home.decl, Decls.HEAD_END, Math.max(tree.end(nameNode), tree.end(superclass)));
    int owner = ruby.variables.begin(home.decl, false);
    int outerMethod = method;
    method = NONE;
    if (tree.is(superclass, "call")) {
      ruby.macros.structMembers(superclass);
    }
    visit(tree.childOfKind(node, "ERROR"));
    walk(body);
    method = outerMethod;
    ruby.variables.resume(owner);
    close(former, outer);
    return NONE;
  }

  /** Declares and enters a class or module, and returns the home to {@link #close} it with. */
  Home open(Kind kind, int path, int impliedName, int whole, int superclass) {
    int parent = visit(superclass);
    boolean compact = tree.is(path, "scope_resolution");
    int nameNode = compact ? tree.child(path, "name") : path;
    int name = impliedName == NONE ? name(nameNode) : impliedName;
    int qualifier = compact ? tree.child(path, "scope") : NONE;
    visit(qualifier);
    out.enter(home.decl);
    String prefix = compact ? text(qualifier) + "::" : "";
    if (compact) {
      int written = out.name(qualifier == NONE ? RubyForms.TOP : text(qualifier));
      out.enter(declare(Kind.EXTENSION, written, path, whole, 0));
    }
    Home former = home;
    String nesting = former.nesting.length() > RubyForms.MAX_NESTING ? "" : prefix + out.text(name);
    nesting = nesting.isEmpty() ? former.nesting : former.nesting + " " + nesting;
    home = new Home(declare(kind, name, nameNode, whole, 0), nesting);
    out.addToSignature(nesting);
    out.enter(home.decl);
    ancestor(superclass, parent, RubyForms.SUPERCLASS);
    return former;
  }

  void close(Home former, int outerScope) {
    int list = out.startList();
    for (int i = home.supertypes.size() - 1; i >= 0; i--) {
      out.push(home.supertypes.get(i));
    }
    out.supertypes(home.decl, out.endList(list));
    home = former;
    out.enter(outerScope);
  }

  /** Gives the class around a superclass or a mixin. */
  void ancestor(int node, int value, int form) {
    if (home.decl != Decls.FILE && (ruby.isConstantPath(node) || tree.is(node, "self"))) {
      out.addMention(text(node), home.nesting, form, tree.start(node), tree.end(node));
      out.addToSignature(form + text(node));
      if (!tree.is(node, "self")) {
        home.supertypes.add(value);
      }
    }
  }

  void mention(int node) {
    int name = name(node);
    int key = home.decl * 2;
    if (name != NONE && mentioned.get(key, name) == NONE) {
      key += isInMethod() ? 1 : 0;
      if (mentioned.get(key, name) == NONE) {
        mentioned.put(key, name, 0);
        int form = isInMethod() ? RubyForms.LATE_CONSTANT : RubyForms.CONSTANT;
        out.addMention(out.text(name), home.nesting, form, tree.start(node), tree.end(node));
      }
    }
  }

  int singletonClass(int node) {
    int flags = home.flags;
    int outerMethod = method;
    visit(node, "value");
    home.flags = Flag.STATIC;
    method = NONE;
    walk(tree.child(node, "body"));
    home.flags = flags;
    method = outerMethod;
    return NONE;
  }

  int method(int node) {
    int nameNode = tree.child(node, "name");
    int object = tree.child(node, "object");
    visit(object);
    int flags = object == NONE ? home.flags : Flag.STATIC;
    if (object != NONE
        && !tree.is(object, "self")
        && name(object) != out.get(home.decl, Decls.NAME)) {
      flags |= Flag.MEMBER_ONLY; // It belongs to some other object.
    }
    flags |= tree.is(nameNode, "setter") ? RubyForms.WRITER : Space.CALLABLE;
    boolean constructs = reads(nameNode, "initialize");
    Kind kind =
        home.decl == Decls.FILE ? Kind.FUNCTION : constructs ? Kind.CONSTRUCTOR : Kind.METHOD;
    // One in a block at the top is a helper of that block, as in a test.
    flags |= home.decl == Decls.FILE && out.scope() != Decls.FILE ? Flag.PRIVATE : 0;
    int decl = member(kind, name(nameNode), tree.start(nameNode), node, flags);
    members.put(home.decl * 2, name(nameNode), decl);
    int parameters = tree.child(node, "parameters");
    if (tree.has(parameters, "forward_parameter")) {
      out.flag(decl, RubyForms.OPAQUE);
    }
    out.set(decl, Decls.HEAD_END, Math.max(tree.end(nameNode), tree.end(parameters)));
    body(decl, node, false);
    return NONE;
  }

  /** The method of this name that the class around has so far, or -1. */
  int methodOf(int name) {
    return members.get(home.decl * 2, name);
  }

  /** Reads the parameters and the body of a method, or of a block that becomes one. */
  void body(int decl, int node, boolean seesOuter) {
    int outerMethod = method;
    method = decl;
    ruby.function(decl, tree.child(node, "parameters"), node, seesOuter);
    method = outerMethod;
  }

  /** Declares something in the class around. */
  int member(Kind kind, int name, int nameAt, int whole, int flags) {
    int outer = out.enter(home.decl);
    int decl = out.declare(kind, name, flags, nameAt, tree.start(whole), tree.end(whole));
    out.enter(outer);
    return decl;
  }

  void constant(int target, int statement, int value) {
    int outer = out.scope();
    boolean compact = tree.is(target, "scope_resolution");
    int qualifier = compact ? tree.child(target, "scope") : NONE;
    visit(qualifier);
    out.enter(home.decl);
    if (compact && !tree.is(qualifier, "self")) {
      int written = out.name(qualifier == NONE ? RubyForms.TOP : text(qualifier));
      out.enter(declare(Kind.EXTENSION, written, target, statement, 0));
    }
    int nameNode = compact ? tree.child(target, "name") : target;
    out.value(declare(Kind.CONSTANT, nameNode, statement, 0), value);
    out.addToSignature(text(target));
    out.enter(outer);
  }

  /** The first assignment in a class declares an instance, a class or a global variable. */
  void field(int nameNode, int statement, int value) {
    boolean global = tree.is(nameNode, "global_variable");
    boolean ofObject = tree.is(nameNode, "instance_variable");
    boolean ofClass = method == NONE ? out.scope() == home.decl : out.has(method, Flag.STATIC);
    int flags = !ofObject ? RubyForms.BOTH_SIDES : ofClass ? Flag.STATIC : 0;
    int holder = global ? Decls.FILE : home.decl;
    int key = holder * 2 + (flags == Flag.STATIC ? 1 : 0);
    int decl = members.get(key, name(nameNode));
    if (decl != NONE) {
      out.written(reference(nameNode, Space.VALUE));
      out.orValue(decl, value);
      return;
    }
    int outer = out.enter(holder);
    boolean loose = holder == Decls.FILE && !global;
    decl = declare(global ? Kind.VARIABLE : Kind.FIELD, nameNode, statement, flags);
    if (loose) {
      out.flag(decl, Flag.PRIVATE);
      out.unflag(decl, Flag.SYMBOL);
    }
    members.put(key, name(nameNode), decl);
    out.value(decl, value);
    out.enter(outer);
  }

  /** An alias is a method of its own, which gives what the old one gives. */
  void alias(int newName, int oldName, int whole) {
    int name = ruby.literalName(newName);
    if (name != NONE && !tree.is(newName, "global_variable")) {
      int space = out.text(name).endsWith("=") ? RubyForms.WRITER | Space.CALLABLE : Space.CALLABLE;
      int decl =
          member(
              Kind.METHOD,
              name,
              ruby.literalStart(newName),
              whole,
              home.flags | space | RubyForms.OPAQUE);
      int outer = out.enter(decl);
      out.value(decl, out.call(ruby.methodNamed(oldName)));
      out.enter(outer);
    }
  }
}

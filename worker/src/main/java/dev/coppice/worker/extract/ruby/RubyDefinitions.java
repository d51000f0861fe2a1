package dev.coppice.worker.extract.ruby;

import dev.coppice.worker.extract.Ints;
import dev.coppice.worker.extract.Part;
import dev.coppice.worker.extract.ScopedNames;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.RubyFacts;
import dev.coppice.worker.facts.RubyFacts.RubyForm;
import dev.coppice.worker.facts.RubyFacts.RubyMark;
import dev.coppice.worker.facts.Space;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Ruby's classes, modules, methods, constants and instance variables. Each belongs to the class
 * around it, whatever blocks and methods stand between.
 */
final class RubyDefinitions extends Part {

  /** Each mention repeats its nesting, so a deeper one would cost more than the file's size. */
  private static final int LONGEST_NESTING = 1_000;

  /** A class, a module or the file, while its body is being read. */
  static final class Home {
    final int decl;
    final String nesting;
    final int outerScope;
    final Ints supertypes = new Ints();

    /** The flags that a {@code def} now gets, as in {@code class << self}. */
    int flags;

    /** Whether a {@code def} now makes a module function. */
    boolean moduleFunctions;

    Home(int decl, String nesting, int outerScope) {
      this.decl = decl;
      this.nesting = nesting;
      this.outerScope = outerScope;
    }
  }

  private final RubyExtractor ruby;
  private final ScopedNames members = new ScopedNames();
  private final ScopedNames classVariables = new ScopedNames();
  private final ScopedNames mentioned = new ScopedNames();
  private final ScopedNames mentionedLate = new ScopedNames();
  private final Deque<Home> outerHomes = new ArrayDeque<>();
  private Home home = new Home(Decls.FILE, "", NONE);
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
    int nameNode = tree.child(node, "name");
    if (!open(kind, nameNode, NONE, node, superclass)) {
      return NONE;
    }
    out.set(home.decl, Decls.HEAD_END, Math.max(tree.end(nameNode), tree.end(superclass)));
    int owner = ruby.variables.begin(home.decl, false);
    int outerMethod = method;
    method = NONE;
    ruby.macros.structMembers(superclass);
    visitError(node);
    walk(tree.child(node, "body"));
    method = outerMethod;
    ruby.variables.resume(owner);
    close();
    return NONE;
  }

  /** Declares and enters a class or module until {@link #close}, unless it is nested too deeply. */
  boolean open(Kind kind, int path, int impliedName, int whole, int superclass) {
    if (home.nesting.length() > LONGEST_NESTING) {
      out.truncate();
      return false;
    }
    int parent = visit(superclass);
    // In Migration[7.1] the brackets choose a version of the class.
    int base =
        tree.is(superclass, "element_reference") ? tree.child(superclass, "object") : superclass;
    int outer = out.scope();
    int nameNode = enterQualifier(path, whole);
    int name = impliedName == NONE ? name(nameNode) : impliedName;
    String nesting = home.nesting + " " + (impliedName == NONE ? text(path) : out.text(name));
    outerHomes.push(home);
    home = new Home(declare(kind, name, nameNode, whole, 0), nesting, outer);
    out.addToSignature(nesting);
    out.enter(home.decl);
    ancestor(base, parent, RubyForm.SUPERCLASS);
    return true;
  }

  /** Enters the scope in which a constant's path declares it, and returns the path's last name. */
  private int enterQualifier(int path, int whole) {
    boolean compact = tree.is(path, "scope_resolution");
    int qualifier = compact ? tree.child(path, "scope") : NONE;
    visit(qualifier);
    out.enter(home.decl);
    if (compact && !tree.is(qualifier, "self")) {
      int written = out.name(qualifier == NONE ? RubyFacts.TOP : text(qualifier));
      out.enter(declare(Kind.EXTENSION, written, path, whole, 0));
    }
    return compact ? tree.child(path, "name") : path;
  }

  void close() {
    int list = out.startList();
    for (int i = home.supertypes.size() - 1; i >= 0; i--) {
      out.push(home.supertypes.get(i));
    }
    out.supertypes(home.decl, out.endList(list));
    out.enter(home.outerScope);
    home = outerHomes.pop();
  }

  /** Gives the class around a superclass or a mixin. */
  void ancestor(int node, int value, RubyForm form) {
    if (home.decl != Decls.FILE && (ruby.isConstantPath(node) || tree.is(node, "self"))) {
      out.addMention(text(node), home.nesting, tree.start(node), tree.end(node), form);
      out.addToSignature(form + text(node));
      if (!tree.is(node, "self") && value != NONE) {
        home.supertypes.add(value);
      }
    }
  }

  /** Notes a constant once for each class, and once more if a method was the first to name it. */
  void mention(int node) {
    int name = name(node);
    ScopedNames seen = isInMethod() ? mentionedLate : mentioned;
    if (name != NONE
        && mentioned.get(home.decl, name) == NONE
        && seen.get(home.decl, name) == NONE) {
      seen.put(home.decl, name, node);
      RubyForm form = isInMethod() ? RubyForm.LATE_CONSTANT : RubyForm.CONSTANT;
      out.addMention(out.text(name), home.nesting, tree.start(node), tree.end(node), form);
    }
  }

  /** Notes a constant that a symbol implies, and that is loaded when it is needed. */
  void mentionImplied(String path, int symbol) {
    if (!path.isEmpty()) {
      out.addMention(
          path, home.nesting, tree.start(symbol), tree.end(symbol), RubyForm.LATE_CONSTANT);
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
    flags |= tree.is(nameNode, "setter") ? Space.SETTER : Space.CALLABLE;
    boolean constructs = reads(nameNode, "initialize");
    Kind kind =
        home.decl == Decls.FILE ? Kind.FUNCTION : constructs ? Kind.CONSTRUCTOR : Kind.METHOD;
    // One in a block at the top is a helper of that block, as in a test.
    flags |= home.decl == Decls.FILE && out.scope() != Decls.FILE ? Flag.PRIVATE : 0;
    int decl = member(kind, name(nameNode), tree.start(nameNode), node, flags);
    members.put(home.decl, name(nameNode), decl);
    out.mark(decl, RubyMark.BOTH_SIDES, home.moduleFunctions && (flags & Flag.STATIC) == 0);
    int parameters = tree.child(node, "parameters");
    out.mark(decl, RubyMark.OPAQUE, tree.has(parameters, "forward_parameter"));
    out.set(decl, Decls.HEAD_END, Math.max(tree.end(nameNode), tree.end(parameters)));
    body(decl, node, false);
    return NONE;
  }

  /** The method of this name that the class around has so far, or -1. */
  int methodOf(int name) {
    return members.get(home.decl, name);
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
    return out.mark(decl, RubyMark.IN_BLOCK, outer != home.decl);
  }

  void constant(int target, int statement, int value) {
    int outer = out.scope();
    out.value(declare(Kind.CONSTANT, enterQualifier(target, statement), statement, 0), value);
    out.addToSignature(text(target));
    out.enter(outer);
  }

  /** The first assignment in a class declares an instance, a class or a global variable. */
  void field(int nameNode, int statement, int value) {
    boolean global = tree.is(nameNode, "global_variable");
    boolean ofObject = tree.is(nameNode, "instance_variable");
    boolean ofClass = method == NONE ? out.scope() == home.decl : out.has(method, Flag.STATIC);
    int flags = ofObject && ofClass ? Flag.STATIC : 0;
    int holder = global ? Decls.FILE : home.decl;
    ScopedNames known = flags == Flag.STATIC ? classVariables : members;
    int decl = known.get(holder, name(nameNode));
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
    known.put(holder, name(nameNode), out.mark(decl, RubyMark.BOTH_SIDES, !ofObject));
    out.value(decl, value);
    out.enter(outer);
  }

  /** An alias is a method of its own, which gives what the old one gives. */
  void alias(int newName, int oldName, int whole) {
    int name = ruby.literalName(newName);
    if (name != NONE && !tree.is(newName, "global_variable")) {
      int space = out.text(name).endsWith("=") ? Space.SETTER | Space.CALLABLE : Space.CALLABLE;
      int decl = member(Kind.METHOD, name, ruby.literalStart(newName), whole, home.flags | space);
      int outer = out.enter(out.mark(decl, RubyMark.OPAQUE));
      out.value(decl, out.call(ruby.methodNamed(oldName)));
      out.enter(outer);
    }
  }
}

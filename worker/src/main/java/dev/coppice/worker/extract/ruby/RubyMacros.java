package dev.coppice.worker.extract.ruby;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.extract.ScopedNames;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.RubyFacts;
import dev.coppice.worker.facts.RubyFacts.RubyForm;
import dev.coppice.worker.facts.RubyFacts.RubyMark;
import dev.coppice.worker.facts.Space;
import java.util.Set;

/**
 * The calls that load files and declare things: Ruby's own, and those of Rails, RSpec and RuboCop.
 */
final class RubyMacros extends Part {
  private static final int ACCESSOR = Space.CALLABLE | Space.SETTER;

  /** The calls whose symbols name methods: visibilities and callbacks. */
  private static final Set<String> TAKING_METHODS =
      Set.of(
          """
      private protected public private_class_method helper_method validate before_action
      after_action around_action before_validation after_validation before_save after_save
      around_save before_create after_create around_create before_update after_update around_update
      before_destroy after_destroy around_destroy after_commit after_create_commit after_save_commit
      after_update_commit after_destroy_commit after_rollback after_initialize after_find
      after_touch before_perform after_perform around_perform before_enqueue after_enqueue
      around_enqueue\
      """
              .split("\\s"));

  private final RubyExtractor ruby;
  private final RubyDefinitions definitions;
  private final ScopedNames lists = new ScopedNames();

  RubyMacros(RubyExtractor ruby, RubyDefinitions definitions) {
    super(ruby);
    this.ruby = ruby;
    this.definitions = definitions;
  }

  /** Notes what a call without a receiver declares. True if that has visited its operands too. */
  boolean read(int call, int nameNode, int arguments, int block) {
    int first = tree.firstNamed(arguments);
    if (reads(nameNode, "require") || reads(nameNode, "load")) {
      require(first, RubyForm.REQUIRE, false);
    } else if (reads(nameNode, "require_relative")) {
      require(first, RubyForm.RELATIVE, false);
    } else if (reads(nameNode, "send") || reads(nameNode, "method")) {
      ruby.methodNamed(first);
    }
    if (definitions.isInMethod()) {
      return false;
    }
    int side = definitions.home().flags;
    String macro = text(nameNode);
    switch (macro) {
      case "autoload" -> require(tree.nextNamed(first), RubyForm.REQUIRE, true);
      case "require_dependency" -> require(first, RubyForm.REQUIRE, false);
      case "include", "prepend", "extend" -> {
        RubyForm form = mixinForm(macro);
        for (int each = first; each != NONE; each = tree.nextNamed(each)) {
          definitions.ancestor(each, visit(each), form);
        }
        return block == NONE;
      }
      case "attr_reader", "attr", "delegate" ->
          attributes(call, first, side | Space.CALLABLE, true);
      case "attr_writer" -> attributes(call, first, side | Space.SETTER, true);
      case "attr_accessor", "attr_internal" -> attributes(call, first, side | ACCESSOR, true);
      case "class_attribute",
          "config_accessor",
          "cattr_accessor",
          "cattr_reader",
          "mattr_accessor",
          "mattr_reader",
          "thread_mattr_accessor" -> {
        int firstDecl = out.declCount();
        attributes(call, first, ACCESSOR, true);
        for (int decl = firstDecl; decl < out.declCount(); decl++) {
          out.mark(decl, RubyMark.BOTH_SIDES);
        }
      }

      case "def_node_matcher", "def_node_search" ->
          attributes(call, first, side | Space.CALLABLE, false);
      case "def_delegators", "def_instance_delegators" ->
          attributes(call, tree.nextNamed(first), side | Space.CALLABLE, true);
      case "def_delegator", "def_instance_delegator" ->
          attributes(call, tree.lastNamed(arguments), side | Space.CALLABLE, false);
      case "has_many", "has_and_belongs_to_many" ->
          associatedClass(first, attributes(call, first, ACCESSOR, false), true);
      case "attribute", "alias_attribute" -> attributes(call, first, ACCESSOR, false);
      case "belongs_to", "has_one" -> association(call, first);
      case "scope" -> scope(attributes(call, first, Flag.STATIC | Space.CALLABLE, false));
      case "alias_method" -> definitions.alias(first, tree.nextNamed(first), call);
      case "module_function" -> {
        return moduleFunctions(arguments);
      }
      case "define_method", "define_singleton_method" -> {
        return method(call, first, block, macro.equals("define_method") ? side : Flag.STATIC);
      }
      case "let", "let!", "subject" -> {
        return memoized(call, first, block);
      }
      case "class_methods" -> {
        if (block != NONE) {
          fromBlock(Kind.MIXIN, nameNode, out.name(RubyFacts.CLASS_METHODS), call, NONE, call);
          return true;
        }
      }

      default -> {
        if (TAKING_METHODS.contains(macro)) {
          methodsNamed(arguments);
        }
      }
    }
    return false;
  }

  private RubyForm mixinForm(String macro) {
    RubyDefinitions.Home home = definitions.home();
    if (macro.equals("extend") || (home.flags & Flag.STATIC) != 0) {
      // A module runs a block, such as that of included, in the classes that include it.
      return out.scope() != home.decl && out.kind(home.decl) == Kind.MIXIN
          ? RubyForm.EXTEND_HOST
          : RubyForm.EXTEND;
    }
    return macro.equals("include") ? RubyForm.INCLUDE : RubyForm.PREPEND;
  }

  /**
   * Notes the mixins of {@code [A, B].each { |mixin| include mixin }}; a constant may hold them.
   */
  void includeEach(int receiver, int block) {
    int statement = tree.firstNamed(tree.child(block, "body"));
    int parameter = tree.firstNamed(tree.child(block, "parameters"));
    if (parameter == NONE
        || !reads(tree.child(statement, "method"), "include")
        || tree.child(statement, "receiver") != NONE
        || name(tree.firstNamed(tree.child(statement, "arguments"))) != name(parameter)) {
      return;
    }
    int list =
        tree.is(receiver, "constant")
            ? lists.get(definitions.home().decl, name(receiver))
            : receiver;
    for (int each = tree.is(list, "array") ? tree.firstNamed(list) : NONE;
        each != NONE;
        each = tree.nextNamed(each)) {
      if (ruby.isConstantPath(each)) {
        definitions.ancestor(each, hiddenConstant(text(each)), RubyForm.INCLUDE);
      }
    }
  }

  /** Keeps the array that a constant is given, for {@link #includeEach}. */
  void noteList(int target, int value) {
    int list = reads(tree.child(value, "method"), "freeze") ? tree.child(value, "receiver") : value;
    if (tree.is(list, "array")) {
      lists.put(definitions.home().decl, name(target), list);
    }
  }

  /** Notes a word that sets how the methods after it are declared. */
  void bareWord(int node) {
    RubyDefinitions.Home home = definitions.home();
    boolean hides = reads(node, "private") && home.decl != Decls.FILE;
    boolean shares = reads(node, "module_function");
    if (hides || shares || reads(node, "public") || reads(node, "protected")) {
      home.flags = (home.flags & Flag.STATIC) | (hides ? Flag.PRIVATE : 0);
      home.moduleFunctions = shares;
    }
  }

  /** Declares {@code Name = Struct.new(:a)} and its like, if that is what an assignment is. */
  boolean madeClass(int target, int call, int statement) {
    int maker = tree.child(call, "receiver");
    boolean isClass = reads(maker, "Class");
    boolean made =
        reads(tree.child(call, "method"), reads(maker, "Data") ? "define" : "new")
            && (isClass
                || reads(maker, "Struct")
                || reads(maker, "Data")
                || reads(maker, "Module"));
    if (made) {
      int parent = isClass ? tree.firstNamed(tree.child(call, "arguments")) : NONE;
      fromBlock(
          reads(maker, "Module") ? Kind.MIXIN : Kind.CLASS, target, NONE, statement, parent, call);
    }
    return made;
  }

  /** Declares a class or a module whose body is a call's block. */
  private void fromBlock(Kind kind, int path, int impliedName, int whole, int parent, int call) {
    if (definitions.open(kind, path, impliedName, whole, parent)) {
      int block = tree.child(call, "block");
      endHead(out.scope(), block);
      structMembers(call);
      walk(tree.child(block, "body"));
      definitions.close();
    }
  }

  void structMembers(int call) {
    int maker = tree.child(call, "receiver");
    if (reads(maker, "Struct") || reads(maker, "Data")) {
      attributes(call, tree.firstNamed(tree.child(call, "arguments")), ACCESSOR, true);
    }
  }

  /** Each gives the instance variable of its name. Returns the last. */
  private int attributes(int call, int first, int flags, boolean all) {
    int decl = NONE;
    boolean inClass = definitions.home().decl != Decls.FILE;
    for (int each = first; each != NONE && inClass; each = all ? tree.nextNamed(each) : NONE) {
      int name = tree.is(each, "identifier") ? NONE : ruby.literalName(each);
      if (name != NONE) {
        decl = definitions.member(Kind.PROPERTY, name, ruby.literalStart(each), call, flags);
        int outer = out.enter(decl);
        out.value(decl, out.reference(out.name("@" + out.text(name)), Space.VALUE, NONE));
        out.enter(outer);
      }
    }
    return decl;
  }

  /** A model's scope gives a relation, which answers to the model's class methods. */
  private void scope(int decl) {
    if (decl != NONE) {
      int outer = out.enter(decl);
      out.value(decl, out.self());
      out.enter(outer);
    }
  }

  /** {@code belongs_to :line_item} gives a LineItem, unless it names another class. */
  private void association(int call, int first) {
    int decl = attributes(call, first, ACCESSOR, false);
    String path = associatedClass(first, decl, false);
    if (!path.isEmpty()) {
      out.value(decl, out.instance(hiddenConstant(path)));
    }
  }

  /** Mentions and returns the class of an association; nothing where its options hide that. */
  private String associatedClass(int first, int decl, boolean plural) {
    if (decl == NONE) {
      return "";
    }
    String name = out.text(out.get(decl, Decls.NAME));
    String path = Inflections.camelCase(plural ? Inflections.singular(name) : name);
    for (int each = first; each != NONE; each = tree.nextNamed(each)) {
      String option = ruby.keyOf(each);
      if (option.equals("class_name") || option.equals("source_type")) {
        path = out.text(ruby.literalName(tree.child(each, "value")));
        break;
      }
      path = option.equals("polymorphic") || option.equals("source") ? "" : path;
    }
    definitions.mentionImplied(path, first);
    return path;
  }

  private int hiddenConstant(String path) {
    int type = NONE;
    for (String part : path.split("::", -1)) {
      int name = out.name(part);
      type =
          type == NONE
              ? out.reference(name, Space.TYPE, NONE)
              : out.member(type, name, Space.TYPE, NONE);
    }
    return type;
  }

  private boolean moduleFunctions(int arguments) {
    RubyDefinitions.Home home = definitions.home();
    boolean before = home.moduleFunctions;
    home.moduleFunctions = true;
    for (int each = tree.firstNamed(arguments); each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "simple_symbol")) {
        ruby.methodNamed(each);
        int decl = definitions.methodOf(ruby.literalName(each));
        if (decl != NONE) {
          out.mark(decl, RubyMark.BOTH_SIDES);
        }
      } else {
        visit(each);
      }
    }
    home.moduleFunctions = before;
    return true;
  }

  private void methodsNamed(int arguments) {
    for (int each = tree.firstNamed(arguments); each != NONE; each = tree.nextNamed(each)) {
      boolean condition = reads(tree.first(each), "if") || reads(tree.first(each), "unless");
      int symbol = condition ? tree.child(each, "value") : each;
      if (tree.is(symbol, "simple_symbol")) {
        ruby.methodNamed(symbol);
      }
    }
  }

  private boolean method(int call, int nameNode, int block, int side) {
    int name = tree.is(nameNode, "identifier") ? NONE : ruby.literalName(nameNode);
    if (block == NONE) {
      return false;
    }
    visit(nameNode);
    int nameAt = name == NONE ? tree.start(call) : ruby.literalStart(nameNode);
    int flags = side | Space.CALLABLE;
    int decl = out.declare(Kind.METHOD, name, flags, nameAt, tree.start(call), tree.end(call));
    endHead(decl, block);
    definitions.body(decl, block, true);
    return true;
  }

  /** A test's {@code let(:name) { ... }} is a method for the block around it. */
  private boolean memoized(int call, int nameNode, int block) {
    if (block == NONE || !tree.is(nameNode, "simple_symbol")) {
      return false;
    }
    int decl =
        out.declare(
            Kind.PROPERTY,
            ruby.literalName(nameNode),
            Space.CALLABLE,
            ruby.literalStart(nameNode),
            tree.start(call),
            tree.end(call));
    out.value(decl, out.call(visit(block)));
    return true;
  }

  /** Takes a plain path, or one that starts at {@code __dir__} or {@code __FILE__}. */
  private void require(int argument, RubyForm form, boolean lazy) {
    int string = argument;
    String prefix = "";
    if (tree.is(argument, "call") && reads(tree.child(argument, "receiver"), "File")) {
      int operands = tree.child(argument, "arguments");
      int first = tree.firstNamed(operands);
      int second = tree.nextNamed(first);
      string = tree.is(first, "string") ? first : second;
      int base = string == first ? second : first;
      prefix = reads(base, "__FILE__") ? "_/" : isOwnFolder(base) ? "./" : "";
      if (prefix.isEmpty() || tree.nextNamed(second) != NONE) {
        return;
      }
    }
    int content = tree.is(string, "string") ? tree.firstNamed(string) : NONE;
    if (tree.is(content, "interpolation") && isOwnFolder(tree.firstNamed(content))) {
      prefix = "./";
      content = tree.nextNamed(content);
    }
    if (tree.is(content, "string_content") && tree.nextNamed(content) == NONE) {
      out.addImport(
          prefix + text(content),
          "",
          "",
          lazy || definitions.isInMethod() ? EdgeKind.LAZY : EdgeKind.IMPORT,
          tree.start(content),
          tree.end(content),
          prefix.isEmpty() ? form : RubyForm.RELATIVE);
    }
  }

  private boolean isOwnFolder(int node) {
    return reads(node, "__dir__") || reads(node, "File.dirname(__FILE__)");
  }
}

package dev.coppice.worker.extract.rust;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.RustFacts.RustForm;
import dev.coppice.worker.facts.RustFacts.RustMark;
import dev.coppice.worker.facts.RustFacts.RustOp;
import dev.coppice.worker.facts.Space;

/** Rust's items, each with its visibility and the conditions under which it is compiled. */
final class RustItems extends Part {
  /** The standard derives: those through whose methods a type flows, and the others. */
  private static final String[] DERIVED_WITH_RESULTS = {"Clone", "Default"};

  private static final String[] DERIVED_OTHERS = {
    "Copy", "Debug", "Eq", "Hash", "Ord", "PartialEq", "PartialOrd"
  };

  private final RustExtractor rust;
  private final MacroRewriter rewriter;
  private final Tokens tokens;
  private final Attributes attributes;
  final RustUses uses;
  private final MacroDefinitions definitions;

  /** Whether what is around the present node is configured out. */
  private boolean inactive;

  /** The reference to the innermost macro around the present items. */
  private int wrapper = NONE;

  /** The innermost {@code #[macro_use]} module, and the scope that its macros go to. */
  private int macroUseModule = NONE;

  private int macroUseScope = NONE;

  RustItems(RustExtractor rust, MacroRewriter rewriter) {
    super(rust);
    this.rust = rust;
    this.rewriter = rewriter;
    this.tokens = rewriter.tokens;
    this.attributes = rewriter.attributes;
    this.uses = new RustUses(rust, rewriter);
    this.definitions = new MacroDefinitions(rust, rewriter);
  }

  /** Declares what the node declares; any other node is taken for a type. */
  int visitItem(int node) {
    switch (tree.kind(node)) {
      case "function_item", "function_signature_item" -> function(node);
      case "struct_item", "union_item" -> type(node, Kind.STRUCT);
      case "enum_item" -> type(node, Kind.ENUM);
      case "trait_item" -> type(node, Kind.INTERFACE);
      case "type_item", "associated_type" -> type(node, Kind.TYPE_ALIAS);
      case "impl_item" -> impl(node);
      case "const_item" -> global(node, Kind.CONSTANT);
      case "static_item" -> global(node, Kind.VARIABLE);
      case "enum_variant" -> variant(node);
      case "field_declaration" -> {
        int field = declareItem(Kind.FIELD, tree.child(node, "name"), node, Space.FIELD);
        out.type(field, visit(node, "type"));
      }
      case "ordered_field_declaration_list" -> positionalFields(node);
      case "use_declaration" -> uses.use(node);
      case "extern_crate_declaration" -> uses.externCrate(node);
      case "mod_item" -> {
        int body = tree.child(node, "body");
        if (rust.macros.isInvocation(body)) {
          rust.macros.braced(body);
        } else {
          uses.module(node);
        }
      }
      case "macro_definition" -> definitions.define(node);
      case "attribute_item" -> rust.macros.attribute(node);
      case "inner_attribute_item" -> {}
      default -> {
        return rust.types.visitType(node);
      }
    }
    return NONE;
  }

  /** Declares an item. One inside a function is a symbol too, as it is no local. */
  int declareItem(Kind kind, int name, int node, int flags) {
    int decl = declare(kind, name, node, flags);
    if (reads(name, "_")) {
      out.unflag(decl, Flag.SYMBOL);
    } else {
      out.flag(decl, Flag.SYMBOL);
    }
    mark(decl, node);
    return decl;
  }

  /** Notes a declaration's visibility and conditions. */
  void mark(int decl, int node) {
    int scope = out.scope();
    boolean inherits =
        switch (out.kind(scope)) {
          case INTERFACE, ENUM, ENUM_MEMBER -> true;
          case EXTENSION -> out.get(scope, Decls.SUPERTYPES) != NONE;
          default -> false;
        };
    if (!inherits && !tree.is(tree.first(node), "visibility_modifier")) {
      out.flag(decl, Flag.PRIVATE);
    }
    int first = tokens.at(tree.start(node));
    out.mark(decl, RustMark.RESTRICTED, tokens.is(first, "pub") && tokens.kind(first + 1) == '(');
    out.mark(decl, RustMark.INACTIVE, isInactive(node));
    out.mark(decl, RustMark.TURNS_ON_TEST, !inactive && attributes.turnsOnTest(first));
  }

  boolean isInactive(int node) {
    int start = tree.start(node);
    return inactive || rewriter.isInactive(start) || attributes.isInactive(tokens.at(start));
  }

  /** Visits the items in a wrapping macro, given the token of its name and the reference to it. */
  void wrapped(int body, int name, int macro) {
    boolean wasInactive = inactive;
    int outerWrapper = wrapper;
    inactive |= attributes.isInactive(tokens.pathStart(name));
    wrapper = macro;
    out.addMention(tokens.text(name), "", tree.start(body), tree.end(body), RustForm.WRAPPER);
    // Which imports are inside it decides where other files' paths lead.
    out.addToSignature(tokens.text(name));
    walk(body);
    out.addToSignature("}");
    inactive = wasInactive;
    wrapper = outerWrapper;
  }

  void inModule(int module, int body, boolean macroUse) {
    int outerModule = macroUseModule;
    int outerScope = macroUseScope;
    if (macroUse) {
      macroUseScope = macroScope(out.scope());
      macroUseModule = module;
    }
    int outer = out.enter(module);
    visitBody(module, body);
    out.enter(outer);
    macroUseModule = outerModule;
    macroUseScope = outerScope;
  }

  /** The scope in which a macro that is defined in this one can be used. */
  int macroScope(int scope) {
    return scope == macroUseModule ? macroUseScope : scope;
  }

  private void visitBody(int decl, int body) {
    boolean wasInactive = inactive;
    inactive = out.has(decl, RustMark.INACTIVE);
    if (tree.is(body, "ordered_field_declaration_list")) {
      visit(body);
    } else {
      endHead(decl, body);
      walk(body);
    }
    inactive = wasInactive;
  }

  private void function(int node) {
    int name = tree.child(node, "name");
    if (tokens.is(tokens.at(tree.start(name)) - 1, "macro")) { // See Repairs.
      out.set(declareItem(Kind.MACRO, name, node, Space.MACRO), Decls.HEAD_END, tree.end(name));
      return;
    }
    int body = tree.child(node, "body");
    int parameters = tree.child(node, "parameters");
    Kind kind = out.kind(out.scope()).holdsMembers() ? Kind.METHOD : Kind.FUNCTION;
    int flags = Space.VALUE | Flag.STATIC | (body == NONE ? Flag.BODILESS : 0);
    int function = declareItem(kind, name, node, flags);
    proceduralMacro(function, node);
    int outer = out.enter(function);
    int mark = rust.types.enterGenerics(node);
    rust.types.whereClause(node);
    for (int each = tree.firstNamed(parameters); each != NONE; each = tree.nextNamed(each)) {
      int self = tree.childOfKind(each, "self");
      if (self != NONE) {
        receiver(function, each, self);
      } else if (tree.is(each, "parameter")) {
        rust.parameter(each);
      }
    }
    int returned = visit(node, "return_type");
    boolean isAsync = tree.has(tree.childOfKind(node, "function_modifiers"), "async");
    out.type(function, isAsync ? out.builtin(RustExtractor.ASYNC, returned) : returned);
    visitBody(function, body);
    visitError(node);
    rust.types.leaveGenerics(mark);
    out.enter(outer);
  }

  private void receiver(int function, int node, int self) {
    int written = tree.child(node, "type");
    out.unflag(function, Flag.STATIC);
    out.flag(function, Space.CALLABLE);
    out.mark(function, RustMark.WRAPPED_SELF, written != NONE);
    int parameter = declare(Kind.PARAMETER, self, node, Flag.RECEIVER);
    out.type(parameter, written == NONE ? rust.types.self : visit(written));
  }

  private void proceduralMacro(int function, int node) {
    int first = out.scope() == Decls.FILE ? tokens.at(tree.start(node)) : 0;
    for (int each = attributes.before(first); each >= 0; each = attributes.before(each)) {
      if (tokens.is(each, "proc_macro_derive") && tokens.kind(each + 2) == Tokens.WORD) {
        int start = tokens.start(each + 2);
        int end = tokens.end(each + 2);
        out.declare(
            Kind.MACRO, out.name(start, end), Space.MACRO | Flag.EXPORTED, start, start, end);
      } else if (tokens.is(each, "proc_macro") || tokens.is(each, "proc_macro_attribute")) {
        out.flag(function, Space.MACRO | Flag.EXPORTED);
      }
    }
  }

  private void type(int node, Kind kind) {
    int body = tree.child(node, "body");
    boolean constructs = kind == Kind.STRUCT && !tree.is(body, "field_declaration_list");
    int spaces = constructs ? Space.TYPE | Space.VALUE : Space.TYPE;
    int type = declareItem(kind, tree.child(node, "name"), node, spaces);
    int outer = out.enter(type);
    int outerSelf = rust.types.self;
    if (kind != Kind.TYPE_ALIAS) {
      rust.types.self = out.typeOf(out.self());
    }
    int mark = rust.types.enterGenerics(node);
    rust.types.whereClause(node);
    if (kind == Kind.STRUCT || kind == Kind.ENUM) {
      out.supertypes(type, derived(node));
    } else {
      out.supertypes(type, bounds(tree.child(node, "bounds")));
      out.type(type, visit(node, "type"));
    }
    visitBody(type, body);
    rust.types.leaveGenerics(mark);
    rust.types.self = outerSelf;
    out.enter(outer);
  }

  private int bounds(int node) {
    int start = out.startList();
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
      int bound = visit(each);
      if (bound != NONE) {
        out.push(bound);
      }
    }
    return out.endList(start);
  }

  /** The traits that a type derives, whose methods it then has. */
  private int derived(int node) {
    int start = out.startList();
    int first = tokens.at(tree.start(node));
    for (int each = attributes.before(first); each >= 0; each = attributes.before(each)) {
      int close = tokens.is(each, "derive") ? tokens.partner(each + 1) : each;
      int path = NONE;
      for (int word = each + 2; word < close; word++) {
        if (tokens.isAny(word, DERIVED_WITH_RESULTS)) {
          out.push(out.builtin(tokens.text(word)));
          path = NONE;
        } else if (tokens.isAny(word, DERIVED_OTHERS)) {
          path = NONE;
        } else if (tokens.kind(word) == Tokens.WORD) {
          // A library's macro is by custom named after its trait, and is imported with it.
          int name = out.name(tokens.start(word), tokens.end(word));
          path =
              path == NONE
                  ? out.reference(name, Space.TYPE, NONE)
                  : out.member(path, name, Space.TYPE, NONE);
          if (tokens.kind(word + 1) != Tokens.COLONS) {
            out.push(path);
            path = NONE;
          }
        }
      }
    }
    return out.endList(start);
  }

  private void impl(int node) {
    int typeNode = tree.child(node, "type");
    int impl = declare(Kind.EXTENSION, NONE, rust.types.lastName(typeNode), node, Space.TYPE);
    mark(impl, node);
    out.unflag(impl, Flag.PRIVATE);
    int outer = out.enter(impl);
    int outerSelf = rust.types.self;
    int mark = rust.types.enterGenerics(node);
    out.set(impl, Decls.NAME, rust.types.extendedName(typeNode));
    rust.types.self = visit(typeNode);
    out.type(impl, rust.types.self);
    int implemented = visit(node, "trait");
    if (implemented != NONE && !tree.has(node, "!")) {
      out.supertypes(impl, out.listOf(implemented));
    }
    rust.types.whereClause(node);
    visitBody(impl, tree.child(node, "body"));
    rust.types.leaveGenerics(mark);
    rust.types.self = outerSelf;
    out.enter(outer);
  }

  private void global(int node, Kind kind) {
    int global = declareItem(kind, tree.child(node, "name"), node, Space.VALUE | Flag.STATIC);
    int type = visit(node, "type");
    if (kind == Kind.VARIABLE && wrapper != NONE) {
      type = out.operation(RustOp.WRAPPED_STATIC, wrapper, type);
    }
    out.type(global, type);
    rust.visitAs(tree.child(node, "value"), type);
  }

  private void variant(int node) {
    int spaces = Space.TYPE | Space.VALUE | Flag.STATIC;
    int variant = declareItem(Kind.ENUM_MEMBER, tree.child(node, "name"), node, spaces);
    visit(node, "value");
    int outer = out.enter(variant);
    visitBody(variant, tree.child(node, "body"));
    out.enter(outer);
  }

  /** They have no names, and are found by their order. */
  private void positionalFields(int list) {
    for (int each = tree.firstNamed(list); each != NONE; each = tree.nextNamed(each)) {
      if (tree.fills(each, "type")) {
        out.type(declare(Kind.FIELD, NONE, each, Space.FIELD), visit(each));
      }
    }
  }
}

package dev.coppice.worker.extract.script;

import dev.coppice.worker.extract.Ints;
import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.ScriptFacts;
import dev.coppice.worker.facts.ScriptFacts.ScriptMark;
import dev.coppice.worker.facts.ScriptFacts.ScriptOp;
import dev.coppice.worker.facts.Space;

/** TypeScript's type syntax. */
final class ScriptTypes extends Part {
  /** A longer string in an expression is taken for text and not for a key, and is not stored. */
  private static final int LONGEST_KEY = 120;

  private final ScriptExtractor script;

  /**
   * Whether a type is being tested for, so that {@code null} and {@code object} must not mean any.
   */
  private boolean testing;

  ScriptTypes(ScriptExtractor script) {
    super(script);
    this.script = script;
  }

  /** The type that a node stands for; any other node is walked through. */
  int visitType(int node) {
    return switch (tree.kind(node)) {
      case "type_identifier" -> named(node);
      case "nested_type_identifier" -> qualified(node, Space.TYPE);
      case "predefined_type" -> primitive(tree.kind(tree.first(node)));
      case "type_annotation",
          "opting_type_annotation",
          "omitting_type_annotation",
          "adding_type_annotation" ->
          annotated(tree.firstNamed(node));
      case "parenthesized_type",
          "readonly_type",
          "optional_type",
          "flow_maybe_type",
          "constraint",
          "default_type" ->
          visitChildren(node);
      case "generic_type" -> generic(node);
      case "array_type" -> out.builtin("Array", visitChildren(node));
      case "union_type" -> out.union(options(node));
      case "intersection_type" -> intersection(node);
      case "tuple_type" -> out.tuple(visitList(node));
      case "rest_type" -> each(visitChildren(node));
      case "required_parameter", "optional_parameter" -> visit(node, "type");
      case "literal_type" -> literal(tree.firstNamed(node));
      case "this_type" -> out.typeOf(script.receiver.self());
      case "type_query" -> {
        int queried = tree.firstNamed(node);
        yield out.typeOf(
            script.modules.isMaskedImport(queried)
                ? qualified(queried, Space.ANY)
                : erased(queried));
      }
      case "lookup_type" -> lookup(node);
      case "index_type_query" -> keys(node);
      case "template_literal_type" -> {
        walk(node);
        yield testing ? out.operation(ScriptOp.OPAQUE) : out.builtin("String");
      }
      case "function_type" -> signature(node);
      case "constructor_type" ->
          out.typeOf(out.typeOf(out.derived(ScriptOp.RESULT, signature(node))));
      case "conditional_type" -> conditional(node);
      case "type_parameter", "infer_type" -> parameter(node);
      default -> walk(node);
    };
  }

  /** The list of the type arguments in a node. */
  int arguments(int node) {
    int arguments = tree.child(node, "type_arguments");
    if (arguments == NONE) {
      return NONE;
    }
    boolean before = script.erasure.erase(true);
    int list = visitList(arguments);
    script.erasure.erase(before);
    return list;
  }

  /** The library's type for a keyword such as {@code string}. */
  int primitive(String keyword) {
    return switch (keyword) {
      case "string" -> out.builtin("String");
      case "number" -> out.builtin("Number");
      case "boolean" -> out.builtin("Boolean");
      case "symbol" -> out.builtin("Symbol");
      case "function" -> out.builtin("Function");
      case "object" -> testing ? out.builtin("Object") : NONE;
      case "never" -> out.operation(ScriptOp.NEVER);
      case "void" -> nothing();
      default -> NONE;
    };
  }

  /** The value of a string, which if it is short may be a key or tell a union's options apart. */
  int string(int node) {
    boolean telling = script.hasTypes() && tree.end(node) - tree.start(node) <= LONGEST_KEY;
    return telling ? literal(node) : out.literal("String");
  }

  /** The type of one constant. */
  int literal(int node) {
    return switch (tree.kind(node)) {
      case "string" -> out.constant(out.name(tree.start(node) + 1, tree.end(node) - 1), "String");
      case "true", "false" -> out.constant(name(node), "Boolean");
      case "number", "unary_expression" -> out.constant(name(node), "Number");
      case "null", "undefined" -> nothing();
      default -> NONE;
    };
  }

  /** A dotted name, of which all but the last part are namespaces. */
  int qualified(int node, int spaces) {
    int left = tree.firstNamed(node);
    if (left != NONE) {
      return member(qualified(left, Space.NAMESPACE), tree.lastNamed(node), spaces);
    }
    int imported = script.modules.importType(tree.start(node), tree.end(node));
    return imported != NONE ? imported : reference(node, spaces);
  }

  void indexSignature(int node) {
    int clause = tree.childOfKind(node, "mapped_type_clause");
    visit(node, "index_type");
    int type = visit(node, "type");
    if (clause != NONE && out.kind(out.scope()) == Kind.OBJECT) {
      mapped(clause, tree.firstNamed(tree.child(node, "type")));
    }
    int end = tree.end(node);
    int item = out.declareAt(Kind.PROPERTY, out.name(ScriptFacts.INDEXED), Space.VALUE, end);
    out.unflag(item, Flag.SYMBOL);
    out.type(
        out.mark(item, ScriptMark.BY_NUMBER, reads(tree.child(node, "index_type"), "number")),
        type);
  }

  /** What an object type stands for. One that copies all members of another is that other type. */
  int simplified(int object, int node) {
    int signature = tree.firstNamed(node);
    int clause = tree.childOfKind(signature, "mapped_type_clause");
    boolean same =
        out.has(object, ScriptMark.COPIES)
            && tree.is(tree.child(clause, "type"), "index_type_query")
            && tree.child(clause, "alias") == NONE
            && (tree.is(tree.child(signature, "type"), "type_annotation")
                || tree.is(tree.child(signature, "type"), "omitting_type_annotation"));
    return same ? out.get(object, Decls.TYPE) : out.declared(object);
  }

  /**
   * The type that an alias stands for. One that the compiler computes is taken for its argument.
   */
  int aliased(int alias, int value) {
    if (!reads(value, "intrinsic")) {
      return erased(value);
    }
    return alias + 1 < out.declCount() && out.get(alias + 1, Decls.SUPERTYPES) == NONE
        ? out.declared(alias + 1)
        : out.operation(ScriptOp.OPAQUE);
  }

  /** Makes a mapped type of the current scope, given the node of its members' type. */
  private void mapped(int clause, int template) {
    int object = out.mark(out.scope(), ScriptMark.MAPPED);
    int name = tree.child(clause, "name");
    int keysNode = tree.child(clause, "type");
    int keys = visit(keysNode);
    out.supertypes(declare(Kind.TYPE_PARAMETER, name, clause, 0), out.listOf(keys));
    out.value(object, visit(clause, "alias"));
    boolean ofKeys = tree.is(keysNode, "index_type_query") && out.op(keys) == Op.DECLARED;
    if (ofKeys) {
      out.type(object, out.get(out.operand(keys, Exprs.FIRST), Decls.TYPE));
    }
    int owner = tree.firstNamed(template);
    if (tree.is(template, "lookup_type")
        && tree.is(owner, "type_identifier")
        && name(tree.lastNamed(template)) == name(name)
        && (!ofKeys || name(tree.firstNamed(keysNode)) == name(owner))) {
      out.type(out.mark(object, ScriptMark.COPIES), out.reference(name(owner), Space.TYPE, NONE));
    }
  }

  /** What can only be null or undefined has no members, and no object fits it. */
  private int annotated(int type) {
    return reads(type, "null") || reads(type, "undefined")
        ? out.operation(ScriptOp.NEVER)
        : erased(type);
  }

  private int keys(int node) {
    int operand = visitChildren(node);
    int keys = out.mark(declare(Kind.OBJECT, NONE, node, 0), ScriptMark.KEYS);
    out.type(keys, operand);
    return out.declared(keys);
  }

  private int named(int node) {
    return reads(node, "const")
        ? NONE
        : reads(node, "bigint") ? out.builtin("BigInt") : qualified(node, Space.TYPE);
  }

  /** Elsewhere {@code null} and {@code undefined} are left out, as they have no members. */
  private int nothing() {
    return testing ? out.operation(ScriptOp.NEVER) : NONE;
  }

  /** Visits syntax that does not survive compiling, so that names in it keep no import alive. */
  int erased(int node) {
    boolean before = script.erasure.erase(true);
    int value = visit(node);
    script.erasure.erase(before);
    return value;
  }

  private int generic(int node) {
    int name = tree.child(node, "name");
    int arguments = tree.child(node, "type_arguments");
    ScriptOp operation =
        reads(name, "ReturnType")
            ? ScriptOp.RESULT
            : reads(name, "Awaited")
                ? ScriptOp.AWAIT
                : reads(name, "Parameters")
                    ? ScriptOp.PARAMETERS
                    : reads(name, "InstanceType") ? ScriptOp.INSTANCE_OF : null;
    int generic = visit(name);
    if (operation != null) {
      int operand = out.instance(visitChildren(arguments));
      return computed(node, operand, out.derived(operation, operand));
    }
    return out.apply(generic, visitList(arguments));
  }

  /** The operands of a chain of one operator, which the grammar nests to the left. */
  private int options(int node) {
    Ints links = new Ints();
    int first = node;
    for (; tree.kind(first).equals(tree.kind(node)); first = tree.firstNamed(first)) {
      links.add(first);
    }
    int start = out.startList();
    out.push(visit(first));
    for (int i = links.size() - 1; i >= 0; i--) {
      pushFrom(tree.nextNamed(tree.firstNamed(links.get(i))));
    }

    return out.endList(start);
  }

  private int intersection(int node) {
    if (reads(tree.lastNamed(node), "{}")) {
      return visit(tree.firstNamed(node)); // It only rules out null.
    }
    int all = declare(Kind.OBJECT, NONE, node, 0);
    out.supertypes(all, options(node));
    return out.declared(all);
  }

  private int each(int type) {
    return out.typeOf(out.derived(ScriptOp.EACH, out.instance(type)));
  }

  private int lookup(int node) {
    int object = out.instance(visit(tree.firstNamed(node)));
    int index = tree.lastNamed(node);
    int literal = tree.is(index, "literal_type") ? tree.firstNamed(index) : NONE;
    if (tree.is(literal, "string")) {
      return computed(node, object, script.memberAt(object, literal));
    }
    int key = index == tree.firstNamed(node) ? NONE : visit(index);
    return computed(
        node,
        out.tuple(out.listOf(object, out.instance(key))),
        out.operation(ScriptOp.INDEX, object, key));
  }

  /** A type that is computed as {@code atOnce} is, but only once its operand is known. */
  private int computed(int node, int operand, int atOnce) {
    if (operand == NONE || atOnce == NONE) {
      return out.typeOf(atOnce);
    }
    int end = tree.end(node);
    int marker = out.declareAt(Kind.TYPE_ALIAS, NONE, Flag.LOCAL, end);
    out.value(marker, atOnce);

    return out.operation(ScriptOp.COMPUTED, operand, out.declared(marker));
  }

  private int signature(int node) {
    int function = declare(Kind.FUNCTION, NONE, node, 0);
    boolean wasTesting = testing;
    testing = false;
    script.functions.fill(function, node, NONE, script.receiver, JsDoc.NO_COMMENT);
    testing = wasTesting;
    return out.declared(function);
  }

  private int conditional(int node) {
    boolean wasTesting = testing;
    testing = false;
    int check = visit(node, "left");
    int outer = enterBlock(node);
    int block = out.scope();
    testing = true;
    int target = visit(node, "right");
    testing = false;
    int consequence = visit(node, "consequence");
    out.enter(outer);
    int alternative = visit(node, "alternative");
    testing = wasTesting;
    out.value(
        block,
        out.operation(
            ScriptOp.CONDITIONAL, out.declared(block), check, target, consequence, alternative));
    return out.get(block, Decls.VALUE);
  }

  private int parameter(int node) {
    int name = tree.childOfKind(node, "type_identifier");
    int scope = out.scope();
    int home = scope;
    while (tree.is(node, "infer_type") && home != Decls.FILE && out.kind(home) != Kind.BLOCK) {
      home = out.get(home, Decls.SCOPE);
    }
    int parameter =
        declareIn(home == Decls.FILE ? scope : home, Kind.TYPE_PARAMETER, name, node, 0);
    for (int part = tree.nextNamed(name); part != NONE; part = tree.nextNamed(part)) {
      if (tree.is(part, "default_type")) {
        out.type(parameter, visit(part));
      } else {
        out.supertypes(parameter, out.listOf(visit(part)));
      }
    }
    return out.declared(parameter);
  }
}

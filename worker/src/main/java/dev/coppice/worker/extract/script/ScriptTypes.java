package dev.coppice.worker.extract.script;

import dev.coppice.worker.extract.Ints;
import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.ScriptFacts;
import dev.coppice.worker.facts.ScriptFacts.ScriptOp;
import dev.coppice.worker.facts.Space;

/**
 * TypeScript's type syntax. Type-level computation is approximated: a conditional type is either of
 * its branches, and a mapped type has the members of the type that it maps over.
 */
final class ScriptTypes extends Part {
  /** A longer string in an expression is taken for text and not for a key, and is not stored. */
  private static final int LONGEST_KEY = 120;

  private final ScriptExtractor script;

  ScriptTypes(ScriptExtractor script) {
    super(script);
    this.script = script;
  }

  /** The type that a node stands for; any other node is walked through. */
  int visitType(int node) {
    return switch (tree.kind(node)) {
      case "type_identifier" -> reads(node, "const") ? NONE : qualified(node, Space.TYPE);
      case "nested_type_identifier" -> qualified(node, Space.TYPE);
      case "predefined_type" -> primitive(tree.kind(tree.first(node)));
      case "type_annotation",
          "opting_type_annotation",
          "omitting_type_annotation",
          "adding_type_annotation" ->
          erased(tree.firstNamed(node));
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
      case "type_query" -> out.typeOf(erased(tree.firstNamed(node)));
      case "lookup_type" -> lookup(node);
      case "index_type_query", "template_literal_type" -> {
        walk(node);
        yield out.builtin("String");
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
      case "function" -> out.builtin("Function");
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
      case "number" -> out.constant(name(node), "Number");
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
    int holder = out.scope();
    int clause = tree.childOfKind(node, "mapped_type_clause");
    if (clause != NONE) {
      int keys = tree.child(clause, "type");
      boolean mirrors = tree.is(keys, "index_type_query");
      int source = mirrors ? visitChildren(keys) : visit(keys);
      declare(Kind.TYPE_PARAMETER, tree.child(clause, "name"), clause, 0);
      visit(clause, "alias");
      out.supertypes(holder, mirrors ? out.listOf(source) : NONE);
    }
    visit(node, "index_type");
    int type = visit(node, "type");
    int end = tree.end(node);
    int item = out.declareAt(Kind.PROPERTY, out.name(ScriptFacts.INDEXED), Space.VALUE, end);
    out.unflag(item, Flag.SYMBOL);
    out.type(item, type);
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
                : reads(name, "Parameters") ? ScriptOp.PARAMETERS : null;
    if (operation != null) {
      int operand = out.instance(visitChildren(arguments));
      return computed(node, operand, out.derived(operation, operand));
    }
    return reads(name, "InstanceType")
        ? out.instance(visitChildren(arguments))
        : out.apply(visit(name), visitList(arguments));
  }

  /** The operands of a chain of one operator, which the grammar nests to the left. */
  private int options(int node) {
    Ints links = new Ints();
    int first = node;
    for (; tree.kind(first).equals(tree.kind(node)); first = tree.firstNamed(first)) {
      links.add(first);
    }
    int start = out.startList();
    // What stands beside Omit<T, K> is there to replace members of T, and so comes first.
    boolean yields = tree.is(first, "generic_type") && reads(tree.first(first), "Omit");
    int leading = visit(first);
    if (!yields) {
      out.push(leading);
    }
    for (int i = links.size() - 1; i >= 0; i--) {
      pushFrom(tree.nextNamed(tree.firstNamed(links.get(i))));
    }
    if (yields) {
      out.push(leading);
    }
    return out.endList(start);
  }

  private int intersection(int node) {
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
    if (script.digit(literal) != NONE) {
      return out.typeOf(out.nth(object, script.digit(literal)));
    }
    int key = index == tree.firstNamed(node) ? NONE : visit(index);
    return computed(node, out.instance(key), out.operation(ScriptOp.INDEX, object, key));
  }

  /** A type that is {@code atOnce} while only its operand's bounds are known. */
  private int computed(int node, int operand, int atOnce) {
    if (operand == NONE || atOnce == NONE) {
      return out.typeOf(atOnce);
    }
    int end = tree.end(node);
    int marker = out.declareAt(Kind.TYPE_ALIAS, NONE, Flag.LOCAL, end);
    out.value(marker, atOnce);
    out.supertypes(marker, out.listOf(out.typeOf(atOnce)));
    return out.operation(ScriptOp.COMPUTED, operand, out.declared(marker));
  }

  private int signature(int node) {
    int function = declare(Kind.FUNCTION, NONE, node, 0);
    script.functions.fill(function, node, NONE, script.receiver, JsDoc.NO_COMMENT);
    return out.declared(function);
  }

  private int conditional(int node) {
    visit(node, "left");
    int outer = enterBlock(node);
    visit(node, "right");
    int consequence = visit(node, "consequence");
    out.enter(outer);
    return out.union(out.listOf(consequence, visit(node, "alternative")));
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

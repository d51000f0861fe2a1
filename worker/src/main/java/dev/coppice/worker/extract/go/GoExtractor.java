package dev.coppice.worker.extract.go;

import dev.coppice.worker.extract.Extractor;
import dev.coppice.worker.extract.FactsBuilder;
import dev.coppice.worker.facts.GoFacts;
import dev.coppice.worker.facts.GoFacts.GoMark;
import dev.coppice.worker.facts.GoFacts.GoOperation;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.syntax.Grammar;
import dev.coppice.worker.syntax.Parser;

/** Go's expressions and types. A pointer is taken for what it points to. */
public final class GoExtractor extends Extractor {
  private final GoStatements statements = new GoStatements(this);
  private final GoDeclarations declarations = new GoDeclarations(this, statements);

  public GoExtractor(Parser parser, FactsBuilder out) {
    super(new GoRepairs().parse(parser, Grammar.GO, out.source()), out);
  }

  @Override
  public int spacesOf(Kind kind) {
    return Space.VALUE;
  }

  @Override
  protected int visitNode(int node) {
    return switch (tree.kind(node)) {
      case "identifier", "type_identifier", "package_identifier" ->
          reads(node, "_") ? NONE : reference(node, Space.VALUE);
      case "selector_expression", "qualified_type" -> selector(node);
      case "call_expression" -> call(node);
      case "int_literal", "interpreted_string_literal", "raw_string_literal", "nil" -> NONE;
      case "pointer_type",
          "negated_type",
          "parenthesized_type",
          "parenthesized_expression",
          "variadic_argument",
          "literal_element" ->
          visitChildren(node);
      case "unary_expression" -> {
        int operand = visitChildren(node);
        yield tree.is(tree.first(node), "<-")
            ? out.derived(GoOperation.RANGE_KEY, operand)
            : operand;
      }
      case "binary_expression" -> binary(node);
      case "index_expression", "type_instantiation_expression" ->
          indexed(visit(tree.firstNamed(node)), tree.nextNamed(tree.firstNamed(node)));
      case "slice_expression" -> {
        int operand = tree.firstNamed(node);
        int value = visit(operand);
        visitAfter(operand);
        yield value;
      }
      case "type_assertion_expression" -> out.instance(visitChildren(node));
      case "type_conversion_expression" -> conversion(node);
      case "composite_literal" ->
          literal(tree.child(node, "body"), out.instance(visit(node, "type")));
      case "slice_type", "array_type", "implicit_length_array_type" ->
          out.builtin(GoFacts.SLICE, visitChildren(node));
      case "map_type" -> out.apply(out.builtin(GoFacts.MAP), visitList(node));
      case "channel_type" -> out.builtin(GoFacts.CHANNEL, visitChildren(node));
      case "generic_type" ->
          out.apply(visit(tree.firstNamed(node)), visitList(tree.child(node, "type_arguments")));
      case "type_elem", "type_constraint" ->
          tree.has(node, "|") ? out.union(visitList(node)) : visitChildren(node);
      case "struct_type", "interface_type" -> declarations.anonymousType(node);
      case "function_type" -> out.typeOf(declarations.function(node, Kind.FUNCTION));
      case "func_literal", "function_declaration" -> declarations.function(node, Kind.FUNCTION);
      case "method_declaration" -> declarations.method(node);
      case "type_spec", "type_alias" -> declarations.type(node);
      case "package_clause" -> declarations.packageClause(node);
      case "import_spec" -> declarations.importSpec(node);
      case "ERROR" -> declarations.salvage(node);
      default -> statements.visitStatement(node);
    };
  }

  private int selector(int node) {
    int operand = tree.firstNamed(node);
    int receiver = visit(operand);
    int name = tree.nextNamed(operand);
    if (tree.is(name, "ERROR")) {
      visit(name);
      name = tree.lastNamed(node);
    }
    return member(receiver, name, Space.VALUE);
  }

  private int call(int node) {
    int function = tree.firstNamed(node);
    int callee = visit(function);
    int arguments = tree.nextNamed(function);
    if (tree.is(arguments, "type_arguments")) {
      callee = indexed(callee, tree.firstNamed(arguments));
      arguments = tree.nextNamed(arguments);
    }
    if (reads(function, "make") || reads(function, "new")) {
      int type = tree.firstNamed(arguments);
      int made = out.instance(visit(type));
      visitAfter(type);
      return made;
    }
    int call = out.call(callee);
    out.arguments(call, visitList(arguments));
    visitAfter(arguments);
    return call;
  }

  /** The grammar cannot tell {@code Set[T](x)} from {@code handlers[i](x)}. */
  private int conversion(int node) {
    int type = tree.firstNamed(node);
    int arguments = tree.child(type, "type_arguments");
    int callee =
        arguments == NONE
            ? visit(type)
            : indexed(visit(tree.firstNamed(type)), tree.firstNamed(arguments));
    int call = out.call(callee);
    return out.arguments(call, visitListFrom(tree.nextNamed(type)));
  }

  private int indexed(int operand, int firstIndex) {
    int indexes = visitListFrom(firstIndex);
    return operand == NONE ? NONE : out.operation(GoOperation.INDEX, operand, out.tuple(indexes));
  }

  private int binary(int node) {
    int leftNode = tree.firstNamed(node);
    int left = visit(leftNode);
    int rightNode = tree.nextNamed(leftNode);
    int right = visit(rightNode);
    visitAfter(rightNode);
    return switch (tree.kind(tree.next(leftNode))) {
      case "==", "!=", "<", ">", "<=", ">=", "&&", "||" -> NONE;
      case "<<", ">>" -> left;
      default -> out.first(left, right);
    };
  }

  /** Visits the braces of a composite literal, whose inner ones may leave their types out. */
  private int literal(int body, int object) {
    int held = NONE;
    for (int each = tree.firstNamed(body); each != NONE; each = tree.nextNamed(each)) {
      int element = each;
      if (tree.is(each, "keyed_element")) {
        int key = tree.firstNamed(tree.firstNamed(each));
        if (tree.is(key, "identifier")) {
          out.markReference(member(object, key, Space.VALUE), GoMark.LITERAL_KEY);
        } else if (tree.is(key, "literal_value")) {
          literal(key, out.derived(GoOperation.RANGE_KEY, object));
        } else {
          visit(key);
        }
        element = tree.lastNamed(each);
      }
      int inner = tree.firstNamed(element);
      if (tree.is(inner, "literal_value")) {
        held = held == NONE ? out.derived(GoOperation.RANGE_VALUE, object) : held;
        literal(inner, held);
      } else {
        visit(element);
      }
    }
    return object;
  }
}

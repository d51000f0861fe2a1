package dev.coppice.worker.extract.csharp;

import dev.coppice.worker.extract.Extractor;
import dev.coppice.worker.extract.FactsBuilder;
import dev.coppice.worker.facts.CSharpFacts;
import dev.coppice.worker.facts.CSharpFacts.CSharpOperation;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.syntax.Parser;

/** C#'s statements and expressions. */
public final class CSharpExtractor extends Extractor {
  private final CSharpImports imports = new CSharpImports(this);
  private final CSharpTypes types = new CSharpTypes(this, imports);
  private final CSharpVariables variables = new CSharpVariables(this, types);
  private final CSharpDeclarations declarations = new CSharpDeclarations(this, types, imports);

  /** The node that is visited next, if its place asks for an object like {@link #expected}. */
  private int expecting = NONE;

  private int expected = NONE;

  public CSharpExtractor(Parser parser, FactsBuilder out) {
    super(new CSharpRepairs().parse(parser, out.source()), out);
  }

  @Override
  public void extract() {
    super.extract();
    imports.addMentions();
  }

  @Override
  public int spacesOf(Kind kind) {
    return switch (kind) {
      case CLASS, STRUCT, INTERFACE, ENUM, TYPE_PARAMETER, TYPE_ALIAS, ALIAS -> Space.TYPE;
      case CONSTRUCTOR, NAMESPACE -> 0;
      default -> Space.VALUE | Space.CALLABLE;
    };
  }

  @Override
  protected int visitNode(int node) {
    int context = node == expecting ? expected : NONE;
    return switch (tree.kind(node)) {
      case "identifier" -> reference(node, Space.VALUE);
      case "member_access_expression" -> access(node, Space.VALUE);
      case "invocation_expression" -> invocation(node);
      case "this" -> out.self();
      case "base" -> base();
      case "generic_name", "qualified_name", "alias_qualified_name" -> types.type(node);
      case "predefined_type" -> types.predefined(node);
      case "array_type" -> types.array(node);
      case "nullable_type" -> out.operation(CSharpOperation.NULLABLE, types.typeIn(node));
      case "ref_type", "scoped_type", "pointer_type" -> types.typeIn(node);
      case "tuple_type" -> types.tuple(node);
      case "string_literal", "verbatim_string_literal", "raw_string_literal" ->
          out.source()[tree.start(node)] == '[' ? NONE : out.literal("String"); // The repair of [].
      case "interpolated_string_expression" -> visitLiteral(node, "String");
      case "character_literal" -> out.literal("Char");
      case "boolean_literal" -> out.literal("Boolean");
      case "null_literal" -> out.literal(CSharpFacts.NULL);
      case "integer_literal", "real_literal" -> number(node);
      case "parenthesized_expression",
          "checked_expression",
          "ref_expression",
          "prefix_unary_expression",
          "postfix_unary_expression" ->
          visitLike(operand(node), context);
      case "binary_expression" -> binary(node);
      case "assignment_expression" -> assignment(node);
      case "conditional_expression" -> {
        visit(node, "condition");
        int one = visitLike(tree.child(node, "consequence"), context);
        int other = visitLike(tree.child(node, "alternative"), context);
        yield tree.is(tree.child(node, "consequence"), "null_literal")
            ? other
            : out.first(one, other);
      }
      case "conditional_access_expression" -> conditionalAccess(node, Space.VALUE);
      case "element_access_expression" ->
          indexed(visit(node, "expression"), tree.child(node, "subscript"));
      case "cast_expression" -> {
        int type = types.typeIn(node);
        visitAs(tree.child(node, "value"), type);
        yield out.instance(type);
      }
      case "as_expression" -> {
        visit(node, "left");
        yield out.instance(types.type(tree.child(node, "right")));
      }
      case "is_expression", "is_pattern_expression" -> {
        variables.match(tree.lastNamed(node), visit(tree.first(node)));
        yield out.literal("Boolean");
      }
      case "default_expression" -> out.instance(types.typeIn(node));
      case "typeof_expression", "sizeof_expression" -> {
        types.typeIn(node);
        yield out.literal(tree.is(node, "typeof_expression") ? "Type" : "Int32");
      }
      case "await_expression" -> awaited(visit(operand(node)));
      case "object_creation_expression" -> creation(node, types.typeIn(node));
      case "implicit_object_creation_expression" -> creation(node, out.typeOf(context));
      case "array_creation_expression", "stackalloc_expression" ->
          initialize(out.instance(types.typeIn(node)), node);
      case "implicit_array_creation_expression" ->
          out.holding(CSharpFacts.ARRAY, visitChildren(tree.lastNamed(node)));
      case "initializer_expression", "element_binding_expression" -> items(node, context);
      case "with_expression" -> with(node);
      case "anonymous_object_creation_expression", "tuple_expression" -> nameless(node);
      case "lambda_expression", "anonymous_method_expression" -> declarations.lambda(node, context);
      case "declaration_expression", "catch_declaration" -> variables.typed(node, context);
      case "variable_declaration" -> variables.declaration(node);
      case "foreach_statement" -> variables.loop(node);
      case "switch_statement", "switch_expression" -> variables.switchOver(node, context);
      case "switch_section" -> variables.section(node);
      case "query_expression" -> variables.query(node);
      case "block",
          "for_statement",
          "while_statement",
          "using_statement",
          "fixed_statement",
          "catch_clause" -> {
        visitBlock(node);
        yield NONE;
      }
      case "labeled_statement" -> visit(tree.lastNamed(node));
      case "goto_statement" -> tree.has(node, "case") ? walk(node) : NONE;
      case "modifier", "extern_alias_directive" -> NONE;
      default -> declarations.visitDeclaration(node);
    };
  }

  /** Visits an expression where an object of a type is wanted. */
  int visitAs(int node, int type) {
    return takesContext(node) ? visitLike(node, out.instance(type)) : visit(node);
  }

  /** Visits an expression where an object like another is wanted, as a lambda or a new needs. */
  int visitLike(int node, int context) {
    expecting = node;
    expected = context;
    return visit(node);
  }

  /** What stands before a dot or in a pattern, where a name may be a value's or a type's. */
  int qualifier(int node) {
    return callee(node, Space.VALUE | Space.TYPE);
  }

  int base() {
    return out.operation(CSharpOperation.BASE);
  }

  int awaited(int task) {
    return out.hiddenCall(out.hiddenCall(task, "GetAwaiter"), "GetResult");
  }

  int call(int callee, int arguments) {
    int call = out.call(callee);
    int start = out.startList();
    int index = 0;
    for (int each = tree.firstNamed(arguments); each != NONE; each = tree.nextNamed(each)) {
      int node = tree.is(each, "argument") ? operand(each) : each;
      int value = visitLike(node, takesContext(node) ? out.expected(call, index) : NONE);
      // A bare new takes its type from the overload, so it cannot help to choose one.
      value = tree.is(node, "implicit_object_creation_expression") ? NONE : value;
      int name = tree.first(each);
      out.push(tree.fills(name, "name") ? keyword(call, name, value) : value);
      index++;
    }
    return out.arguments(call, out.endList(start));
  }

  private boolean takesContext(int node) {
    return switch (tree.kind(node)) {
      case "lambda_expression",
          "anonymous_method_expression",
          "implicit_object_creation_expression",
          "declaration_expression",
          "initializer_expression",
          "element_binding_expression",
          "conditional_expression",
          "switch_expression" ->
          true;
      default -> false;
    };
  }

  /** The last expression in a node. The grammar makes {@code this} a token, not a named node. */
  private int operand(int node) {
    int last = NONE;
    for (int each = tree.first(node); each != NONE; each = tree.next(each)) {
      last = tree.isNamed(each) || tree.is(each, "this") ? each : last;
    }
    return last;
  }

  private int callee(int node, int spaces) {
    return switch (tree.kind(node)) {
      case "member_access_expression" -> access(node, spaces);
      case "conditional_access_expression" -> conditionalAccess(node, spaces & ~Space.TYPE);
      default -> types.named(node, spaces);
    };
  }

  private int access(int node, int spaces) {
    return types.memberOf(qualifier(tree.first(node)), tree.child(node, "name"), spaces);
  }

  private int conditionalAccess(int node, int spaces) {
    int receiver = visit(node, "condition");
    int binding = tree.lastNamed(node);
    return tree.is(binding, "member_binding_expression")
        ? types.memberOf(receiver, tree.child(binding, "name"), spaces)
        : indexed(receiver, binding);
  }

  private int invocation(int node) {
    int function = tree.first(node);
    int arguments = tree.child(node, "arguments");
    if (reads(function, "nameof")) {
      qualifier(tree.lastNamed(tree.firstNamed(arguments)));
      return out.literal("String");
    }
    return call(callee(function, Space.CALLABLE), arguments);
  }

  private int indexed(int receiver, int arguments) {
    int item = call(out.hidden(receiver, CSharpFacts.INDEXER), arguments);
    return tree.is(operand(tree.firstNamed(arguments)), "range_expression") ? receiver : item;
  }

  private int creation(int node, int type) {
    return initialize(call(type, tree.childOfKind(node, "argument_list")), node);
  }

  private int initialize(int object, int node) {
    visitLike(tree.childOfKind(node, "initializer_expression"), object);
    return object;
  }

  /** Visits the members and items in an object's or a collection's initializer. */
  private int items(int node, int object) {
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
      int item = tree.is(each, "argument") ? operand(each) : each;
      if (tree.is(item, "assignment_expression")) {
        int left = tree.first(item);
        int target =
            tree.is(left, "element_binding_expression")
                ? indexed(object, left)
                : tree.is(left, "identifier") ? member(object, left, Space.VALUE) : visit(left);
        visitLike(tree.child(item, "right"), out.written(target));
      } else {
        visitLike(item, takesContext(item) ? variables.itemOf(object) : NONE);
      }
    }
    return NONE;
  }

  private int with(int node) {
    int original = tree.first(node);
    int object = visit(original);
    for (int each = tree.nextNamed(original); each != NONE; each = tree.nextNamed(each)) {
      visitLike(operand(each), out.written(member(object, tree.firstNamed(each), Space.VALUE)));
    }
    return object;
  }

  /** A tuple or an anonymous object. A member without a name takes that of its value. */
  private int nameless(int node) {
    int object = declare(Kind.OBJECT, NONE, node, Flag.LOCAL);
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
      int name = tree.is(each, "argument") ? tree.child(each, "name") : NONE;
      if (tree.is(tree.next(each), "=")) {
        name = each;
        each = tree.next(tree.next(each));
      }
      int value = tree.is(each, "argument") ? operand(each) : each;
      if (name == NONE) {
        name = tree.is(value, "member_access_expression") ? tree.child(value, "name") : value;
      }
      int given = visit(value);
      int field = declareIn(object, Kind.FIELD, tree.is(name, "identifier") ? name : NONE, node, 0);
      out.set(field, Decls.START, tree.start(name));
      out.set(field, Decls.END, Math.max(tree.end(name), tree.end(value)));
      out.value(field, given);
    }
    return out.declared(object);
  }

  /** The grammar takes {@code (I) new X<T>(a)} for two comparisons. Gives the cast, if it did. */
  private int misreadCast(int node) {
    int less = tree.first(node);
    int cast = tree.is(less, "binary_expression") ? tree.first(less) : NONE;
    int created = tree.is(cast, "cast_expression") ? tree.child(cast, "value") : NONE;
    return tree.is(created, "object_creation_expression")
            && tree.is(tree.lastNamed(created), "identifier")
            && tree.has(less, "<")
            && tree.has(node, ">")
        ? cast
        : NONE;
  }

  private int binary(int node) {
    int cast = misreadCast(node);
    if (cast != NONE) {
      int name = tree.lastNamed(tree.child(cast, "value"));
      call(types.generic(name, tree.lastNamed(tree.first(node))), tree.lastNamed(node));
      return out.instance(types.typeIn(cast));
    }
    int left = visit(node, "left");
    int right = visitLike(tree.child(node, "right"), left);
    String operator = tree.kind(tree.child(node, "operator"));
    return switch (operator) {
      case "==", "!=", "<", ">", "<=", ">=", "&&", "||" -> out.literal("Boolean");
      case "<<", ">>", ">>>" -> left;
      case "??" -> out.first(out.operation(CSharpOperation.NOT_NULL, left), right);
      default -> out.operation(CSharpOperation.ARITHMETIC, operator, left, right);
    };
  }

  private int assignment(int node) {
    int left = tree.first(node);
    if (tree.is(left, "tuple_expression")) {
      variables.match(left, visit(node, "right"));
      return NONE;
    }
    int target = out.written(visit(left));
    visitLike(tree.child(node, "right"), target);
    return target;
  }

  private int number(int node) {
    int end = tree.end(node);
    int suffix = end < 2 ? 0 : out.source()[end - 1] | 0x20;
    if (tree.is(node, "real_literal")) {
      return out.literal(suffix == 'f' ? "Single" : suffix == 'm' ? "Decimal" : "Double");
    }
    boolean both = (suffix == 'l' || suffix == 'u') && Character.isLetter(out.source()[end - 2]);
    return out.literal(
        both ? "UInt64" : suffix == 'l' ? "Int64" : suffix == 'u' ? "UInt32" : "Int32");
  }
}

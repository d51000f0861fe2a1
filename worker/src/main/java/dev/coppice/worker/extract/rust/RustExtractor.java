package dev.coppice.worker.extract.rust;

import dev.coppice.worker.extract.Extractor;
import dev.coppice.worker.extract.FactsBuilder;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.RustFacts;
import dev.coppice.worker.facts.RustFacts.RustMark;
import dev.coppice.worker.facts.RustFacts.RustOp;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.syntax.Parser;
import java.util.HashMap;
import java.util.Map;

/** Rust's statements and expressions. */
public final class RustExtractor extends Extractor {
  static final String ASYNC = "__Async";

  final RustTypes types = new RustTypes(this);
  final RustPatterns patterns = new RustPatterns(this);
  final RustItems items;
  final RustMacros macros;

  /** By name, the variables of a bare {@code let a;}, which their first assignment types. */
  private final Map<Integer, Integer> unassigned = new HashMap<>();

  public RustExtractor(Parser parser, FactsBuilder out) {
    this(new MacroRewriter(parser, out.source()), out);
  }

  private RustExtractor(MacroRewriter rewriter, FactsBuilder out) {
    super(rewriter.tree, out);
    items = new RustItems(this, rewriter);
    macros = new RustMacros(this, rewriter);
  }

  @Override
  public int spacesOf(Kind kind) {
    return switch (kind) {
      case TYPE_PARAMETER, TYPE_ALIAS -> Space.TYPE;
      case WILDCARD -> Space.ANY;
      default -> Space.VALUE;
    };
  }

  @Override
  protected int visitNode(int node) {
    return switch (tree.kind(node)) {
      case "identifier" -> {
        int value = types.path(node, Space.VALUE);
        yield isCapitalized(tree.start(node)) ? out.instance(value) : value;
      }
      case "scoped_identifier" -> out.instance(types.path(node, Space.VALUE));
      case "self" -> reference(node, Space.VALUE);
      case "field_expression" -> field(node, Space.FIELD);
      case "call_expression" -> call(node);
      case "generic_function" -> callee(node);
      case "expression_statement" -> {
        int value = visitChildren(node);
        yield out.source()[Math.max(0, tree.end(node) - 1)] == ';' ? NONE : value;
      }
      case "block" -> macros.isInvocation(node) ? macros.braced(node) : visitBlock(node);
      case "let_declaration" -> let(node);
      case "string_literal", "raw_string_literal" -> out.literal("str");
      case "integer_literal", "float_literal", "char_literal", "boolean_literal" ->
          out.literal("__Scalar");
      case "reference_expression",
          "parenthesized_expression",
          "unsafe_block",
          "const_block",
          "else_clause" ->
          visitChildren(node);
      case "unary_expression" -> {
        int operand = visitChildren(node);
        yield tree.is(tree.first(node), "*") ? out.derived(RustOp.DEREFERENCE, operand) : operand;
      }
      case "binary_expression" -> binary(node);
      case "assignment_expression", "compound_assignment_expr" -> assignment(node);
      case "try_expression" -> out.hiddenCall(visitChildren(node), "__try");
      case "await_expression" -> out.hiddenCall(visitChildren(node), "__await");
      case "async_block" -> out.instance(out.builtin(ASYNC, visitChildren(node)));
      case "type_cast_expression" -> {
        int value = visit(node, "value");
        yield either(out.instance(visit(node, "type")), value);
      }
      case "index_expression" -> {
        int indexed = visit(tree.firstNamed(node));
        int index = tree.lastNamed(node);
        visit(index);
        yield tree.is(index, "range_expression") ? indexed : out.hiddenCall(indexed, "__index");
      }
      case "range_expression" ->
          out.instance(
              out.builtin(tree.has(node, "..=") ? "RangeInclusive" : "Range", visitChildren(node)));
      case "tuple_expression" -> out.tuple(visitList(node));
      case "array_expression" -> out.instance(out.builtin(RustFacts.SLICE, firstOfChildren(node)));
      case "struct_expression" -> literal(node);
      case "closure_expression" -> closure(node, NONE);
      case "if_expression", "while_expression" -> conditional(node);
      case "let_condition" -> {
        patterns.bind(tree.child(node, "pattern"), visit(node, "value"), node);
        yield NONE;
      }
      case "match_expression" -> match(node);
      case "for_expression" -> loop(node);
      case "macro_invocation" -> macros.unparsed(node);
      default -> items.visitItem(node);
    };
  }

  boolean isCapitalized(int offset) {
    byte[] source = out.source();
    return offset < source.length && source[offset] >= 'A' && source[offset] <= 'Z';
  }

  /** Visits an expression where a type or an object of it is wanted, which types a closure. */
  int visitAs(int node, int type) {
    return tree.is(node, "closure_expression") ? closure(node, out.instance(type)) : visit(node);
  }

  /** Declares a parameter, which for a closure may be a bare pattern. */
  void parameter(int node) {
    boolean typed = tree.is(node, "parameter");
    int pattern = typed ? tree.child(node, "pattern") : node;
    boolean simple = patterns.isVariable(pattern);
    int parameter = declare(Kind.PARAMETER, simple ? pattern : NONE, node, 0);
    out.type(parameter, typed ? types.ofParameter(tree.child(node, "type")) : NONE);
    if (!simple) {
      patterns.bind(pattern, out.declared(parameter), NONE);
    }
  }

  private int assignment(int node) {
    int left = tree.child(node, "left");
    int value = visitAs(tree.child(node, "right"), out.written(visit(left)));
    if (!unassigned.isEmpty() && tree.is(left, "identifier")) {
      Integer variable = unassigned.remove(name(left));
      if (variable != null
          && tree.start(node) < out.get(out.get(variable, Decls.SCOPE), Decls.END)) {
        out.value(variable, value);
      }
    }
    return NONE;
  }

  private int field(int node, int spaces) {
    return member(visit(tree.first(node)), tree.child(node, "field"), spaces);
  }

  private int callee(int node) {
    return switch (tree.kind(node)) {
      case "field_expression" -> field(node, Space.CALLABLE);
      case "generic_function" ->
          types.applied(callee(tree.first(node)), tree.child(node, "type_arguments"));
      case "identifier", "scoped_identifier" -> types.path(node, Space.VALUE);
      default -> visit(node);
    };
  }

  private int call(int node) {
    int arguments = tree.child(node, "arguments");
    if (macros.isInvocation(arguments)) {
      int head = tree.first(node);
      if (tree.is(head, "field_expression")) {
        visit(tree.first(head)); // A dot was left dangling on the line before.
      }
      return macros.call(arguments);
    }
    int call = out.call(callee(tree.first(node)));
    visitError(node);
    int start = out.startList();
    int index = 0;
    for (int each = tree.firstNamed(arguments); each != NONE; each = tree.nextNamed(each)) {
      if (!tree.is(each, "attribute_item")) {
        int argument = tree.is(each, "reference_expression") ? tree.lastNamed(each) : each;
        boolean isClosure = tree.is(argument, "closure_expression");
        out.push(isClosure ? closure(argument, out.expected(call, index)) : visit(argument));
        index++;
      }
    }
    return out.arguments(call, out.endList(start));
  }

  private int let(int node) {
    int pattern = tree.child(node, "pattern");
    int typeNode = tree.child(node, "type");
    int type = visit(typeNode);
    int value = visitAs(tree.child(node, "value"), type);
    visit(node, "alternative");
    visitError(node);
    int first = out.declCount();

    patterns.bind(pattern, either(out.instance(type), value), node);
    int initializer = tree.child(node, "value");
    if (initializer == NONE && typeNode == NONE && out.declCount() == first + 1) {
      unassigned.put(out.get(first, Decls.NAME), first);
    }
    // A signature shows a short initializer only.
    boolean isLong = tree.end(initializer) - tree.start(initializer) > 80;
    boolean inactive = items.isInactive(node);
    for (int variable = first; variable < out.declCount(); variable++) {
      out.mark(variable, RustMark.INACTIVE, inactive);
      if (isLong) {
        out.set(variable, Decls.HEAD_END, tree.end(typeNode == NONE ? pattern : typeNode));
      }
    }
    return NONE;
  }

  private int binary(int node) {
    int left = visit(node, "left");
    visitError(node);
    visit(node, "right");
    return switch (tree.kind(tree.child(node, "operator"))) {
      case "==", "!=", "<", ">", "<=", ">=", "&&", "||" -> out.literal("__Scalar");
      default -> left;
    };
  }

  private int firstOfChildren(int node) {
    int first = NONE;
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
      int value = visit(each);
      first = first == NONE ? value : first;
    }
    return first;
  }

  private int literal(int node) {
    int path = types.path(tree.first(node), Space.TYPE);
    int holder = out.operation(RustOp.FIELDS, path, NONE);
    int body = tree.child(node, "body");
    int start = out.startList();
    for (int each = tree.firstNamed(body); each != NONE; each = tree.nextNamed(each)) {
      int last = tree.lastNamed(each);
      int field;
      int value;
      if (tree.is(each, "field_initializer")) {
        field = member(holder, tree.child(each, "field"), Space.FIELD);
        value = visitAs(last, field);
      } else if (tree.is(each, "shorthand_field_initializer")) {
        value = visit(last);
        field = member(holder, last, Space.FIELD);
      } else {
        walk(each);
        continue;
      }
      out.push(out.written(field));
      out.push(value);
    }
    return out.operation(RustOp.LITERAL, path, out.tuple(out.endList(start)));
  }

  private int closure(int node, int expected) {
    int closure = declareLambda(node, expected);
    int outer = out.enter(closure);
    int list = tree.child(node, "parameters");
    for (int each = tree.first(list); each != NONE; each = tree.next(each)) {
      if (tree.isNamed(each) || tree.is(each, "_")) {
        parameter(each);
      }
    }
    out.type(closure, visit(node, "return_type"));
    out.value(closure, visit(node, "body"));
    out.enter(outer);
    return out.declared(closure);
  }

  private int conditional(int node) {
    int condition = tree.child(node, "condition");
    boolean binds = tree.is(condition, "let_condition") || tree.is(condition, "let_chain");
    int outer = binds ? enterBlock(node) : out.scope();
    int value = NONE;
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "else_clause")) {
        out.enter(outer);
      }
      int visited = visit(each);
      value = each == condition ? NONE : either(value, visited);
    }
    out.enter(outer);
    return value;
  }

  private int match(int node) {
    int matched = visit(node, "value");
    int body = tree.child(node, "body");
    int start = out.startList();
    for (int arm = tree.firstNamed(body); arm != NONE; arm = tree.nextNamed(arm)) {
      int head = tree.child(arm, "pattern");
      if (head == NONE) {
        visit(arm);
        continue;
      }
      int outer = enterBlock(arm);
      patterns.bind(tree.first(head), matched, NONE);
      visit(head, "condition");
      visitError(arm);
      out.push(visit(arm, "value"));
      out.enter(outer);
    }
    return out.operation(RustOp.ARMS, out.tuple(out.endList(start)));
  }

  /** One of two values of one type, of which either may leave some of its arguments open. */
  private int either(int one, int other) {
    return one == NONE || other == NONE
        ? Math.max(one, other)
        : out.operation(RustOp.FILL, one, other);
  }

  private int loop(int node) {
    int item = out.hiddenCall(visit(node, "value"), "__item");
    int outer = enterBlock(node);
    patterns.bind(tree.child(node, "pattern"), item, NONE);
    visit(node, "body");
    out.enter(outer);
    return NONE;
  }
}

package dev.coppice.worker.extract.kotlin;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.JvmFacts;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.text.Bytes;

/** Kotlin's calls, the operators that stand for calls, and lambdas. */
final class KotlinCalls extends Part {
  /** What is called may be a function, a class, or a value that can be invoked. */
  private static final int CALLEE = Space.CALLABLE | Space.TYPE | Space.VALUE;

  private final KotlinExtractor kotlin;

  KotlinCalls(KotlinExtractor kotlin) {
    super(kotlin);
    this.kotlin = kotlin;
  }

  int call(int node) {
    int target = tree.first(node);
    int suffix = tree.lastNamed(node);
    int lambda = tree.childOfKind(suffix, "annotated_lambda");
    // The grammar reads a statement that starts with a parenthesis as a call of the one before.
    if (lambda == NONE
        && tree.end(target) < tree.start(suffix)
        && Bytes.lineEnd(out.source(), tree.end(target)) < tree.start(suffix)) {
      visit(target);
      return visitChildren(tree.firstNamed(tree.lastNamed(suffix)));
    }
    // The grammar may read f(a) { } as a call of the result of f(a).
    if (tree.is(target, "call_expression")
        && lambda == tree.first(suffix)
        && !tree.has(tree.lastNamed(target), "annotated_lambda")) {
      suffix = tree.lastNamed(target);
      target = tree.first(target);
    }
    int callee = out.apply(callee(target), visitList(tree.childOfKind(suffix, "type_arguments")));
    int arguments = tree.childOfKind(suffix, "value_arguments");
    return call(callee, arguments, lambda);
  }

  /** The call of a supertype's or an annotation's constructor, which gives the type. */
  int construction(int node) {
    int type = visit(tree.firstNamed(node));
    call(type, tree.childOfKind(node, "value_arguments"), NONE);
    return type;
  }

  int call(int callee, int arguments, int trailing) {
    int call = out.call(callee);
    int start = out.startList();
    int index = 0;
    for (int each = tree.firstNamed(arguments); each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "value_argument")) {
        out.push(argument(each, call, index++));
      } else {
        visit(each);
      }
    }
    if (trailing != NONE) {
      int lambda = kotlin.visitAs(tree.lastNamed(trailing), out.expected(call, index));
      out.push(out.keyword(call, out.name(Exprs.LAST_PARAMETER), NONE, lambda));
    }
    return out.arguments(call, out.endList(start));
  }

  int infix(int node) {
    int left = tree.firstNamed(node);
    int name = tree.nextNamed(left);
    if (!tree.is(name, "simple_identifier")) {
      return walk(node);
    }
    int call = out.call(kotlin.memberOf(visit(left), name, Space.CALLABLE));
    return out.arguments(call, out.listOf(operand(tree.nextNamed(name), call, 0)));
  }

  int indexed(int receiver, int suffix) {
    int arguments = visitList(suffix);
    return receiver == NONE ? NONE : out.arguments(out.hiddenCall(receiver, "get"), arguments);
  }

  int arithmetic(int node) {
    int left = visit(tree.first(node));
    int right = visit(tree.lastNamed(node));
    if (left == NONE) {
      return NONE;
    }
    String method =
        switch (tree.kind(tree.next(tree.first(node)))) {
          case "+" -> "plus";
          case "-" -> "minus";
          case "*" -> "times";
          case "/" -> "div";
          default -> "rem";
        };
    return out.first(out.arguments(out.hiddenCall(left, method), out.listOf(right)), left);
  }

  /** Declares a lambda that stands where the value of {@code context} is expected. */
  int lambda(int node, int context) {
    int lambda = declareLambda(node, context);
    int outer = out.enter(lambda);
    if (!tree.has(node, "->")) {
      int at = tree.start(node);
      out.declareAt(Kind.PARAMETER, out.name(JvmFacts.IT), Space.VALUE | Flag.OPTIONAL, at);
    }
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(part)) {
      if (tree.is(part, "lambda_parameters")) {
        parameters(part);
      } else {
        out.value(lambda, visit(part));
      }
    }
    out.enter(outer);
    return out.declared(lambda);
  }

  private void parameters(int list) {
    for (int each = tree.firstNamed(list); each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "variable_declaration")) {
        kotlin.declarations.typed(Kind.PARAMETER, each, each, 0);
      } else {
        kotlin.declarations.variables(each, out.declared(declare(Kind.PARAMETER, NONE, each, 0)));
      }
    }
  }

  private int callee(int node) {
    return switch (tree.kind(node)) {
      case "simple_identifier" -> kotlin.use(node, CALLEE);
      case "navigation_expression" -> kotlin.navigation(node, CALLEE);
      case "prefix_expression" -> {
        // The grammar may read !f(a) as a call of !f.
        int operand = tree.lastNamed(node);
        boolean plain = operand == tree.firstNamed(node) && !tree.is(operand, "prefix_expression");
        yield plain ? callee(operand) : visit(node);
      }
      case "additive_expression",
          "multiplicative_expression",
          "elvis_expression",
          "range_expression",
          "comparison_expression" -> {
        // And a + f<T>(b) as a call of a + f.
        visit(tree.first(node));
        int right = tree.lastNamed(node);
        yield tree.is(right, "simple_identifier") || tree.is(right, "navigation_expression")
            ? callee(right)
            : visit(right);
      }
      default -> visit(node);
    };
  }

  private int argument(int node, int call, int index) {
    int name = NONE;
    int value = tree.has(node, "null") ? out.literal(JvmFacts.NULL) : NONE;
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(part)) {
      if (tree.is(tree.next(part), "=")) {
        name = part;
      } else {
        value = operand(part, call, index);
      }
    }
    value = tree.has(node, "*") ? out.hidden(value, JvmFacts.ITEM) : value;
    return out.keyword(call, kotlin.names.identifier(name), kotlin.names.startOf(name), value);
  }

  private int operand(int node, int call, int index) {
    return tree.is(node, "lambda_literal") ? lambda(node, out.expected(call, index)) : visit(node);
  }
}

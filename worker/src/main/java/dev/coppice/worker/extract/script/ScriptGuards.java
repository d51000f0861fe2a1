package dev.coppice.worker.extract.script;

import dev.coppice.worker.extract.Bytes;
import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.ScriptForms;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Conditions, and what they show about a variable or a path such as {@code this.state}. A use of
 * the same text in the code that a test guards is given the narrower type. Loops and reassignment
 * in other branches are not followed.
 */
final class ScriptGuards extends Part {
  /** Only so many of the latest guards apply, which keeps long chains of tests linear. */
  private static final int MAX_GUARDS = 12;

  /** Where a test came out as {@code when}, the text of {@code path} goes through an operation. */
  private record Guard(int path, boolean when, String operation, int operand, int literal) {}

  /** The operation of an assignment, after which earlier tests say nothing. */
  private static final String ASSIGNED = "=";

  private final ScriptExtractor script;
  private final List<Guard> active = new ArrayList<>();
  private int tested = NONE;
  private List<Guard> found = List.of();

  ScriptGuards(ScriptExtractor script) {
    super(script);
    this.script = script;
  }

  /** The value of a name or a path, given the tests that hold where it stands. */
  int narrow(int node, int value) {
    int narrowed = value;
    for (int i = Math.max(0, active.size() - MAX_GUARDS); i < active.size(); i++) {
      Guard guard = active.get(i);
      if (isSameText(guard.path, node)) {
        narrowed =
            guard.operation.equals(ASSIGNED)
                ? value
                : out.special(guard.operation, narrowed, guard.operand, guard.literal);
      }
    }
    return narrowed;
  }

  /** A property that is tested for truth may tell a union's options apart. */
  int property(int node) {
    boolean isTest = isTested(node);
    int value = narrow(node, script.property(node));
    int owner = tree.first(node);
    if (isTest) {
      found =
          tree.is(owner, "identifier")
              ? having(owner, tree.lastNamed(node), script.types.constant("true"), true)
              : List.of();
    }
    return value;
  }

  void assigned(int target) {
    for (int i = Math.max(0, active.size() - MAX_GUARDS); i < active.size(); i++) {
      if (isSameText(active.get(i).path, target)) {
        active.add(new Guard(target, true, ASSIGNED, NONE, NONE));
        return;
      }
    }
  }

  int mark() {
    return active.size();
  }

  void release(int mark) {
    while (active.size() > mark) {
      active.remove(active.size() - 1);
    }
  }

  boolean isTested(int node) {
    return node == tested && script.hasTypes();
  }

  /** Makes the content of parentheses the condition, if they are. */
  void handOn(int outer, int inner) {
    tested = tested == outer ? inner : tested;
  }

  /** A call in a condition may be a type predicate about its first argument, or its receiver. */
  void called(int node, int function, int call) {
    int subject = tree.firstNamed(tree.child(node, "arguments"));
    subject = subject == NONE ? tree.child(function, "object") : subject;
    found =
        isPath(subject)
            ? either(subject, true, out.special(ScriptForms.PREDICATE, call))
            : List.of();
  }

  int statement(int node) {
    int expression = tree.firstNamed(node);
    script.docs.handOn(node, expression);
    int function = tree.is(expression, "call_expression") ? tree.first(expression) : NONE;
    if (script.typed && tree.is(function, "identifier") && startsWithAssert(function)) {
      assume(test(expression), true);
      return NONE;
    }
    return visitChildren(node);
  }

  int conditional(int node) {
    int condition = tree.child(node, "condition");
    List<Guard> guards = test(condition);
    int consequence = tree.child(node, "consequence");
    int alternative = tree.child(node, "alternative");
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(node, part)) {
      if (part != condition) {
        under(guards, part != alternative, part, NONE);
      }
    }
    if (!guards.isEmpty() && leaves(consequence)) {
      assume(guards, false);
    } else if (!guards.isEmpty() && leaves(tree.firstNamed(alternative))) {
      assume(guards, true);
    }
    return NONE;
  }

  int loop(int node) {
    under(test(tree.child(node, "condition")), true, tree.child(node, "body"), NONE);
    return NONE;
  }

  int ternary(int node, int wanted) {
    List<Guard> guards = test(tree.child(node, "condition"));
    int consequence = under(guards, true, tree.child(node, "consequence"), wanted);
    int alternative = under(guards, false, tree.child(node, "alternative"), wanted);
    found = List.of();
    return anyOf(consequence, alternative);
  }

  int switchOver(int node) {
    int subject = tree.firstNamed(tree.child(node, "value"));
    visit(node, "value");
    int body = tree.child(node, "body");
    int outer = enterBlock(body == NONE ? node : body);
    boolean fallenInto = false;
    for (int each = tree.firstNamed(body); each != NONE; each = tree.nextNamed(body, each)) {
      int label = tree.child(each, "value");
      int mark = mark();
      int value = visit(label);
      assume(fallenInto ? List.of() : equality(subject, label, value, true), true);
      for (int part = tree.firstNamed(each); part != NONE; part = tree.nextNamed(each, part)) {
        visit(part == label ? NONE : part);
      }
      release(mark);
      fallenInto = !leaves(tree.lastNamed(each));
    }
    out.enter(outer);
    return NONE;
  }

  int unary(int node) {
    int operand = tree.child(node, "argument");
    if (node == tested && tree.is(tree.first(node), "!")) {
      List<Guard> flipped = new ArrayList<>();
      for (Guard each : test(operand)) {
        flipped.add(new Guard(each.path, !each.when, each.operation, each.operand, each.literal));
      }
      found = flipped;
    } else {
      visit(operand);
    }
    return switch (tree.kind(tree.first(node))) {
      case "!", "delete" -> out.literal("Boolean");
      case "typeof" -> out.literal("String");
      case "void" -> NONE;
      default -> out.literal("Number");
    };
  }

  int binary(int node, int wanted) {
    boolean isTest = node == tested;
    int left = tree.firstNamed(node);
    int right = tree.child(node, "right");
    String operator = tree.kind(tree.child(node, "operator"));
    switch (operator) {
      case "&&", "||" -> {
        return logical(left, right, operator.equals("&&"), isTest, wanted);
      }
      case "??" -> {
        int preferred = script.visitAs(left, wanted);
        return out.first(preferred, script.visitAs(right, out.first(wanted, preferred)));
      }
      default -> {}
    }
    int first = visit(left);
    int second = visit(right);
    if (isTest) {
      found = comparison(operator, left, right, second);
    }
    return switch (operator) {
      case "+" -> second == out.literal("String") || first == NONE ? second : first;
      case "==", "===", "!=", "!==", "<", ">", "<=", ">=", "in", "instanceof" ->
          out.literal("Boolean");
      default -> out.literal("Number");
    };
  }

  private int logical(int left, int right, boolean both, boolean isTest, int wanted) {
    tested = left;
    found = List.of();
    int first = visit(left);
    List<Guard> guards = isCondition(left) ? found : List.of();
    int mark = mark();
    assume(guards, both);
    tested = isTest ? right : NONE;
    found = List.of();
    int second = script.visitAs(right, wanted);
    release(mark);
    List<Guard> all = new ArrayList<>();
    if (isTest) {
      keep(guards, both, all);
      keep(isCondition(right) ? found : List.of(), both, all);
    }
    found = all;
    return both ? second : out.first(first, second);
  }

  private static void keep(List<Guard> guards, boolean when, List<Guard> kept) {
    for (int i = 0; i < guards.size() && kept.size() < MAX_GUARDS; i++) {
      if (guards.get(i).when == when) {
        kept.add(guards.get(i));
      }
    }
  }

  private List<Guard> comparison(String operator, int left, int right, int rightValue) {
    return switch (operator) {
      case "instanceof" -> isPath(left) ? either(left, true, out.instance(rightValue)) : List.of();
      case "in" ->
          tree.is(left, "string") && isPath(right) ? having(right, left, NONE, true) : List.of();
      case "==", "===" -> equality(left, right, rightValue, true);
      case "!=", "!==" -> equality(left, right, rightValue, false);
      default -> List.of();
    };
  }

  private List<Guard> equality(int left, int right, int rightValue, boolean when) {
    if (!script.hasTypes()) {
      return List.of();
    }
    if (tree.is(left, "unary_expression") && tree.is(right, "string")) {
      int subject = tree.child(left, "argument");
      int type = script.types.primitive(text(script.word(right)));
      return type != NONE && isPath(subject)
          ? either(subject, when, out.instance(type))
          : List.of();
    }
    int owner = tree.is(left, "member_expression") ? tree.firstNamed(left) : NONE;
    if (!isPath(owner) || tree.is(owner, "this")) {
      return List.of();
    }
    int literal = isPath(right) ? rightValue : script.types.literal(right);
    return literal == NONE ? List.of() : having(owner, tree.lastNamed(left), literal, when);
  }

  private static List<Guard> either(int path, boolean when, int object) {
    return List.of(
        new Guard(path, when, ScriptForms.IS, object, NONE),
        new Guard(path, !when, ScriptForms.IS_NOT, object, NONE));
  }

  private List<Guard> having(int path, int key, int literal, boolean when) {
    int name = out.reference(name(script.word(key)), Space.VALUE, NONE);
    return name == NONE
        ? List.of()
        : List.of(
            new Guard(path, when, ScriptForms.HAS, name, literal),
            new Guard(path, !when, ScriptForms.HAS_NOT, name, literal));
  }

  /** Visits a condition, and returns what its outcomes show. */
  private List<Guard> test(int condition) {
    tested = condition;
    found = List.of();
    visit(condition);
    return isCondition(condition) ? found : List.of();
  }

  /**
   * Whether visiting the node as a test leaves its own findings, and not those of code inside it.
   */
  private boolean isCondition(int node) {
    while (tree.is(node, "parenthesized_expression")) {
      node = tree.firstNamed(node);
    }
    return tree.is(node, "binary_expression")
        || (tree.is(node, "unary_expression") && tree.is(tree.first(node), "!"))
        || tree.is(node, "call_expression")
        || tree.is(node, "member_expression");
  }

  private int under(List<Guard> guards, boolean outcome, int node, int wanted) {
    int mark = mark();
    assume(guards, outcome);
    int value = script.visitAs(node, wanted);
    release(mark);
    return value;
  }

  private void assume(List<Guard> guards, boolean outcome) {
    for (int i = 0; i < guards.size(); i++) {
      if (guards.get(i).when == outcome) {
        active.add(guards.get(i));
      }
    }
  }

  private int anyOf(int one, int other) {
    return one == NONE || other == NONE || one == other
        ? Math.max(one, other)
        : out.union(out.listOf(one, other));
  }

  /** Whether the code after a statement does not run. */
  private boolean leaves(int statement) {
    return switch (tree.kind(
        tree.is(statement, "statement_block") ? tree.lastNamed(statement) : statement)) {
      case "return_statement", "throw_statement", "break_statement", "continue_statement" -> true;
      default -> false;
    };
  }

  private boolean isPath(int node) {
    return tree.is(node, "identifier")
        || tree.is(node, "member_expression")
        || tree.is(node, "this");
  }

  private boolean startsWithAssert(int name) {
    return Bytes.reads(out.source(), tree.start(name), "assert");
  }

  private boolean isSameText(int one, int other) {
    byte[] source = out.source();
    return tree.end(one) - tree.start(one) == tree.end(other) - tree.start(other)
        && Arrays.equals(
            source, tree.start(one), tree.end(one), source, tree.start(other), tree.end(other));
  }
}

package dev.coppice.worker.extract.java;

import dev.coppice.worker.extract.Extractor;
import dev.coppice.worker.extract.FactsBuilder;
import dev.coppice.worker.extract.lombok.Lombok;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.JvmFacts;
import dev.coppice.worker.facts.JvmFacts.JavaOperation;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.syntax.Grammar;
import dev.coppice.worker.syntax.Parser;
import java.util.Map;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/** Java's statements, types and expressions. */
public final class JavaExtractor extends Extractor {
  final DottedNames names = new DottedNames(this);

  private final JavaDeclarations declarations = new JavaDeclarations(this);

  private final NavigableMap<Integer, Integer> blankedTypes;

  /** Null until the file has shown that it uses Lombok. */
  @Nullable Lombok lombok;

  /** The scope in which the labels of the present switch see their enum's constants. */
  private int labelScope = NONE;

  /** The value that the present switch tests. */
  private int selector = NONE;

  public JavaExtractor(Parser parser, FactsBuilder out) {
    this(new JavaRepairs(), parser, out);
  }

  private JavaExtractor(JavaRepairs repairs, Parser parser, FactsBuilder out) {
    super(repairs.parse(parser, Grammar.JAVA, out.source()), out);
    blankedTypes = repairs.blankedTypes;
  }

  @Override
  public void extract() {
    super.extract();
    names.mentionTypes(names.valueNames());
  }

  @Override
  public int spacesOf(Kind kind) {
    return switch (kind) {
      case CLASS, INTERFACE, ENUM, TYPE_PARAMETER -> Space.TYPE;
      case METHOD -> Space.CALLABLE;
      case CONSTRUCTOR -> 0;
      default -> Space.VALUE;
    };
  }

  @Override
  protected int visitNode(int node) {
    return switch (tree.kind(node)) {
      case "identifier" -> reference(node, Space.VALUE);
      case "type_identifier" -> reads(node, "var") ? NONE : reference(node, Space.TYPE);
      case "method_invocation" -> invocation(node);
      case "field_access" -> fieldAccess(node, Space.VALUE);
      case "this" -> out.self();
      case "super" -> out.superSelf();
      case "string_literal" -> out.literal("String");
      case "character_literal" -> out.literal("$char");
      case "true", "false" -> out.literal("$boolean");
      case "null_literal" -> out.literal(JvmFacts.NULL);
      case "decimal_integer_literal",
          "hex_integer_literal",
          "octal_integer_literal",
          "binary_integer_literal" ->
          out.literal(endsWith(node, 'l') ? "$long" : "$int");
      case "decimal_floating_point_literal", "hex_floating_point_literal" ->
          out.literal(endsWith(node, 'f') ? "$float" : "$double");
      case "integral_type", "floating_point_type" -> primitive(tree.first(node));
      case "boolean_type" -> out.builtin("$boolean");
      case "void_type" -> out.builtin("$void");
      case "generic_type" ->
          out.apply(visit(tree.firstNamed(node)), visitList(tree.lastNamed(node)));
      case "scoped_type_identifier", "scoped_identifier" -> typeName(node);
      case "array_type" -> arrayOf(visit(node, "element"), tree.child(node, "dimensions"));
      case "wildcard" -> wildcard(node);
      case "annotated_type", "parenthesized_expression", "update_expression", "unary_expression" ->
          visitChildren(node);
      case "catch_type" -> caught(node);
      case "binary_expression" -> binary(node);
      case "assignment_expression" -> assignment(node);
      case "cast_expression" -> cast(node);
      case "ternary_expression" -> {
        visit(node, "condition");
        yield out.operation(
            JavaOperation.EITHER, visit(node, "consequence"), visit(node, "alternative"));
      }
      case "instanceof_expression" -> instanceOf(node);
      case "array_access" -> {
        int array = visit(node, "array");
        visit(node, "index");
        yield out.hidden(array, JvmFacts.ITEM);
      }
      case "class_literal" -> out.instance(out.builtin("Class", visitChildren(node)));
      case "object_creation_expression" -> creation(node);
      case "array_creation_expression" -> arrayCreation(node);
      case "explicit_constructor_invocation" -> {
        visit(node, "object");
        yield call(out.typeOf(visit(node, "constructor")), node);
      }
      case "method_reference" -> methodReference(node);
      case "lambda_expression" -> declarations.lambda(node, NONE);
      case "return_statement" -> returned(node);
      case "block",
          "constructor_body",
          "for_statement",
          "catch_clause",
          "try_with_resources_statement",
          "switch_rule" -> {
        visitBlock(node);
        yield NONE;
      }
      case "enhanced_for_statement" -> loop(node);
      case "switch_expression" -> switchOver(node);
      case "switch_label" -> label(node);
      case "labeled_statement" -> visit(tree.lastNamed(node));
      case "break_statement", "continue_statement" -> NONE;
      case "marker_annotation", "annotation" -> annotation(node);
      default -> declarations.visitDeclaration(node);
    };
  }

  /** Visits an expression where an object of a type is wanted, which types a lambda. */
  int visitAs(int node, int type) {
    if (tree.is(node, "lambda_expression")) {
      return declarations.lambda(node, out.instance(type));
    }
    int before = out.declCount();
    int value = visit(node);
    boolean holdsLambda = out.declCount() > before && out.op(value) == Op.CALL;
    if (type != NONE && (holdsLambda || tree.is(node, "method_reference"))) {
      out.operation(JavaOperation.CONVERSION, value, type);
    }
    return value;
  }

  /** Switches Lombok's convention on, if the name at a node is one of its own. */
  void lookForLombok(int name) {
    if (lombok == null && Lombok.isEvidence(out.source(), tree.start(name))) {
      lombok = new Lombok(this);
    }
  }

  /** Visits a variable's type; none where that is inferred. */
  int variableType(int node) {
    lookForLombok(node);
    int type = visit(node);
    return lombok != null && lombok.isInferred(node) ? NONE : type;
  }

  int arrayOf(int element, int dimensions) {
    for (int part = tree.first(dimensions); part != NONE; part = tree.next(part)) {
      if (tree.is(part, "[")) {
        element = out.builtin(JvmFacts.ARRAY, element);
      } else if (tree.isNamed(part)) {
        visit(part);
      }
    }
    return element;
  }

  /** Calls {@code callee} with the arguments of {@code node}. */
  int call(int callee, int node) {
    int call = out.call(callee);
    int arguments = tree.child(node, "arguments");

    int start = out.startList();
    int index = 0;
    for (int each = tree.firstNamed(arguments); each != NONE; each = tree.nextNamed(each)) {
      boolean lambda = tree.is(each, "lambda_expression");
      out.push(lambda ? declarations.lambda(each, out.expected(call, index)) : visit(each));
      index++;
    }

    return out.arguments(call, out.endList(start));
  }

  /** A dotted name that can only be a type's. Annotations may stand before its last part. */
  int typeName(int node) {
    if (!tree.is(node, "scoped_identifier") && !tree.is(node, "scoped_type_identifier")) {
      return tree.is(node, "identifier") ? reference(node, Space.TYPE) : visit(node);
    }
    int outer = tree.firstNamed(node);
    int last = tree.lastNamed(node);
    int qualifier = typeName(outer);
    visitRange(tree.nextNamed(outer), last);
    return member(qualifier, last, Space.TYPE);
  }

  private int invocation(int node) {
    int object = tree.child(node, "object");
    int name = tree.child(node, "name");
    if (reads(name, "super") || reads(name, "this")) { // A constructor's call after statements.
      visit(object);
      return call(out.typeOf(reads(name, "this") ? out.self() : out.superSelf()), node);
    }
    int callee;
    if (object == NONE) {
      callee = reference(name, Space.CALLABLE);
    } else {
      int receiver = qualifier(object);
      boolean ofInterface = tree.is(tree.nextNamed(object), "super");
      callee = member(ofInterface ? out.instance(receiver) : receiver, name, Space.CALLABLE);
    }
    return call(out.apply(callee, visitList(tree.child(node, "type_arguments"))), node);
  }

  /** What stands before a dot, where a name may be a variable's, a type's or a package's. */
  private int qualifier(int node) {
    if (tree.is(node, "identifier")) {
      return reference(node, Space.VALUE | Space.TYPE);
    }
    return tree.is(node, "field_access")
        ? fieldAccess(node, Space.VALUE | Space.TYPE)
        : visit(node);
  }

  private int fieldAccess(int node, int spaces) {
    int receiver = qualifier(tree.child(node, "object"));
    int field = tree.child(node, "field");
    return tree.is(field, "this") ? out.instance(receiver) : member(receiver, field, spaces);
  }

  private int methodReference(int node) {
    int first = tree.firstNamed(node);
    int receiver = qualifier(first);
    int last = tree.lastNamed(node);
    visit(tree.childOfKind(node, "type_arguments"));
    return last != first && tree.is(last, "identifier")
        ? member(receiver, last, Space.CALLABLE)
        : receiver;
  }

  private int creation(int node) {
    int typeNode = tree.child(node, "type");
    int outer = tree.is(tree.first(node), "new") ? NONE : visit(tree.first(node));
    boolean ofOuter = outer != NONE && tree.is(typeNode, "type_identifier");
    int type = ofOuter ? member(outer, typeNode, Space.TYPE) : visit(typeNode);
    visit(node, "type_arguments");
    int object = call(type, node);
    int body = tree.childOfKind(node, "class_body");
    return body == NONE ? object : declarations.anonymousClass(body, type);
  }

  private int arrayCreation(int node) {
    int type = NONE;
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(part)) {
      if (tree.is(part, "dimensions") || tree.is(part, "dimensions_expr")) {
        type = arrayOf(type, part);
      } else {
        int visited = visit(part);
        type = tree.fills(part, "type") ? visited : type;
      }
    }
    return out.instance(type);
  }

  private int binary(int node) {
    int left = visit(node, "left");
    int right = visit(node, "right");
    return switch (tree.kind(tree.child(node, "operator"))) {
      case "==", "!=", "<", ">", "<=", ">=", "&&", "||" -> out.literal("$boolean");
      case "<<", ">>", ">>>" -> left;
      default -> out.operation(JavaOperation.ARITHMETIC, left, right);
    };
  }

  private int assignment(int node) {
    int target = out.written(visit(node, "left"));
    int value = tree.child(node, "right");
    if (tree.is(value, "lambda_expression")) {
      declarations.lambda(value, target);
    } else {
      visit(value);
    }
    return target;
  }

  private int cast(int node) {
    int type = NONE;
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(part)) {
      if (tree.fills(part, "value")) {
        visitAs(part, type);
      } else {
        type = out.first(type, visit(part));
      }
    }
    return out.instance(type);
  }

  private int caught(int types) {
    int type = visit(tree.firstNamed(types));
    for (int each = tree.nextNamed(tree.firstNamed(types));
        each != NONE;
        each = tree.nextNamed(each)) {
      type = out.operation(JavaOperation.EITHER, type, visit(each));
    }
    return type;
  }

  private int instanceOf(int node) {
    int tested = visit(node, "left");
    int type = visit(node, "right");
    declarations.pattern(tree.child(node, "pattern"), tested);
    blankedTypesIn(tree.start(node), tree.end(node));
    int name = tree.child(node, "name");
    if (name != NONE) {
      out.type(declare(Kind.VARIABLE, name, node, Flag.AFTER_NAME), type);
    }
    return out.literal("$boolean");
  }

  private int wildcard(int node) {
    int bound = visitChildren(node);
    return tree.has(node, "extends") || tree.has(node, "super") ? bound : NONE;
  }

  private int returned(int node) {
    int function = out.enclosingFunction();
    if (function == NONE) {
      return walk(node);
    }
    int value = visitAs(tree.firstNamed(node), out.get(function, Decls.TYPE));
    if (out.kind(function) == Kind.FUNCTION) {
      out.orValue(function, value);
    }
    return NONE;
  }

  private int loop(int node) {
    int iterable = visit(node, "value");
    int outer = enterBlock(node);
    visit(tree.childOfKind(node, "modifiers"));
    int type = arrayOf(variableType(tree.child(node, "type")), tree.child(node, "dimensions"));
    int name = tree.child(node, "name");
    int variable = declare(Kind.VARIABLE, name, node, 0);
    out.set(variable, Decls.END, tree.end(name == NONE ? node : name));
    out.type(variable, type);
    if (type == NONE) {
      out.value(variable, out.hiddenCall(out.hiddenCall(iterable, "iterator"), "next"));
    }
    visit(node, "body");
    out.enter(outer);
    return NONE;
  }

  private int switchOver(int node) {
    int outerSelector = selector;
    selector = visit(node, "condition");
    int outerLabels = labelScope;
    int outer = enterBlock(node);
    int body = enterBlock(node);
    declareWildcard(node, out.typeOf(selector), 0);
    labelScope = out.enter(body);
    visit(node, "body");
    labelScope = outerLabels;
    selector = outerSelector;
    out.enter(outer);
    return NONE;
  }

  private int label(int node) {
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(part)) {
      int scope = out.scope();
      if (tree.is(part, "identifier") && labelScope != NONE) {
        out.enter(labelScope);
      }
      declarations.pattern(part, selector);
      out.enter(scope);
    }
    int arrow = tree.next(node);
    blankedTypesIn(tree.start(node), tree.end(arrow == NONE ? node : arrow));
    return NONE;
  }

  /** Adds the references that a repair took out of a pattern, each only once. */
  private void blankedTypesIn(int from, int to) {
    if (!blankedTypes.isEmpty()) {
      Map<Integer, Integer> inside = blankedTypes.subMap(from, to);
      inside.forEach(names::typeBetween);
      inside.clear();
    }
  }

  private int annotation(int node) {
    lookForLombok(tree.child(node, "name"));
    int type = typeName(tree.child(node, "name"));
    int arguments = tree.child(node, "arguments");
    for (int each = tree.firstNamed(arguments); each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "element_value_pair")) {
        member(type, tree.child(each, "key"), Space.CALLABLE);
        visit(each, "value");
      } else {
        visit(each);
      }
    }
    return NONE;
  }

  private int primitive(int keyword) {
    return out.builtin(
        switch (tree.kind(keyword)) {
          case "byte" -> "$byte";
          case "short" -> "$short";
          case "char" -> "$char";
          case "long" -> "$long";
          case "float" -> "$float";
          case "double" -> "$double";
          default -> "$int";
        });
  }

  private boolean endsWith(int literal, char suffix) {
    return tree.end(literal) > 0 && (out.source()[tree.end(literal) - 1] | 0x20) == suffix;
  }
}

package dev.coppice.worker.extract.kotlin;

import dev.coppice.worker.extract.Extractor;
import dev.coppice.worker.extract.FactsBuilder;
import dev.coppice.worker.extract.java.DottedNames;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.JvmFacts;
import dev.coppice.worker.facts.JvmFacts.JvmMark;
import dev.coppice.worker.facts.JvmFacts.KotlinOperation;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.syntax.Parser;

/** Kotlin's names, types and expressions. The grammar has no fields, so children go by kind. */
public final class KotlinExtractor extends Extractor {
  /** A name in an expression may be a class's, which stands for its companion. */
  private static final int OPERAND = Space.VALUE | Space.TYPE;

  final DottedNames names = new DottedNames(this);
  final KotlinDeclarations declarations = new KotlinDeclarations(this);
  final KotlinClasses classes = new KotlinClasses(this);
  final KotlinCalls calls = new KotlinCalls(this);
  private final KotlinImports imports = new KotlinImports(this);
  private final KotlinFlow flow = new KotlinFlow(this);

  public KotlinExtractor(Parser parser, FactsBuilder out) {
    super(new KotlinRepairs().read(parser, out.source()), out);
  }

  @Override
  public void extract() {
    super.extract();
    imports.addMentions();
  }

  @Override
  public int spacesOf(Kind kind) {
    return switch (kind) {
      case CLASS, INTERFACE, ENUM, TYPE_ALIAS, TYPE_PARAMETER -> Space.TYPE;
      case FUNCTION, METHOD -> Space.CALLABLE;
      case CONSTRUCTOR -> 0;
      default -> Space.VALUE;
    };
  }

  @Override
  protected int visitNode(int node) {
    return switch (tree.kind(node)) {
      case "simple_identifier", "interpolated_identifier" ->
          reads(node, "this") ? flow.self(node) : flow.read(node, use(node, OPERAND));
      case "type_identifier" -> use(node, Space.TYPE);
      case "user_type" -> userType(node);
      case "function_type" -> functionType(node);
      case "not_nullable_type" -> either(node);
      case "nullable_type", "parenthesized_type", "type_projection", "parenthesized_expression" ->
          visitChildren(node);
      case "postfix_expression", "prefix_expression" -> visitChildren(node);
      case "spread_expression" -> out.hidden(visitChildren(node), JvmFacts.ITEM);
      case "navigation_expression" -> flow.read(node, navigation(node, OPERAND));
      case "call_expression" -> calls.call(node);
      case "constructor_invocation" -> calls.construction(node);
      case "infix_expression" -> calls.infix(node);
      case "indexing_expression" -> calls.indexed(visit(tree.first(node)), tree.lastNamed(node));
      case "additive_expression", "multiplicative_expression" -> calls.arithmetic(node);
      case "range_expression" -> out.holding("ClosedRange", either(node));
      case "lambda_literal" -> calls.lambda(node, NONE);
      case "callable_reference" -> callableReference(node);
      case "assignment" -> assignment(node);
      case "elvis_expression" -> either(node);
      case "comparison_expression", "equality_expression" -> visitLiteral(node, "Boolean");
      case "string_literal" -> visitLiteral(node, "String");
      case "boolean_literal" -> out.literal("Boolean");
      case "integer_literal", "hex_literal", "bin_literal" -> out.literal("Integer");
      case "long_literal" -> out.literal("Long");
      case "real_literal" ->
          out.literal((out.source()[tree.end(node) - 1] | 0x20) == 'f' ? "Float" : "Double");
      case "character_literal" -> out.literal("Character");
      case "this_expression" ->
          tree.firstNamed(node) == NONE
              ? flow.self(node)
              : out.operation(KotlinOperation.LABELLED_THIS, text(tree.firstNamed(node)));
      case "super_expression" -> superOf(node);
      case "package_header" -> names.packageOf(tree.firstNamed(node));
      case "import_header" -> imports.declare(node);
      case "file_annotation" -> imports.fileAnnotation(node);
      default -> flow.visitFlow(node);
    };
  }

  /** Visits an expression where the value of {@code context} is wanted, which types a lambda. */
  int visitAs(int node, int context) {
    return tree.is(node, "lambda_literal") ? calls.lambda(node, context) : visit(node);
  }

  int use(int node, int spaces) {
    return out.reference(names.identifier(node), spaces, names.startOf(node));
  }

  int memberOf(int receiver, int node, int spaces) {
    return out.member(receiver, names.identifier(node), spaces, names.startOf(node));
  }

  int define(Kind kind, int nameNode, int whole, int flags) {
    int decl = declare(kind, names.identifier(nameNode), nameNode, whole, flags);
    out.set(decl, Decls.NAME_AT, names.startOf(nameNode == NONE ? whole : nameNode));
    return decl;
  }

  boolean isType(int node) {
    return switch (tree.kind(node)) {
      case "user_type", "nullable_type", "function_type" -> true;
      case "parenthesized_type", "not_nullable_type" -> true;
      default -> false;
    };
  }

  int navigation(int node, int spaces) {
    return suffixed(visit(tree.first(node)), tree.lastNamed(node), spaces);
  }

  private int suffixed(int receiver, int suffix, int spaces) {
    int name = tree.childOfKind(suffix, "simple_identifier");
    if (tree.has(suffix, "::")) {
      return referenced(receiver, name);
    }
    return name == NONE ? walk(suffix) : memberOf(receiver, name, spaces);
  }

  private int callableReference(int node) {
    int owner = tree.childOfKind(node, "type_identifier");
    int name = tree.childOfKind(node, "simple_identifier");
    if (owner == NONE) {
      return use(name, OPERAND | Space.CALLABLE);
    }
    return referenced(reads(owner, "this") ? out.self() : use(owner, OPERAND), name);
  }

  /** What follows two colons: a member, or without a name the class. */
  private int referenced(int owner, int name) {
    return name == NONE
        ? out.instance(out.builtin("KClass", owner))
        : memberOf(out.instance(owner), name, OPERAND | Space.CALLABLE);
  }

  private int userType(int node) {
    int type = NONE;
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(part)) {
      if (tree.is(part, "type_arguments")) {
        type = out.apply(type, visitList(part));
      } else if (tree.is(part, "type_identifier")) {
        type = type == NONE ? use(part, Space.TYPE) : memberOf(type, part, Space.TYPE);
      }
    }
    return type;
  }

  private int functionType(int node) {
    int function = declare(Kind.FUNCTION, NONE, node, 0);
    int outer = out.enter(function);
    int receiver = NONE;
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(part)) {
      switch (tree.kind(part)) {
        case "type_identifier" -> receiver = names.joinedType(part);
        case "type_arguments" -> receiver = out.apply(receiver, visitList(part));
        case "function_type_parameters" -> parameterTypes(part);
        default -> out.type(function, visit(part));
      }
    }
    if (receiver != NONE) {
      out.mark(function, JvmMark.EXTENSION);
      out.type(out.mark(declare(Kind.VARIABLE, NONE, node, 0), JvmMark.RECEIVER), receiver);
    }
    out.enter(outer);
    return out.declared(function);
  }

  private void parameterTypes(int list) {
    for (int each = tree.firstNamed(list); each != NONE; each = tree.nextNamed(each)) {
      int type = visit(tree.is(each, "parameter") ? tree.lastNamed(each) : each);
      if (!tree.is(each, "type_modifiers")) {
        out.type(declare(Kind.PARAMETER, NONE, each, 0), type);
      }
    }
  }

  private int assignment(int node) {
    int left = tree.firstNamed(node);
    int target = NONE;

    for (int part = tree.firstNamed(left); part != NONE; part = tree.nextNamed(part)) {
      target =
          switch (tree.kind(part)) {
            case "navigation_suffix" -> suffixed(target, part, OPERAND);
            case "indexing_suffix" -> calls.indexed(target, part);
            default -> visit(part);
          };
    }
    out.written(target);
    for (int part = tree.nextNamed(left); part != NONE; part = tree.nextNamed(part)) {
      visitAs(part, target);
    }
    flow.assigned(left);
    return NONE;
  }

  private int superOf(int node) {
    int named = tree.childOfKind(node, "user_type");
    return named == NONE ? out.superSelf() : out.instance(visit(named));
  }

  /** Visits the named children, and gives the first of them of which anything is known. */
  private int either(int node) {
    int value = NONE;
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(part)) {
      value = out.first(value, visit(part));
    }
    return value;
  }
}

package dev.coppice.worker.extract.php;

import dev.coppice.worker.extract.AssignedVariables;
import dev.coppice.worker.extract.Conditions;
import dev.coppice.worker.extract.Extractor;
import dev.coppice.worker.extract.FactsBuilder;
import dev.coppice.worker.extract.SourceRepairs;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.PhpFacts;
import dev.coppice.worker.facts.PhpFacts.PhpMark;
import dev.coppice.worker.facts.PhpFacts.PhpOperation;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.syntax.Grammar;
import dev.coppice.worker.syntax.Parser;
import dev.coppice.worker.text.Bytes;
import dev.coppice.worker.text.Lexicon;

/** PHP's statements, types and expressions. A variable's name is what follows its dollar sign. */
public final class PhpExtractor extends Extractor {
  private static final String[] PREDEFINED =
      "this GLOBALS _COOKIE _ENV _FILES _GET _POST _REQUEST _SERVER _SESSION".split(" ", -1);

  final PhpNames names = new PhpNames(this);
  final AssignedVariables variables = new AssignedVariables(this);
  private final PhpDoc doc = new PhpDoc(this);
  private final PhpDeclarations declarations = new PhpDeclarations(this, doc);
  final PhpConditions conditions = new PhpConditions(this);
  private final PhpIncludes includes = new PhpIncludes(this);

  /** What a {@code @var} tag before the present statement says: a type, and a name or none. */
  private int taggedType = NONE;

  private int taggedName = NONE;

  public PhpExtractor(Language language, Parser parser, FactsBuilder out) {
    super(
        language == Language.BLADE
            ? BladeTemplate.parse(parser, out)
            : new SourceRepairs(Lexicon.PHP).parse(parser, Grammar.PHP, out.source()),
        out);
  }

  @Override
  public int spacesOf(Kind kind) {
    return switch (kind) {
      case CLASS, INTERFACE, ENUM, NAMESPACE -> Space.TYPE;
      case FUNCTION, METHOD, CONSTRUCTOR -> Space.CALLABLE;
      case CONSTANT, ENUM_MEMBER -> Space.CONSTANT;
      default -> Space.VALUE;
    };
  }

  @Override
  protected int visitNode(int node) {
    return switch (tree.kind(node)) {
      case "variable_name" ->
          conditions.read(
              node,
              reads(node, "$this") ? out.self() : reference(tree.firstNamed(node), Space.VALUE));
      case "name", "qualified_name", "relative_name" -> names.named(node, Space.CONSTANT);
      case "string", "integer", "boolean", "null", "primitive_type", "text", "goto_statement" ->
          NONE;
      case "named_label_statement", "declare_directive", "nowdoc", "string_content" -> NONE;
      case "named_type" -> className(tree.firstNamed(node));
      case "union_type", "intersection_type", "disjunctive_normal_form_type", "type_list" ->
          out.union(visitList(node));
      case "optional_type",
          "parenthesized_expression",
          "clone_expression",
          "array_element_initializer",
          "match_expression",
          "by_ref" ->
          visitChildren(node);
      case "error_suppression_expression" -> {
        includes.guards.guard(node);
        yield visitChildren(node);
      }
      case "try_statement" -> {
        if (tree.has(node, "catch_clause")) {
          includes.guards.guard(node);
        }
        yield walk(node);
      }
      case "member_access_expression", "nullsafe_member_access_expression" ->
          conditions.read(node, memberOf(visit(node, "object"), node, Space.VALUE));
      case "member_call_expression", "nullsafe_member_call_expression" ->
          call(memberOf(visit(node, "object"), node, Space.CALLABLE), node);
      case "scoped_call_expression" ->
          call(memberOf(className(tree.child(node, "scope")), node, Space.CALLABLE), node);
      case "scoped_property_access_expression" ->
          member(
              className(tree.child(node, "scope")),
              variableName(tree.child(node, "name")),
              Space.VALUE);
      case "class_constant_access_expression" -> classConstant(node);
      case "function_call_expression" -> functionCall(node);
      case "object_creation_expression", "attribute" ->
          call(className(tree.firstNamed(node)), node);
      case "subscript_expression" -> subscript(node);
      case "array_creation_expression" -> array(node);
      case "assignment_expression", "reference_assignment_expression" -> assignment(node);
      case "augmented_assignment_expression" -> {
        int value = visit(node, "right");
        yield out.first(out.written(visit(node, "left")), value);
      }
      case "binary_expression" ->
          conditions.isLogical(node) ? conditions.logical(node, NONE) : binary(node);
      case "if_statement", "conditional_expression" -> {
        int condition = tree.child(node, "condition");
        includes.guards.branch(node, condition);
        int body = tree.child(node, "body");
        yield body == NONE
            ? out.union(visitList(node))
            : conditions.branch(node, condition, body, NONE);
      }
      case "else_if_clause" -> {
        includes.guards.branch(node, tree.child(node, "condition"));
        yield conditions.elseIf(tree.child(node, "condition"), tree.child(node, "body"));
      }
      case "while_statement" ->
          conditions.under(
              conditions.test(tree.child(node, "condition")), true, tree.child(node, "body"), NONE);
      case "match_block" -> out.union(visitList(node));
      case "match_conditional_expression" -> conditions.matchArm(node);
      case "compound_statement", "colon_block", "case_statement", "default_statement" ->
          conditions.block(node);
      case "expression_statement" -> {
        readTags(node);
        yield walk(node);
      }
      case "return_statement" -> returned(node);
      case "foreach_statement" -> loop(node);
      case "global_declaration" -> globals(node);
      case "catch_clause" -> caught(node);
      case "static_variable_declaration" -> {
        bind(tree.child(node, "name"), node, visit(node, "value"));
        yield NONE;
      }
      case "require_expression",
          "require_once_expression",
          "include_expression",
          "include_once_expression" ->
          includes.include(node);
      case "namespace_definition" -> names.namespace(node);
      case "namespace_use_declaration" -> names.use(node);
      default -> declarations.visitDeclaration(node);
    };
  }

  /** Visits what stands where a class is meant. */
  int className(int node) {
    if (reads(node, "self") || reads(node, "static")) {
      reference(node, Space.TYPE);
      return reads(node, "self") ? ownType() : out.typeOf(out.self());
    }
    if (reads(node, "parent")) {
      return reference(node, Space.TYPE);
    }
    return isName(node) ? names.named(node, Space.TYPE) : visit(node);
  }

  /** What {@code self} is. In a trait it is the class that uses it. */
  int ownType() {
    int type = declarations.type();
    return type != NONE && out.has(type, PhpMark.TRAIT)
        ? out.typeOf(out.self())
        : out.declared(type);
  }

  /** The name after a variable's dollar sign, or none. */
  int variableName(int node) {
    int variable = tree.is(node, "by_ref") ? tree.firstNamed(node) : node;
    return tree.is(variable, "variable_name") ? tree.firstNamed(variable) : NONE;
  }

  private boolean isName(int node) {
    return tree.is(node, "name")
        || tree.is(node, "qualified_name")
        || tree.is(node, "relative_name");
  }

  private int binary(int node) {
    int left = visit(node, "left");
    int right = tree.child(node, "right");
    String operator = conditions.operator(node);
    int other =
        operator.equals("instanceof") ? conditions.note(right, className(right)) : visit(right);
    return operator.equals("??") ? out.first(left, other) : NONE;
  }

  private int memberOf(int receiver, int node, int space) {
    int name = tree.child(node, "name");
    if (tree.is(name, "name")) {
      return member(receiver, name, space);
    }
    visit(name);
    return NONE;
  }

  private int classConstant(int node) {
    int owner = className(tree.firstNamed(node));
    int name = tree.lastNamed(node);
    return reads(name, "class") ? owner : member(owner, name, Space.CONSTANT);
  }

  private int functionCall(int node) {
    int function = tree.child(node, "function");
    int callee = isName(function) ? names.named(function, Space.CALLABLE) : visit(function);
    if (reads(function, "assert") || reads(function, "\\assert")) {
      int arguments = tree.child(node, "arguments");
      int first = tree.firstNamed(arguments);
      Conditions.Test test = conditions.test(tree.lastNamed(first));
      visitAfter(first);
      conditions.assume(test, true, tree.end(node));
      return NONE;
    }
    if (reads(function, "define") || reads(function, "\\define")) {
      declarations.define(node);
    } else if (reads(function, "view")) {
      ViewNames.add(out, tree.start(tree.child(node, "arguments")) + 1);
    }
    return call(callee, node);
  }

  private int call(int callee, int node) {
    int arguments = tree.childOfKind(node, "arguments");
    if (tree.is(tree.firstNamed(arguments), "variadic_placeholder")) {
      return callee;
    }
    int call = out.call(callee);
    int start = out.startList();
    for (int each = tree.firstNamed(arguments); each != NONE; each = tree.nextNamed(each)) {
      int first = tree.firstNamed(each);
      int value = argument(tree.is(each, "argument") ? tree.lastNamed(each) : each, callee);
      boolean keyed = tree.fills(first, "name");
      out.push(keyed ? keyword(call, first, value) : value);
    }
    return out.arguments(call, out.endList(start));
  }

  /** A variable that is first seen as an argument is one that the callee fills by reference. */
  private int argument(int node, int callee) {
    int nameNode = variableName(node);
    boolean fresh =
        nameNode != NONE
            && variables.find(name(nameNode)) == NONE
            && !readsOneOf(nameNode, PREDEFINED)
            && out.enclosingFunction() != NONE
            && !asksIfSet(callee);
    if (fresh) {
      variables.assign(nameNode, node, NONE);
      return NONE;
    }
    return visit(node);
  }

  private boolean asksIfSet(int callee) {
    int name = out.op(callee) == Op.NAME ? out.operand(callee, Exprs.NAME) : NONE;
    return name == out.name("isset") || name == out.name("empty");
  }

  /** Each variable is the file's own of that name, or else is declared here. */
  private int globals(int node) {
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
      if (variables.adopt(variables.inFile(name(variableName(each)))) == NONE) {
        bind(each, node, NONE);
      } else {
        visit(each);
      }
    }
    return NONE;
  }

  private int subscript(int node) {
    int container = visit(tree.firstNamed(node));
    visitAfter(tree.firstNamed(node));
    return out.hiddenCall(container, "offsetGet");
  }

  /**
   * An array is typed by its first item. {@code [$job, 'run']} and {@code [Job::class, 'run']} name
   * a method.
   */
  private int array(int node) {
    int first = tree.firstNamed(node);
    int item = visit(first);
    int second = tree.nextNamed(first);
    int method =
        tree.nextNamed(second) == NONE && isUnkeyed(first) && isUnkeyed(second)
            ? stringContent(tree.firstNamed(second))
            : NONE;
    int owner =
        method == NONE || Bytes.wordEnd(out.source(), tree.start(method)) != tree.end(method)
            ? NONE
            : callableOwner(tree.firstNamed(first), item);
    if (owner == NONE) {
      visitAfter(first);
      return arrayOf(item);
    }
    int callable = out.markReference(member(owner, method, Space.CALLABLE), PhpMark.IN_ARRAY);
    return reads(first, "$this") ? callable : arrayOf(item);
  }

  /** The object or the class that the first item of a callable stands for. */
  private int callableOwner(int node, int value) {
    if (reads(node, "__CLASS__")) {
      return ownType();
    }
    return tree.is(node, "string") || tree.is(node, "encapsed_string")
        ? names.inString(node)
        : value;
  }

  private boolean isUnkeyed(int item) {
    return item != NONE && tree.next(tree.first(item)) == NONE;
  }

  /** The text of a string that has neither variables nor escapes, or none. */
  private int stringContent(int node) {
    int content =
        tree.is(node, "string") || tree.is(node, "encapsed_string") ? tree.firstNamed(node) : NONE;
    return tree.is(content, "string_content") && tree.nextNamed(content) == NONE ? content : NONE;
  }

  private int arrayOf(int item) {
    return item == NONE ? NONE : out.instance(out.builtin(PhpFacts.ARRAY, NONE, out.typeOf(item)));
  }

  private int assignment(int node) {
    int left = tree.child(node, "left");
    int tagged = tagged(left);
    int right = tree.child(node, "right");
    int value =
        BladeTemplate.isInjection(out.source(), tree.start(node))
            ? out.instance(className(right))
            : out.first(tagged, visit(right));
    bind(left, node, value);
    visitError(node);
    return value;
  }

  private void bind(int target, int statement, int value) {
    int nameNode = variableName(target);
    conditions.assigned(target);
    if (nameNode != NONE) {
      variables.assign(nameNode, statement, value);
    } else if (tree.is(target, "list_literal")) {
      int item = out.hiddenCall(value, "offsetGet");
      for (int each = tree.firstNamed(target); each != NONE; each = tree.nextNamed(each)) {
        bind(each, statement, item);
      }
    } else if (tree.is(target, "subscript_expression")) {
      int array = tree.firstNamed(target);
      int variable = variables.find(name(variableName(array)));
      visit(tree.nextNamed(array));
      if (variable == NONE) {
        bind(array, statement, arrayOf(value));
      } else {
        visit(array);
        if (out.get(variable, Decls.VALUE) == NONE) {
          out.value(variable, arrayOf(value));
        }
      }
    } else {
      out.written(visit(target));
      if (reads(tree.child(target, "object"), "$this")) {
        declarations.assigned(name(tree.child(target, "name")), value);
      }
    }
  }

  private void readTags(int statement) {
    taggedType = NONE;
    doc.open(statement);
    while (doc.nextTag()) {
      if (doc.is("var")) {
        int name = doc.variable();
        taggedType = out.instance(doc.type());
        taggedName = name == NONE ? doc.variable() : name;
        if (taggedName != NONE && taggedType != NONE) {
          variables.narrow(taggedName, tree.start(statement), taggedType);
        }
      }
    }
  }

  private int tagged(int target) {
    boolean meant =
        taggedType != NONE && (taggedName == NONE || taggedName == name(variableName(target)));
    int type = meant ? taggedType : NONE;
    taggedType = NONE;
    return type;
  }

  private int returned(int node) {
    readTags(node);
    int value = visitChildren(node);
    int function = out.enclosingFunction();
    if (function != NONE && out.get(function, Decls.TYPE) == NONE) {
      out.orValue(function, value);
    }
    return NONE;
  }

  private int loop(int node) {
    readTags(node);
    int source = tree.firstNamed(node);
    int target = tree.nextNamed(source);
    int item = tree.is(target, "pair") ? tree.lastNamed(target) : target;
    int value = out.first(tagged(item), out.operation(PhpOperation.ITEM, visit(source)));
    int outer = enterBlock(node);
    int mark = conditions.mark();
    if (item != target) {
      bind(tree.firstNamed(target), tree.firstNamed(target), NONE);
    }
    bind(item, item, value);
    visitAfter(target);
    conditions.release(mark, node);
    out.enter(outer);
    return NONE;
  }

  private int caught(int node) {
    int outer = enterBlock(node);
    int variable = tree.child(node, "name");
    bind(variable, variable, out.instance(visit(node, "type")));
    visit(node, "body");
    out.enter(outer);
    return NONE;
  }
}

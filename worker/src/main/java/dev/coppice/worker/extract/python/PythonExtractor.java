package dev.coppice.worker.extract.python;

import dev.coppice.worker.extract.Extractor;
import dev.coppice.worker.extract.FactsBuilder;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.PythonFacts.PythonOperation;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.syntax.Grammar;
import dev.coppice.worker.syntax.Parser;
import dev.coppice.worker.text.Bytes;

/** Python's expressions. Its statements go to the other classes of this package. */
public final class PythonExtractor extends Extractor {
  /** A longer string is prose and no option's name, so its text is not worth keeping. */
  private static final int LONGEST_OPTION = 40;

  final PythonVariables variables = new PythonVariables(this);
  final PythonAnnotations annotations = new PythonAnnotations(this);
  final PythonImports imports = new PythonImports(this);
  final PythonBranches branches = new PythonBranches(this);
  final PythonTypeText typeText = new PythonTypeText(this);
  final PythonConditions conditions = new PythonConditions(this);
  final PytestRequests pytest = new PytestRequests(this);
  final DjangoStrings django = new DjangoStrings(this);
  private final PythonDefinitions definitions = new PythonDefinitions(this);
  private final PythonStatements statements = new PythonStatements(this);

  public PythonExtractor(Parser parser, FactsBuilder out) {
    super(new PythonRepairs().parse(parser, Grammar.PYTHON, out.source()), out);
  }

  @Override
  public void extract() {
    super.extract();
    variables.finish();
    imports.markExports();
  }

  @Override
  public int spacesOf(Kind kind) {
    return kind == Kind.ALIAS || kind == Kind.WILDCARD ? Space.ANY : Space.VALUE;
  }

  @Override
  protected int visitNode(int node) {
    return switch (tree.kind(node)) {
      case "identifier" -> conditions.read(node, reference(node, Space.VALUE));
      case "attribute" -> conditions.read(node, attribute(node));
      case "call" -> call(node);
      case "expression_statement", "block" -> walk(node);
      case "assignment" -> variables.assignment(node);
      case "augmented_assignment" -> variables.augmentedAssignment(node);
      case "named_expression" -> variables.namedExpression(node);
      case "string" -> string(node);
      case "concatenated_string", "parenthesized_expression", "unary_operator", "list_splat" ->
          visitChildren(node);
      case "integer" -> out.literal("int");
      case "float" -> out.literal("float");
      case "true", "false" -> out.literal("bool");
      case "none", "ellipsis" -> NONE;
      case "comparison_operator" -> visitLiteral(node, "bool");
      case "subscript" -> conditions.read(node, subscript(node));
      case "binary_operator" -> binary(node);
      case "boolean_operator", "not_operator" -> conditions.logical(node, NONE);
      case "conditional_expression" -> {
        int chosen = tree.firstNamed(node);
        yield conditions.branch(node, tree.nextNamed(chosen), chosen, NONE);
      }
      case "tuple", "expression_list", "pattern_list", "pair" -> out.tuple(visitList(node));
      case "list" -> collection("list", firstElement(node));
      case "set" -> collection("set", firstElement(node));
      case "dictionary" -> dictionary(firstElement(node));
      case "list_comprehension" -> collection("list", comprehension(node));
      case "set_comprehension" -> collection("set", comprehension(node));
      case "generator_expression" -> collection("Generator", comprehension(node));
      case "dictionary_comprehension" -> dictionary(comprehension(node));
      case "await" -> out.derived(PythonOperation.AWAIT, visitChildren(node));
      case "type" -> annotations.type(node);
      case "lambda" -> definitions.lambda(node, NONE);
      case "function_definition", "class_definition", "decorated_definition" ->
          definitions.define(node);
      case "type_alias_statement" -> definitions.typeAlias(node);
      case "return_statement", "yield" -> definitions.result(node);
      case "import_statement" -> imports.modules(node);
      case "import_from_statement" -> imports.members(node);
      case "future_import_statement" -> NONE;
      case "global_statement", "nonlocal_statement" -> variables.outer(node);
      case "ERROR" -> definitions.salvage(node);
      default -> statements.visitStatement(node);
    };
  }

  int item(int iterable) {
    return out.derived(PythonOperation.ITEM, iterable);
  }

  /** The last name of a dotted one, which may be called; any other node is its own. */
  int lastName(int node) {
    int named = tree.is(node, "call") ? tree.first(node) : node;
    return tree.is(named, "attribute") ? tree.child(named, "attribute") : named;
  }

  /** The text of a string without interpolations or several parts; else none. */
  int content(int node) {
    int content = tree.is(node, "string") ? tree.childOfKind(node, "string_content") : NONE;
    return content == NONE || tree.has(node, "interpolation") ? NONE : content;
  }

  /** The value of the argument at a position, which may be none, or with a keyword; else none. */
  int argumentAt(int arguments, int position, String keyword) {
    int index = 0;
    for (int each = tree.firstNamed(arguments); each != NONE; each = tree.nextNamed(each)) {
      if (!tree.is(each, "keyword_argument")) {
        if (index++ == position) {
          return each;
        }
      } else if (reads(tree.first(each), keyword)) {
        return tree.child(each, "value");
      }
    }
    return NONE;
  }

  int collection(String type, int item) {
    return item == NONE ? out.literal(type) : out.holding(type, item);
  }

  private int dictionary(int pair) {
    return pair == NONE
        ? out.literal("dict")
        : out.instance(
            out.builtin("dict", out.typeOf(out.nth(pair, 0)), out.typeOf(out.nth(pair, 1))));
  }

  private int attribute(int node) {
    int object = tree.firstNamed(node);
    int name = tree.nextNamed(object);
    int receiver = visit(object);
    imports.noteReceiver(object);
    if (tree.is(name, "ERROR")) {
      visit(name);
      name = tree.child(node, "attribute");
    }
    return member(receiver, name, Space.VALUE);
  }

  private int call(int node) {
    int function = tree.firstNamed(node);
    int arguments = tree.child(node, "arguments");
    if (reads(function, "super")) {
      visit(function);
      int first = tree.firstNamed(arguments);
      int after = visit(first);
      visit(tree.nextNamed(first));
      return out.first(out.derived(PythonOperation.BASES, after), out.superSelf());
    }
    pytest.noteCall(function, arguments);
    django.noteCall(function, arguments);
    int call = out.call(visit(function));
    int start = out.startList();
    if (tree.is(arguments, "generator_expression")) {
      out.push(visit(arguments));
    } else {
      int index = 0;
      for (int each = tree.firstNamed(arguments); each != NONE; each = tree.nextNamed(each)) {
        boolean isType = index == 0 && reads(lastName(function), "cast");
        out.push(isType ? annotations.type(each) : argument(each, call, index));
        index++;
      }
    }
    return out.arguments(call, out.endList(start));
  }

  private int argument(int node, int call, int index) {
    boolean named = tree.is(node, "keyword_argument");
    int given = named ? tree.child(node, "value") : node;
    int value =
        switch (tree.kind(given)) {
          case "lambda" -> definitions.lambda(given, out.expected(call, index));
          case "none" -> out.operation(PythonOperation.NONE);
          case "list_splat" -> out.operation(PythonOperation.SPREAD, item(visit(given)));
          case "dictionary_splat" -> out.operation(PythonOperation.SPREAD_NAMED, visit(given));
          default -> constant(given);
        };
    return named ? out.keyword(call, name(tree.first(node)), tree.start(node), value) : value;
  }

  /** Visits a value whose text may matter, as it does to a {@code Literal} type. */
  int constant(int node) {
    int length = tree.end(node) - tree.start(node);
    return switch (tree.kind(node)) {
      case "true", "false" -> out.constant(name(node), "bool");
      case "integer" -> out.constant(name(node), "int");
      case "string" ->
          length > 2 && length <= LONGEST_OPTION && isQuote(out.source()[tree.start(node)])
              ? out.constant(out.name(tree.start(node) + 1, tree.end(node) - 1), "str")
              : visit(node);
      default -> visit(node);
    };
  }

  private static boolean isQuote(byte letter) {
    return letter == '"' || letter == '\'';
  }

  private int string(int node) {
    // Only a prefixed string can have interpolations.
    byte first = tree.start(node) < tree.end(node) ? out.source()[tree.start(node)] : (byte) '"';
    if (!isQuote(first)) {
      for (int part = tree.first(node); part != NONE; part = tree.next(part)) {
        if (tree.is(part, "interpolation")) {
          walk(part);
        }
      }
    }
    boolean raw = (first == 'r' || first == 'R') && tree.end(node) - tree.start(node) > 1;
    byte prefix = raw ? out.source()[tree.start(node) + 1] : first;
    return switch (prefix) {
      case 'b', 'B' -> out.literal("bytes");
      case 't', 'T' -> out.operation(PythonOperation.TEMPLATE);
      default -> out.literal("str");
    };
  }

  private int subscript(int node) {
    int object = tree.firstNamed(node);
    if (annotations.isTypingForm(lastName(object))) {
      return annotations.type(node);
    }
    int index = tree.nextNamed(object);
    int receiver = visit(object);
    if (tree.is(index, "slice") && tree.nextNamed(index) == NONE) {
      visit(index);
      return receiver;
    }
    if (tree.is(index, "integer") && tree.end(index) - tree.start(index) == 1) {
      return out.nth(receiver, out.source()[tree.start(index)] - '0');
    }
    boolean isKey = tree.is(index, "string") && tree.nextNamed(index) == NONE;
    return subscripted(receiver, isKey ? out.listOf(constant(index)) : visitListFrom(index));
  }

  int subscripted(int receiver, int indexes) {
    return receiver == NONE
        ? NONE
        : out.operation(PythonOperation.SUBSCRIPT, receiver, out.tuple(indexes));
  }

  private int binary(int node) {
    int left = visit(node, "left");
    int right = visit(node, "right");
    String method =
        switch (tree.kind(tree.child(node, "operator"))) {
          case "|" -> "";
          case "+" -> "__add__";
          case "-" -> "__sub__";
          case "*" -> "__mul__";
          case "/" -> "__truediv__";
          case "%" -> "__mod__";
          case "&" -> "__and__";
          case "@" -> "__matmul__";
          case "**" -> "__pow__";
          case "//" -> "__floordiv__";
          case "<<" -> "__lshift__";
          case ">>" -> "__rshift__";
          default -> "__xor__";
        };
    if (method.isEmpty()) {
      return out.either(left, right);
    }
    return left == NONE ? NONE : out.arguments(out.hiddenCall(left, method), out.listOf(right));
  }

  /** Visits a display's elements, and returns the first that has a value. */
  private int firstElement(int node) {
    int first = NONE;
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
      if (first != NONE && (tree.is(each, "pair") || tree.is(each, "tuple"))) {
        walk(each);
      } else if (first != NONE) {
        visit(each);
      } else {
        int value = visit(each);
        first = tree.is(each, "list_splat") ? item(value) : value;
      }
    }
    return first;
  }

  /** One item of {@code *items}, or one pair of {@code **mapping}, as a comprehension's body. */
  private int unpacked(int body) {
    return item(
        tree.is(body, "pair") ? out.hiddenCall(visit(body, "value"), "items") : visit(body));
  }

  /** Returns the value of a comprehension's body, which sees all of its clauses. */
  private int comprehension(int node) {
    int outer = out.scope();
    int owner = variables.owner();
    int mark = conditions.mark();
    int body = tree.firstNamed(node);
    for (int clause = tree.nextNamed(body); clause != NONE; clause = tree.nextNamed(clause)) {
      if (tree.is(clause, "for_in_clause")) {
        int item = item(visit(clause, "right"));
        enterBlock(node);
        variables.begin(out.scope(), false); // The targets stay in the comprehension.
        variables.bind(tree.child(clause, "left"), item);
        variables.resume(owner);
      } else if (tree.is(clause, "if_clause")) {
        conditions.assume(conditions.test(tree.firstNamed(clause)), true, tree.start(node));
      } else {
        visit(clause);
      }
    }
    int value = Bytes.at(out.source(), tree.start(body)) == '*' ? unpacked(body) : visit(body);
    conditions.release(mark, node);
    out.enter(outer);
    return value;
  }
}

package dev.coppice.worker.extract.c;

import dev.coppice.worker.extract.Extractor;
import dev.coppice.worker.extract.FactsBuilder;
import dev.coppice.worker.facts.CFacts;
import dev.coppice.worker.facts.CFacts.Builtin;
import dev.coppice.worker.facts.CFacts.CMark;
import dev.coppice.worker.facts.CFacts.COperation;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.syntax.Grammar;
import dev.coppice.worker.syntax.Parser;
import java.util.BitSet;

/** The statements and expressions of C and C++, whose grammars name their nodes alike. */
public final class CExtractor extends Extractor {
  final boolean cpp;

  /** The flag of what only its own file can name: none, where that file may be a header. */
  final int fileLocal;

  final Asides asides;
  final CNames names = new CNames(this);
  final CTypes types = new CTypes(this);
  final CDeclarations declarations = new CDeclarations(this);

  /** The names declared so far in the function that holds the last of the declarations seen. */
  private final BitSet localNames = new BitSet();

  private final ModuleSyntax modules;
  private int declsSeen;
  private final int offsetof = out.name("offsetof");

  public CExtractor(Language language, Parser parser, FactsBuilder out) {
    this(Prepared.of(language, out), parser, out);
  }

  private CExtractor(Prepared file, Parser parser, FactsBuilder out) {
    super(parser.parse(file.cpp() ? Grammar.CPP : Grammar.C, file.edits().text), out);
    cpp = file.cpp();
    modules = file.modules();
    fileLocal = file.header() ? 0 : Flag.PRIVATE;
    asides = new Asides(out, file.edits(), cpp, fileLocal);
  }

  @Override
  public void extract() {
    super.extract();
    asides.readBefore(Integer.MAX_VALUE);
    modules.flagExports();
  }

  @Override
  public int spacesOf(Kind kind) {
    return switch (kind) {
      case CLASS, STRUCT, ENUM -> cpp ? Space.TYPE | Space.TAG : Space.TAG;
      case TYPE_ALIAS, TYPE_PARAMETER, NAMESPACE -> Space.TYPE;
      case ALIAS, WILDCARD -> Space.ANY;
      case CONSTRUCTOR, BLOCK, EXTENSION -> 0;
      default -> Space.VALUE;
    };
  }

  @Override
  protected int visitNode(int node) {
    asides.readBefore(tree.start(node));
    return switch (tree.kind(node)) {
      case "identifier" -> reference(node, CFacts.ORDINARY);
      case "field_expression" -> field(node);
      case "call_expression" -> call(node);
      case "expression_statement" -> statement(node);
      case "parenthesized_expression",
          "comma_expression",
          "update_expression",
          "parameter_pack_expansion",
          "template_argument_list",
          "condition_clause" ->
          visitChildren(node);
      case "number_literal" -> cpp ? literal(numberType(node)) : NONE;
      case "string_literal", "raw_string_literal", "concatenated_string" -> string(node);
      case "char_literal" -> literal(Builtin.CHAR);
      case "true", "false" -> constant(node, Builtin.BOOL);
      case "null" -> constant(node, Builtin.NULL);
      case "this" -> out.self();
      case "binary_expression" -> binary(node);
      case "unary_expression" -> {
        int operand = visitChildren(node);
        yield tree.is(tree.first(node), "!") ? literal(Builtin.BOOL) : operand;
      }
      case "assignment_expression" -> {
        int target = out.written(visit(tree.first(node)));
        initializer(tree.child(node, "right"), target);
        yield target;
      }
      case "pointer_expression" -> {
        int operand = visitChildren(node);
        yield tree.is(tree.first(node), "*")
            ? overloadable(COperation.DEREFERENCE, operand)
            : cpp ? out.instance(types.pointerTo(out.typeOf(operand))) : operand;
      }
      case "subscript_expression" -> {
        int array = visit(tree.first(node));
        visit(tree.lastNamed(node));
        yield overloadable(COperation.SUBSCRIPT, array);
      }
      case "conditional_expression" -> {
        visit(node, "condition");
        yield out.first(visit(node, "consequence"), visit(node, "alternative"));
      }
      case "cast_expression", "compound_literal_expression" -> {
        int type = visit(node, "type");
        initializer(tree.child(node, "value"), type);
        yield out.instance(type);
      }
      case "sizeof_expression" -> {
        walk(node);
        yield literal(Builtin.UNSIGNED);
      }
      case "offsetof_expression" ->
          member(visit(node, "type"), tree.child(node, "member"), Space.VALUE);
      case "initializer_list" -> visitItems(node, NONE);
      case "new_expression" -> creation(node);
      case "lambda_expression" -> declarations.lambda(node, NONE);
      case "compound_statement" -> block(node);
      case "for_statement" -> scoped(node);
      case "if_statement", "while_statement", "switch_statement" -> cpp ? scoped(node) : walk(node);
      case "catch_clause", "requires_expression" -> scoped(node);
      case "for_range_loop" -> loop(node);
      case "return_statement" -> returned(node);
      case "labeled_statement" -> label(node);
      case "goto_statement" -> reference(tree.firstNamed(node), Space.LABEL);
      case "statement_identifier", "field_identifier" -> NONE;
      case "qualified_identifier", "template_function", "template_type", "dependent_name" ->
          names.visit(node, CFacts.ORDINARY);
      default -> types.visitType(node);
    };
  }

  /** Visits a value for an object of a type, whose members its designators name. */
  int initializer(int node, int type) {
    return tree.is(node, "initializer_list") ? visitItems(node, type) : visit(node);
  }

  int call(int callee, int arguments) {
    int call = out.call(callee);
    int start = out.startList();
    int value = NONE;
    int previous = NONE;
    int last = NONE;
    for (int each = tree.firstNamed(arguments); each != NONE; each = tree.nextNamed(each)) {
      boolean ofPrevious = cpp && last != NONE && isQtMethod(each) && !isQtMethod(last);
      value = ofPrevious ? qtMethod(each, value) : visit(each);
      out.push(value);
      previous = last;
      last = each;
    }
    // A type that is no expression was set aside for a 0, and is read just before what follows.
    if (tree.is(previous, "identifier") || tree.is(previous, "number_literal")) {
      markField(value, callee, previous == tree.firstNamed(arguments));
    }
    return out.arguments(call, out.endList(start));
  }

  /** Whether an argument is Qt's {@code SIGNAL(name(types))} or {@code SLOT(name(types))}. */
  private boolean isQtMethod(int node) {
    if (!tree.is(node, "call_expression")
        || !(reads(tree.first(node), "SIGNAL") || reads(tree.first(node), "SLOT"))) {
      return false;
    }
    int signature = tree.firstNamed(tree.lastNamed(node));
    return tree.is(signature, "call_expression") && tree.is(tree.first(signature), "identifier");
  }

  /** Such a method belongs to the object that the argument before it points to. */
  private int qtMethod(int node, int pointer) {
    visit(tree.first(node));
    int signature = tree.firstNamed(tree.lastNamed(node));
    int method =
        member(overloadable(COperation.ARROW, pointer), tree.first(signature), Space.VALUE);
    call(method, tree.lastNamed(signature));
    return NONE;
  }

  /** Marks a last argument that may be a field, unlike the variable in {@code NEW(Type, size)}. */
  private void markField(int field, int callee, boolean second) {
    while (out.op(field) == Op.MEMBER) {
      field = out.operand(field, Exprs.FIRST);
    }
    if (out.op(field) == Op.NAME
        && out.op(field - 1) == Op.NAME
        && out.op(callee) == Op.NAME
        && (!second
            || !isLocal(out.operand(field, Exprs.NAME))
            || out.operand(callee, Exprs.NAME) == offsetof)) {
      out.markReference(field, CMark.AFTER_NAME);
    }
  }

  /** Visits the children of a body in the current scope, with what was set aside at its end. */
  void visitBody(int body) {
    walk(body);
    asides.readBefore(tree.end(body));
  }

  private int visitItems(int list, int type) {
    for (int item = tree.firstNamed(list); item != NONE; item = tree.nextNamed(item)) {
      int value = item;
      int target = type;
      if (tree.is(item, "initializer_pair")) {
        for (value = tree.firstNamed(item);
            value != NONE && !tree.fills(value, "value");
            value = tree.nextNamed(value)) {
          if (tree.is(value, "field_designator")) {
            target = out.written(member(target, tree.firstNamed(value), Space.VALUE));
          } else {
            visit(value);
          }
        }
      }
      initializer(value, target);
    }
    return NONE;
  }

  /** A macro that begins a statement may declare its first argument, if that is new here. */
  private int statement(int node) {
    int first = tree.first(node);
    int call = tree.is(first, "assignment_expression") ? tree.first(first) : first;
    int callee = out.exprCount();
    int value = visitChildren(node);
    if (tree.is(call, "call_expression")
        && out.source()[tree.start(call)] <= 'Z'
        && tree.is(tree.first(call), "identifier")) {
      int name = tree.firstNamed(tree.child(call, "arguments"));
      if (tree.is(name, "identifier") && !isLocal(name(name)) && out.op(callee) == Op.NAME) {
        int variable = declare(Kind.VARIABLE, name, node, Flag.MEMBER_ONLY);
        out.value(
            out.mark(variable, CMark.PRESUMED), out.operation(COperation.DECLARED_BY, callee));
      }
    }
    return value;
  }

  private boolean isLocal(int name) {
    for (; declsSeen < out.declCount(); declsSeen++) {
      int declared = out.get(declsSeen, Decls.NAME);
      if (!out.has(declsSeen, Flag.LOCAL)) {
        localNames.clear();
      } else if (declared != NONE && !out.has(declsSeen, CMark.PRESUMED)) {
        localNames.set(declared);
      }
    }
    return name == NONE || localNames.get(name);
  }

  private int block(int node) {
    int head = asides.takeHead();
    if (head != NONE) {
      out.set(head, Decls.END, Math.max(tree.end(node), out.get(head, Decls.END)));
    }
    int outer = head == NONE ? enterBlock(node) : out.enter(head);
    int last = visitChildren(node);
    asides.readBefore(tree.end(node));
    out.enter(outer);
    return last;
  }

  private int scoped(int node) {
    int outer = enterBlock(node);
    visitBody(node);
    out.enter(outer);
    return NONE;
  }

  private int call(int node) {
    int callee = tree.first(node);
    int arguments = tree.child(node, "arguments");
    if (tree.is(callee, "template_function") && isCast(tree.first(callee))) {
      int type = visit(callee, "arguments");
      visit(arguments);
      boolean constant = reads(tree.first(tree.firstNamed(tree.lastNamed(callee))), "const");
      return constant ? overloadable(COperation.AS_CONST, out.instance(type)) : out.instance(type);
    }
    return call(visit(callee), arguments);
  }

  private boolean isCast(int name) {
    return reads(name, "static_cast")
        || reads(name, "const_cast")
        || reads(name, "dynamic_cast")
        || reads(name, "reinterpret_cast");
  }

  private int field(int node) {
    int receiver = visit(tree.first(node));
    if (cpp && tree.has(node, "->")) {
      receiver = overloadable(COperation.ARROW, receiver);
    }
    return names.visitIn(receiver, tree.child(node, "field"), Space.VALUE);
  }

  private int overloadable(COperation operator, int operand) {
    return cpp ? out.derived(operator, operand) : operand;
  }

  private int binary(int node) {
    int leftNode = tree.first(node);
    int left = visit(leftNode);
    int right = visit(node, "right");
    if (!cpp) {
      return left;
    }
    return switch (tree.kind(tree.child(node, "operator"))) {
      case "==", "!=", "<", ">", "<=", ">=", "&&", "||" -> literal(Builtin.BOOL);
      case "+", "*" -> tree.kind(leftNode).endsWith("literal") && right != NONE ? right : left;
      default -> left;
    };
  }

  private int creation(int node) {
    visit(node, "placement");
    int type = visit(node, "type");
    visit(node, "declarator");
    call(type, tree.child(node, "arguments"));
    return out.instance(types.pointerTo(type));
  }

  private int loop(int node) {
    int outer = enterBlock(node);
    visit(node, "initializer");
    int range = visit(node, "right");
    int type = visit(node, "type");
    int item = overloadable(COperation.ITEM, range);
    declarations.variable(node, tree.child(node, "declarator"), type, item, 0, false);
    visit(node, "body");
    out.enter(outer);
    return NONE;
  }

  private int returned(int node) {
    int function = cpp ? out.enclosingFunction() : NONE;
    int type = function == NONE ? NONE : out.get(function, Decls.TYPE);
    int value = initializer(tree.firstNamed(node), type);
    if (function != NONE && type == NONE) {
      out.orValue(function, value);
    }
    return NONE;
  }

  private int label(int node) {
    declareLabel(tree.first(node));
    return walk(node);
  }

  /** The grammars take NULL and TRUE for keywords, and C's true, which a workspace may define. */
  private int constant(int node, Builtin type) {
    if (!cpp || (tree.start(node) < tree.end(node) && out.source()[tree.start(node)] < 'a')) {
      reference(node, CFacts.ORDINARY);
    }
    return literal(type);
  }

  private int literal(Builtin type) {
    return cpp ? out.literal(type.stub) : NONE;
  }

  private int string(int node) {
    return literal(out.source()[tree.start(node)] == 'L' ? Builtin.WIDE_TEXT : Builtin.TEXT);
  }

  private Builtin numberType(int node) {
    byte[] source = out.source();
    boolean hex = false;
    Builtin type = Builtin.INT;
    for (int at = tree.start(node); at < tree.end(node); at++) {
      int letter = source[at] | 0x20;
      hex |= letter == 'x';
      if (letter == '.' || (!hex && (letter == 'e' || letter == 'f'))) {
        type = letter == 'f' ? Builtin.FLOAT : Builtin.DOUBLE;
      } else if (letter == 'u') {
        return Builtin.UNSIGNED;
      } else if (letter == 'l') {
        type = Builtin.LONG;
      }
    }
    return type;
  }
}

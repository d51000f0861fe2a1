package dev.coppice.worker.extract.ruby;

import dev.coppice.worker.extract.AssignedVariables;
import dev.coppice.worker.extract.Extractor;
import dev.coppice.worker.extract.FactsBuilder;
import dev.coppice.worker.extract.Guards;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.RubyFacts.RubyMark;
import dev.coppice.worker.facts.RubyFacts.RubyOperation;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.syntax.FlatTree;
import dev.coppice.worker.syntax.Grammar;
import dev.coppice.worker.syntax.Parser;
import java.util.BitSet;

/** Ruby's statements and expressions. A name that is no local variable yet is a method's call. */
public final class RubyExtractor extends Extractor {
  /** A bare {@code rescue} does not catch a failed {@code require}. */
  private static final String[] IMPORT_ERRORS = {"LoadError", "ScriptError", "Exception"};

  private final Guards guards = new Guards(this);
  final AssignedVariables variables = new AssignedVariables(this);
  private final RubyDefinitions definitions = new RubyDefinitions(this);
  final RubyMacros macros = new RubyMacros(this, definitions);
  private final ViewCalls views = new ViewCalls(this, definitions);

  /** The qualifier of the constant path being read, which is no mention of its own. */
  private int qualifier = NONE;

  /** How many heredocs have begun whose text is yet to come, and the texts that came. */
  private int heredocs;

  private final BitSet readHeredocs = new BitSet();

  public RubyExtractor(Language language, Parser parser, FactsBuilder out) {
    super(
        new RubyRepairs()
            .parse(
                parser,
                Grammar.RUBY,
                language == Language.ERB ? ErbTemplate.codeOf(out.source()) : out.source()),
        out);
  }

  @Override
  public void extract() {
    visit(FlatTree.ROOT);
  }

  @Override
  public int spacesOf(Kind kind) {
    return kind.isClassLike() || kind == Kind.CONSTANT || kind == Kind.EXTENSION
        ? Space.TYPE
        : Space.VALUE;
  }

  @Override
  protected int visitNode(int node) {
    int value = valueOf(node);
    // A heredoc's text can turn up among the children of any node.
    for (int each = heredocs > 0 ? tree.first(node) : NONE; each != NONE; each = tree.next(each)) {
      if (!readHeredocs.get(each) && tree.is(each, "heredoc_body")) {
        visit(each);
      }
    }
    return value;
  }

  private int valueOf(int node) {
    return switch (tree.kind(node)) {
      case "identifier" -> identifier(node);
      case "call" -> call(node);
      case "constant" -> {
        if (node != qualifier) {
          definitions.mention(node);
        }
        yield reference(node, Space.TYPE);
      }
      case "scope_resolution" -> scoped(node);
      case "instance_variable", "class_variable", "global_variable" -> reference(node, Space.VALUE);
      case "self" -> out.self();
      case "super" -> out.call(reference(node, Space.CALLABLE));
      case "simple_symbol" -> out.literal("Symbol");
      case "integer" -> out.literal("Integer");
      case "string" -> visitLiteral(node, "String");
      case "heredoc_beginning" -> {
        heredocs++;
        yield out.literal("String");
      }
      case "heredoc_body" -> {
        heredocs--;
        readHeredocs.set(node);
        yield walk(node);
      }
      case "array", "string_array", "symbol_array" -> visitLiteral(node, "Array");
      case "hash" -> visitLiteral(node, "Hash");
      case "regex" -> visitLiteral(node, "Regexp");
      case "pair" -> pair(node);
      case "assignment", "operator_assignment" -> assignment(node);
      case "binary" -> binary(node);
      case "parenthesized_statements", "then", "else", "block_body", "argument_list" ->
          visitChildren(node);
      case "body_statement", "begin" -> {
        for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
          if (tree.is(each, "rescue")
              && guards.mentions(tree.child(each, "exceptions"), IMPORT_ERRORS)) {
            out.guard(tree.start(node), tree.end(each));
          }
        }
        yield statements(node);
      }
      case "if_modifier", "unless_modifier" -> {
        guards.branch(node, tree.child(node, "condition"));
        yield walk(node);
      }
      case "if", "unless", "elsif", "conditional" -> {
        guards.branch(node, tree.child(node, "condition"));
        visit(node, "condition");
        visitError(node);
        yield out.first(visit(node, "consequence"), visit(node, "alternative"));
      }
      case "return" -> returned(node);
      case "block", "do_block" -> block(node, node);
      case "lambda" -> block(node, tree.child(node, "body"));
      case "method", "singleton_method" -> definitions.method(node);
      case "class" -> definitions.type(node, Kind.CLASS);
      case "module" -> definitions.type(node, Kind.MIXIN);
      case "singleton_class" -> definitions.singletonClass(node);
      case "alias" -> {
        definitions.alias(tree.child(node, "name"), tree.child(node, "alias"), node);
        yield NONE;
      }
      case "rescue" -> {
        int type = visitChildren(tree.child(node, "exceptions"));
        int variable = tree.firstNamed(tree.child(node, "variable"));
        bind(variable, variable, out.instance(type));
        yield visit(node, "body");
      }
      case "for", "in_clause", "match_pattern", "test_pattern" -> withPattern(node);

      case "ERROR" -> unfinished(node);
      default -> walk(node);
    };
  }

  /** Reads a function's parameters, and the body of {@code holder}. */
  void function(int decl, int parameters, int holder, boolean seesOuter) {
    int outer = out.enter(decl);
    int owner = variables.begin(decl, seesOuter);
    parameters(parameters);
    visitError(holder);
    int last = visit(holder, "body");
    out.value(decl, out.first(last, out.get(decl, Decls.VALUE)));
    variables.resume(owner);
    out.enter(outer);
  }

  boolean isConstantPath(int node) {
    while (tree.is(node, "scope_resolution")) {
      node = tree.firstNamed(node);
    }
    return tree.is(node, "constant");
  }

  /** The name that a symbol, a plain string or a bare word spells, or none. */
  int literalName(int node) {
    return switch (tree.kind(node)) {
      case "simple_symbol" -> out.name(tree.start(node) + 1, tree.end(node));
      case "identifier", "constant", "operator", "setter" -> name(node);
      case "string", "delimited_symbol" -> {
        int content = tree.firstNamed(node);
        boolean plain = tree.is(content, "string_content") && tree.nextNamed(content) == NONE;
        yield plain ? name(content) : NONE;
      }
      default -> NONE;
    };
  }

  /** The key of a pair such as {@code a: 1} or {@code :a => 1}; else the empty string. */
  String keyOf(int node) {
    int key = tree.is(node, "pair") ? tree.first(node) : NONE;
    return tree.is(key, "hash_key_symbol") ? text(key) : out.text(literalName(key));
  }

  int literalStart(int node) {
    return switch (tree.kind(node)) {
      case "simple_symbol" -> tree.start(node) + 1;
      case "string", "delimited_symbol" -> tree.start(tree.firstNamed(node));
      default -> tree.start(node);
    };
  }

  /** A reference to the receiver's method that a symbol names. */
  int methodNamed(int node) {
    int name = variables.find(name(node)) == NONE ? literalName(node) : NONE;
    return out.markReference(
        out.reference(name, Space.CALLABLE, literalStart(node)), RubyMark.BY_SYMBOL);
  }

  private int identifier(int node) {
    int name = name(node);
    if (variables.find(name) != NONE) {
      return out.reference(name, Space.VALUE, tree.start(node));
    }
    if (!definitions.isInMethod()) {
      macros.bareWord(node);
    }
    return out.call(out.reference(name, Space.CALLABLE, tree.start(node)));
  }

  private int scoped(int node) {
    if (node != qualifier && isConstantPath(node)) {
      definitions.mention(node);
    }
    int scope = tree.child(node, "scope");
    qualifier = scope;
    int owner = scope == NONE ? out.namespace("") : visit(scope);
    return member(owner, tree.child(node, "name"), Space.TYPE);
  }

  private int call(int node) {
    int receiver = tree.child(node, "receiver");
    int method = tree.child(node, "method");
    int arguments = tree.child(node, "arguments");
    int block = tree.child(node, "block");
    int callee;
    if (receiver != NONE) {
      callee = member(visit(receiver), method, Space.CALLABLE);
      if (block != NONE && !definitions.isInMethod() && reads(method, "each")) {
        macros.includeEach(receiver, block);
      }
    } else {
      callee = reference(method, Space.CALLABLE);
      views.read(method, arguments);
      if (macros.read(node, method, arguments, block)) {
        return NONE;
      }
    }
    int call = out.call(callee);
    int start = out.startList();
    for (int each = tree.firstNamed(arguments); each != NONE; each = tree.nextNamed(each)) {
      int key = tree.first(each);
      int value = visit(each);
      boolean keyed = tree.is(key, "hash_key_symbol") && tree.child(each, "value") != NONE;
      out.push(keyed ? keyword(call, key, value) : value);
    }
    out.arguments(call, out.endList(start));
    visit(block);
    return call;
  }

  /** In {@code {name:}} the key is the value too. */
  private int pair(int node) {
    int key = tree.first(node);
    int value = tree.child(node, "value");
    if (value == NONE && tree.is(key, "hash_key_symbol")) {
      return identifier(key);
    }
    visit(key);
    return visit(value);
  }

  private int binary(int node) {
    int left = visit(node, "left");
    int right = visit(node, "right");
    return switch (tree.kind(tree.child(node, "operator"))) {
      case "||", "or" -> out.first(left, right);
      case "&&", "and" -> right;
      default -> NONE;
    };
  }

  private int statements(int node) {
    int last = NONE;
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
      int value = visit(each);
      boolean aside =
          tree.is(each, "rescue") || tree.is(each, "ensure") || tree.is(each, "heredoc_body");
      last = aside ? last : value;
    }
    return last;
  }

  private int returned(int node) {
    int value = visitChildren(node);
    int function = out.enclosingFunction();
    if (function != NONE) {
      out.orValue(function, value);
    }
    return NONE;
  }

  private int block(int node, int holder) {
    int decl = declare(Kind.FUNCTION, NONE, node, 0);
    function(decl, tree.child(node, "parameters"), holder, true);
    return out.declared(decl);
  }

  private void parameters(int list) {
    for (int each = tree.firstNamed(list); each != NONE; each = tree.nextNamed(each)) {
      int nameNode = tree.is(each, "identifier") ? each : tree.child(each, "name");
      if (nameNode != NONE) {
        int fallback = tree.child(each, "value");
        boolean splat = tree.kind(each).endsWith("splat_parameter");
        boolean optional = fallback != NONE || tree.is(each, "block_parameter");
        int flags = splat ? Flag.VARIADIC : optional ? Flag.OPTIONAL : 0;
        out.value(variables.adopt(declare(Kind.PARAMETER, nameNode, each, flags)), visit(fallback));
      } else {
        parameters(each);
      }
    }
  }

  private int assignment(int node) {
    int left = tree.child(node, "left");
    int right = tree.child(node, "right");
    if (isConstantPath(left) && tree.is(right, "call") && macros.madeClass(left, right, node)) {
      return NONE;
    }
    if (tree.is(left, "constant")) {
      macros.noteList(left, right);
    }
    int value = visit(right);
    if (tree.is(node, "operator_assignment") && !tree.has(node, "||=")) {
      return out.written(visit(left));
    }
    bind(left, node, value);
    boolean isDefault =
        value != NONE
            && tree.is(node, "operator_assignment")
            && (tree.is(left, "call") || tree.is(left, "element_reference"));
    return isDefault ? out.operation(RubyOperation.DEFAULT, value, out.self()) : value;
  }

  private void bind(int target, int statement, int value) {
    switch (tree.kind(target)) {
      case "identifier" -> variables.assign(target, statement, value);
      case "instance_variable", "class_variable", "global_variable" ->
          definitions.field(target, statement, value);
      case "constant", "scope_resolution" -> definitions.constant(target, statement, value);
      case "call" ->
          out.written(
              member(visit(target, "receiver"), tree.child(target, "method"), Space.SETTER));
      case "left_assignment_list", "destructured_left_assignment", "rest_assignment" -> {
        for (int each = tree.firstNamed(target); each != NONE; each = tree.nextNamed(each)) {
          bind(each, statement, NONE);
        }
      }
      default -> visit(target);
    }
  }

  private int withPattern(int node) {
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
      if (tree.fills(each, "pattern")) {
        pattern(each);
      } else {
        visit(each);
      }
    }
    return NONE;
  }

  private int pattern(int node) {
    String kind = tree.kind(node);
    int first = tree.firstNamed(node);
    if (kind.equals("identifier")) {
      variables.assign(node, node, NONE);
    } else if (kind.equals("as_pattern")) {
      int type = pattern(first);
      variables.assign(tree.child(node, "name"), node, out.instance(type));
    } else if (kind.equals("keyword_pattern") && tree.child(node, "value") == NONE) {
      variables.assign(first, node, NONE);
    } else if ((kind.endsWith("_pattern") && !kind.endsWith("reference_pattern"))
        || kind.endsWith("splat_parameter")
        || kind.equals("left_assignment_list")) {
      for (int each = first; each != NONE; each = tree.nextNamed(each)) {
        pattern(each);
      }
    } else {
      return visit(node);
    }
    return NONE;
  }

  /** The parser leaves a class or a method without its {@code end} as tokens in an error node. */
  private int unfinished(int node) {
    int opened = 0;
    for (int each = tree.first(node); each != NONE; each = tree.next(each)) {
      int next = tree.next(each);
      boolean keyword = !tree.isNamed(each);
      boolean isClass = keyword && reads(each, "class");
      if ((isClass || (keyword && reads(each, "module"))) && isConstantPath(next)) {
        int after = tree.next(next);
        int superclass = tree.is(after, "superclass") ? tree.firstNamed(after) : NONE;
        Kind kind = isClass ? Kind.CLASS : Kind.MIXIN;
        if (!definitions.open(kind, next, NONE, each, superclass)) {
          break;
        }
        opened++;
        each = superclass == NONE ? next : after;
        out.set(out.scope(), Decls.HEAD_END, tree.end(each));
        out.set(out.scope(), Decls.END, tree.end(node));
      } else if (keyword && reads(each, "def") && tree.is(next, "identifier")) {
        definitions.member(Kind.METHOD, name(next), tree.start(next), next, Space.CALLABLE);
        each = next;
      } else if (tree.is(each, "method_parameters") || tree.is(each, "block_parameters")) {
        for (int name = tree.firstNamed(each); name != NONE; name = tree.nextNamed(name)) {
          pattern(name);
        }
      } else if (!keyword) {
        visit(each);
      }
    }
    for (; opened > 0; opened--) {
      definitions.close();
    }
    return NONE;
  }
}

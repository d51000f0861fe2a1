package dev.coppice.worker.extract.rust;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.extract.rust.MacroRewriter.Style;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.RustFacts.RustOp;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.text.Bytes;

/** Macros' invocations, in each form that {@link MacroRewriter} gives them. */
final class RustMacros extends Part {
  private final RustExtractor rust;
  private final MacroRewriter rewriter;
  private final Tokens tokens;
  final LooseTokens loose;

  RustMacros(RustExtractor rust, MacroRewriter rewriter) {
    super(rust);
    this.rust = rust;
    this.rewriter = rewriter;
    this.tokens = rewriter.tokens;
    this.loose = new LooseTokens(rust, tokens);
  }

  /** Whether a bracketed node holds the arguments of a rewritten macro. */
  boolean isInvocation(int group) {
    return group != NONE && rewriter.styleAt(tree.start(group)) != Style.TOKENS;
  }

  /** An invocation that was left as it is. */
  int unparsed(int node) {
    int name = tokens.at(tree.end(tree.child(node, "macro"))) - 1;
    if (tokens.kind(name) != Tokens.WORD) {
      return NONE;
    }
    int macro = loose.macroPath(name);
    rust.items.uses.include(name);
    if (!rewriter.quotes(name)) {
      loose.scanGroup(name + 2);
    }
    return out.operation(RustOp.EXPANSION, macro, NONE);
  }

  /** Records the macros that an attribute names. */
  void attribute(int node) {
    int name = tokens.at(tree.start(node)) + 2;
    if (tokens.is(name, "derive")) {
      for (int each = name + 2; each < tokens.partner(name + 1); each++) {
        if (tokens.kind(each) == Tokens.WORD && tokens.kind(each + 1) != Tokens.COLONS) {
          loose.macroPath(each);
        }
      }
    } else if (tokens.kind(name) == Tokens.WORD && !tokens.is(name, "cfg")) {
      // That attribute is built in, and is not the macro of its name.
      loose.macroPath(tokens.pathEnd(name));
    }
  }

  int call(int arguments) {
    int name = tokens.at(tree.start(arguments)) - 2;
    int macro = loose.macroPath(name);
    rust.items.uses.include(name);
    int each = tree.firstNamed(arguments);
    int first = argument(each);
    int outer = out.scope();
    if (rewriter.matches(name) && each != NONE) {
      enterBlock(arguments);
      each = tree.nextNamed(each);
      rust.patterns.bind(each, first, NONE);
    }
    while (each != NONE) {
      each = tree.nextNamed(each);
      argument(each);
    }
    out.enter(outer);
    return out.operation(RustOp.EXPANSION, macro, first);
  }

  /** An invocation that was rewritten as a block or a module's body. */
  int braced(int body) {
    int name = tokens.at(tree.start(body)) - 2;
    int macro = loose.macroPath(name);
    rust.items.uses.include(name);
    switch (rewriter.styleAt(tree.start(body))) {
      case WRAPPER -> rust.items.wrapped(body, name, macro);
      case SELECT -> {
        return select(body);
      }
      case BLOCK, CALL, TOKENS -> visitBlock(body);
    }
    return NONE;
  }

  /** Records the variables that a format string captures, as in {@code "{name:?}"}. */
  void formatArguments(int start, int end) {
    byte[] source = out.source();
    for (int at = start; at < end - 1; at++) {
      if (source[at] == '{' && source[++at] != '{' && source[at - 2] != 'u') {
        int stop = Math.min(Bytes.wordEnd(source, at), end - 1);
        if (source[stop] == '}' || source[stop] == ':') {
          out.reference(out.name(at, stop), Space.VALUE, at);
        }
      }
    }
  }

  private int argument(int node) {
    switch (tree.kind(node)) {
      case "string_literal", "raw_string_literal" ->
          formatArguments(tree.start(node), tree.end(node));
      case "identifier", "scoped_identifier" -> {
        return out.instance(rust.types.path(node, Space.VALUE | Space.TYPE));
      }
      case "assignment_expression" -> {
        if (tree.is(tree.first(node), "identifier")) {
          return visit(node, "right"); // A named argument.
        }
      }
      default -> {}
    }
    return visit(node);
  }

  private int select(int body) {
    int outer = out.scope();
    int value = NONE;
    for (int each = tree.firstNamed(body); each != NONE; each = tree.nextNamed(each)) {
      int inner = tree.is(each, "expression_statement") ? tree.firstNamed(each) : each;
      if (tokens.kind(tokens.at(tree.start(each)) - 1) == Tokens.FAT_ARROW) {
        value = out.first(value, visit(inner));
        out.set(out.scope(), Decls.END, Math.max(out.get(out.scope(), Decls.END), tree.end(each)));
        out.enter(outer);
      } else if (tree.is(inner, "assignment_expression")) {
        int output = out.hiddenCall(visit(inner, "right"), "__await");
        enterBlock(each);
        rust.patterns.bind(tree.child(inner, "left"), output, NONE);
      } else {
        visit(inner);
      }
    }
    out.enter(outer);
    return value;
  }
}

package dev.coppice.worker.extract.rust;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.RustForms;
import dev.coppice.worker.facts.Space;

/**
 * Macros' definitions, and their invocations in each form that {@link MacroRewriter} gives them.
 */
final class RustMacros extends Part {
  private final RustExtractor rust;
  private final MacroRewriter rewriter;
  private final Tokens tokens;
  private final LooseTokens loose;

  RustMacros(RustExtractor rust, MacroRewriter rewriter) {
    super(rust);
    this.rust = rust;
    this.rewriter = rewriter;
    this.tokens = rewriter.tokens;
    this.loose = new LooseTokens(rust, tokens);
  }

  /** Whether a bracketed node holds the arguments of a rewritten macro. */
  boolean isInvocation(int group) {
    return group != NONE && rewriter.styleAt(tree.start(group)) != MacroRewriter.TOKENS;
  }

  void define(int node) {
    int name = tree.child(node, "name");
    int open = tokens.at(tree.end(name));
    int first = tokens.at(tree.start(node));
    boolean exported = rewriter.attributes.find(first, "macro_export") >= 0;
    int flags = rewriter.attributes.holdsInactive(open) ? RustForms.DEACTIVATES : 0;
    int scope = out.scope();
    // Macros have no place in the module tree: these two attributes lift them out of it.
    int outer = out.enter(exported ? Decls.FILE : rust.items.macroScope(scope));
    int macro = rust.items.declareItem(Kind.MACRO, name, node, flags | Space.MACRO);
    out.unflag(macro, Flag.PRIVATE);
    out.flag(macro, exported ? Flag.EXPORTED : 0);
    out.set(macro, Decls.HEAD_END, Math.min(tokens.start(open), tree.end(node)));
    out.enter(outer);
    loose.scanRules(open);
  }

  /** An invocation that was left as it is. */
  int unparsed(int node) {
    int name = tokens.at(tree.end(tree.child(node, "macro"))) - 1;
    if (tokens.kind(name) != Tokens.WORD) {
      return NONE;
    }
    loose.macroPath(name);
    if (!rewriter.quotes(name)) {
      loose.scanGroup(name + 2);
    }
    return result(name, NONE);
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
    } else if (tokens.kind(name) == Tokens.WORD) {
      while (tokens.kind(name + 1) == Tokens.COLONS && tokens.kind(name + 2) == Tokens.WORD) {
        name += 2;
      }
      loose.macroPath(name);
    }
  }

  int call(int arguments) {
    int name = tokens.at(tree.start(arguments)) - 2;
    loose.macroPath(name);
    boolean matches = tokens.text(name).endsWith("matches");
    int outer = matches ? enterBlock(arguments) : out.scope();
    int start = out.startList();
    int first = NONE;
    int index = 0;
    for (int each = tree.firstNamed(arguments);
        each != NONE;
        each = tree.nextNamed(arguments, each)) {
      int value = NONE;
      if (matches && index == 1) {
        rust.patterns.bind(each, first, NONE, 0);
      } else {
        value = argument(each);
      }
      first = index++ == 0 ? value : first;
      out.push(value);
    }
    out.enter(outer);
    return result(name, out.endList(start));
  }

  /** An invocation that was rewritten as a block or a module's body. */
  int braced(int body) {
    int name = tokens.at(tree.start(body)) - 2;
    int macro = loose.macroPath(name);
    switch (rewriter.styleAt(tree.start(body))) {
      case MacroRewriter.WRAPPER -> rust.items.wrapped(body, name, macro);
      case MacroRewriter.SELECT -> {
        return select(body);
      }
      default -> visitBlock(body);
    }
    return NONE;
  }

  /** Records the variables that a format string captures, as in {@code "{name:?}"}. */
  void formatArguments(int start, int end) {
    byte[] source = out.source();
    for (int at = start; at < end - 1; at++) {
      if (source[at] == '{' && source[++at] != '{' && source[at - 2] != 'u') {
        int stop = at;
        while (stop < end - 1 && Tokens.isWordByte(source[stop])) {
          stop++;
        }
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
    for (int each = tree.firstNamed(body); each != NONE; each = tree.nextNamed(body, each)) {
      int inner = tree.is(each, "expression_statement") ? tree.firstNamed(each) : each;
      if (tokens.kind(tokens.at(tree.start(each)) - 1) == Tokens.FAT_ARROW) {
        value = out.first(value, visit(inner));
        out.set(out.scope(), Decls.END, Math.max(out.get(out.scope(), Decls.END), tree.end(each)));
        out.enter(outer);
      } else if (tree.is(inner, "assignment_expression")) {
        int output = out.hiddenCall(visit(inner, "right"), "__await");
        enterBlock(each);
        rust.patterns.bind(tree.child(inner, "left"), output, NONE, 0);
      } else {
        visit(inner);
      }
    }
    out.enter(outer);
    return value;
  }

  /** Macros are not expanded. The library has a function for each whose name tells its result. */
  private int result(int name, int arguments) {
    String text = tokens.text(name);
    String function =
        switch (text) {
          case "vec", "format", "dbg", "pin", "ready", "addr_of" -> text;
          case "addr_of_mut" -> "addr_of";
          case "assert_ready" -> "ready";
          case "try", "r#try", "tri", "assert_ok", "assert_some" -> "try";
          case "assert_err" -> "error";
          case "assert_ready_ok" -> "ready_ok";
          default -> "";
        };
    return function.isEmpty()
        ? NONE
        : out.arguments(out.call(out.builtin("__" + function)), arguments);
  }
}

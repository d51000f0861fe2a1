package dev.coppice.worker.extract.rust;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.RustFacts.RustForm;
import dev.coppice.worker.facts.RustFacts.RustMark;
import dev.coppice.worker.facts.RustFacts.RustOp;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads {@code macro_rules!}. Macros are not expanded, so this notes what their rules show: whether
 * they compile what they are given, and what they evaluate to.
 */
final class MacroDefinitions extends Part {
  private static final String[] MODIFIERS = {"pub", "const", "unsafe", "async"};

  private final RustExtractor rust;
  private final Tokens tokens;
  private final Attributes attributes;

  MacroDefinitions(RustExtractor rust, MacroRewriter rewriter) {
    super(rust);
    this.rust = rust;
    this.tokens = rewriter.tokens;
    this.attributes = rewriter.attributes;
  }

  void define(int node) {
    int name = tree.child(node, "name");
    int open = tokens.at(tree.end(name));
    boolean exported = attributes.find(tokens.at(tree.start(node)), "macro_export") >= 0;
    // Macros have no place in the module tree: these two attributes lift them out of it.
    int outer = out.enter(exported ? Decls.FILE : rust.items.macroScope(out.scope()));
    int macro =
        rust.items.declareItem(
            Kind.MACRO, name, node, Space.MACRO | (exported ? Flag.EXPORTED : 0));
    out.unflag(macro, Flag.PRIVATE);
    out.set(macro, Decls.HEAD_END, Math.min(tokens.start(open), tree.end(node)));
    out.enter(outer);
    rust.macros.loose.scanRules(open);
    declareMembers(macro, open);

    List<RustForm> forms = new ArrayList<>(List.of(RustForm.MACRO));
    if (!readRules(macro, open)) {
      forms.add(RustForm.DISABLING);
    }
    if (out.has(macro, RustMark.INACTIVE)) {
      forms.add(RustForm.CONFIGURED_OUT);
    }
    out.addMention(
        text(name), "", tree.start(name), tree.end(name), forms.toArray(new RustForm[0]));
    out.addToSignature(text(name) + forms);
  }

  /**
   * Declares the functions and constants that a macro would give an {@code impl} that invokes it.
   */
  private void declareMembers(int macro, int open) {
    int outer = out.enter(macro);
    int self = NONE;
    for (int body = open + 1; body < tokens.partner(open); body = tokens.after(body)) {
      boolean isRule = tokens.kind(body - 1) == Tokens.FAT_ARROW && tokens.opens(body);
      for (int token = body + 1;
          isRule && token < tokens.partner(body);
          token = tokens.after(token)) {
        boolean function = tokens.is(token, "fn");
        if (tokens.kind(token + 1) == Tokens.WORD
            && (function || (tokens.is(token, "const") && tokens.kind(token + 2) == ':'))) {
          int at = tokens.start(token);
          self =
              self != NONE
                  ? self
                  : out.declared(out.declare(Kind.TYPE_PARAMETER, NONE, Space.TYPE, at, at, at));
          declareMember(token, function, self);
        }
      }
    }
    out.enter(outer);
  }

  /** Of its type, only {@code Self} and {@code Option<Self>} are read. */
  private void declareMember(int keyword, boolean function, int self) {
    int first = keyword;
    while (tokens.isAny(first - 1, MODIFIERS)) {
      first--;
    }
    int type = function ? NONE : keyword + 3;
    int parameters = NONE;
    int end = keyword + 2;
    for (;
        end < tokens.count() && "{};=)]".indexOf(tokens.kind(end)) < 0;
        end = tokens.after(end)) {
      parameters = function && parameters == NONE && tokens.kind(end) == '(' ? end : parameters;
      type = type == NONE && tokens.startsWith(end, "->") ? end + 1 : type;
    }
    int name = tokens.start(keyword + 1);
    int member =
        out.declare(
            function ? Kind.METHOD : Kind.CONSTANT,
            out.name(name, tokens.end(keyword + 1)),
            Space.VALUE | Space.CALLABLE | Flag.MEMBER_ONLY,
            name,
            tokens.start(first),
            tokens.end(end - 1));
    if (tokens.is(type, "Self")) {
      out.type(member, self);
    } else if (tokens.is(type, "Option") && tokens.is(type + 2, "Self")) {
      out.type(member, out.builtin("Option", self));
    }
    int outer = out.enter(member);
    for (int each = parameters + 1;
        parameters != NONE && each < tokens.partner(parameters);
        each = tokens.after(each)) {
      boolean receiver = tokens.is(each, "self");
      if (receiver || (tokens.kind(each) == Tokens.WORD && tokens.kind(each + 1) == ':')) {
        int start = tokens.start(each);
        int stop = tokens.end(each);
        out.declare(
            Kind.PARAMETER,
            out.name(start, stop),
            Space.VALUE | (receiver ? Flag.RECEIVER : 0),
            start,
            start,
            stop);
      }
    }
    out.enter(outer);
  }

  /** Gives a macro the value on which its rules agree, and tells whether any compiles its input. */
  private boolean readRules(int macro, int open) {
    boolean compiles = false;
    int agreed = NONE;
    for (int body = open + 1; body < tokens.partner(open); body = tokens.after(body)) {
      if (tokens.kind(body - 1) != Tokens.FAT_ARROW || !tokens.opens(body)) {
        continue;
      }
      int matcher = tokens.partner(body - 2);
      int tail = tail(body);
      compiles |= compilesInput(body);
      if (takesStaticApart(matcher)) {
        out.mark(macro, RustMark.RETYPES_STATICS);
      }
      int last = tokens.pathEnd(tokens.kind(tail) == Tokens.WORD ? tail : tail + 1);
      boolean invokes = tokens.kind(last + 1) == '!';
      if (invokes && tokens.is(last, "thread_local")) {
        out.mark(macro, RustMark.THREAD_LOCAL);
      }
      if (invokes && tokens.text(last).equals(tokens.text(open - 1))) {
        continue; // It only passes on to another rule.
      }
      int variant = unwrappedVariant(matcher, tail);
      int key = variant == NONE ? last : variant;
      if (agreed == NONE) {
        agreed = key;
        out.value(
            macro,
            variant == NONE
                ? value(matcher, tail, last)
                : out.operation(RustOp.ARGUMENT, tokens.text(variant)));
      } else if (!tokens.text(key).equals(tokens.text(agreed))) {
        out.value(macro, NONE);
      }
    }
    return compiles;
  }

  /** Whether a rule uses a metavariable outside the items that a {@code cfg} turns off. */
  private boolean compilesInput(int body) {
    for (int token = body + 1; token < tokens.partner(body); token++) {
      if (tokens.kind(token) == '#') {
        token = tokens.after(token + 1) - 1;
      } else if (attributes.isInactive(token)) {
        while (token < tokens.count() && ";{)}".indexOf(tokens.kind(token)) < 0) {
          token = tokens.after(token);
        }
        token = tokens.after(token) - 1;

      } else if (tokens.kind(token) == '$'
          && tokens.kind(token + 1) == Tokens.WORD
          && !tokens.is(token + 1, "crate")) {
        return true;
      }
    }
    return false;
  }

  private boolean takesStaticApart(int matcher) {
    for (int token = matcher; token < tokens.partner(matcher); token++) {
      if (tokens.is(token, "static") && tokens.kind(token + 1) == '$') {
        return true;
      }
    }
    return false;
  }

  /** The first token of the expression with which a block ends, inside any inner blocks. */
  private int tail(int block) {
    int tail = block + 1;
    for (int token = tail; token < tokens.partner(block); token = tokens.after(token)) {
      tail = tokens.kind(token) == ';' ? token + 1 : tail;
    }
    return tokens.kind(tail) == '{' && endsBlock(tail) ? tail(tail) : tail;
  }

  private boolean endsBlock(int token) {
    return ")]}".indexOf(tokens.kind(tokens.after(token))) >= 0;
  }

  private boolean isFirstArgument(int matcher, int token) {
    return tokens.kind(token) == '$'
        && tokens.kind(matcher + 1) == '$'
        && tokens.text(token + 1).equals(tokens.text(matcher + 2));
  }

  /** The {@code Ok} of {@code match $e { Ok(v) => v, .. }}, or -1. */
  private int unwrappedVariant(int matcher, int tail) {
    int arms = tail + 3;
    if (tokens.is(tail, "match") && isFirstArgument(matcher, tail + 1) && endsBlock(arms)) {
      for (int open = arms + 1; open < tokens.partner(arms); open = tokens.after(open)) {
        if (tokens.partner(open) == open + 2
            && tokens.kind(open + 3) == Tokens.FAT_ARROW
            && tokens.text(open + 1).equals(tokens.text(open + 4))
            && ",}".indexOf(tokens.kind(open + 5)) >= 0) {
          return open - 1;
        }
      }
    }
    return NONE;
  }

  /** The value of a rule that ends in its first argument, a call of a path, or a struct literal. */
  private int value(int matcher, int tail, int last) {
    if (isFirstArgument(matcher, tail)) {
      return endsBlock(tail + 1) ? out.operation(RustOp.ARGUMENT) : NONE;
    }
    boolean called = tokens.kind(last + 1) == '(';
    boolean isPath =
        tokens.kind(tail) == '$'
            ? tokens.is(tail + 1, "crate")
            : tokens.kind(tail) == Tokens.WORD || tokens.kind(tail) == Tokens.COLONS;
    if (!isPath || !(called || tokens.kind(last + 1) == '{') || !endsBlock(last + 1)) {
      return NONE;
    }
    int path = tokens.kind(tail) == Tokens.COLONS ? out.namespace("") : NONE;
    for (int word = tokens.kind(tail) == Tokens.WORD ? tail : tail + 1; word <= last; word += 2) {
      int name = out.name(tokens.start(word), tokens.end(word));
      int spaces = word == last && called ? Space.VALUE : Space.TYPE;
      if (tokens.is(word, "crate")) {
        path = out.operation(RustOp.CRATE);
      } else {
        path =
            path == NONE ? out.reference(name, spaces, NONE) : out.member(path, name, spaces, NONE);
      }
    }
    return called ? out.call(path) : out.instance(path);
  }
}

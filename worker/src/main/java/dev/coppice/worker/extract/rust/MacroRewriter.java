package dev.coppice.worker.extract.rust;

import dev.coppice.worker.extract.Ints;
import dev.coppice.worker.syntax.FlatTree;
import dev.coppice.worker.syntax.Grammar;
import dev.coppice.worker.syntax.Parser;
import dev.coppice.worker.text.Bytes;
import java.util.Arrays;
import java.util.BitSet;

/**
 * To the grammar a macro's arguments are mere tokens. This rewrites each invocation as the call,
 * block or module that it resembles, with every byte keeping its place. One that then does not
 * parse is put back, at the cost of another parse.
 */
final class MacroRewriter {
  /** What an invocation is rewritten as. */
  enum Style {
    /** Nothing: it is left as it is. */
    TOKENS,
    CALL,
    BLOCK,
    /** A module or block whose declarations belong to the scope around it. */
    WRAPPER,
    /** A block in which each {@code pattern = future => body} is two statements. */
    SELECT
  }

  /** What is still broken after the last parse is left to the parser's own recovery. */
  private static final int PARSES = 3;

  private static final byte[] MODULE_HEAD = {'m', 'o', 'd', ' ', 'm'};
  private static final String[] BEFORE_NEGATION = {
    "if", "while", "match", "return", "in", "break", "mut", "yield"
  };
  private static final String[] QUOTING = {
    "quote", "quote_spanned", "parse_quote", "stringify", "cfg", "Token"
  };
  private static final String[] MATCHING = {"matches", "assert_matches", "debug_assert_matches"};
  private static final String[] ITEMS = {
    "fn",
    "struct",
    "enum",
    "union",
    "impl",
    "mod",
    "use",
    "static",
    "type",
    "trait",
    "extern",
    "const",
    "macro_rules"
  };
  private static final String[] MODIFIERS = {"pub", "unsafe", "async"};
  private static final String[] ITEM_HOLDERS = {"mod", "impl", "trait", "extern"};

  final Tokens tokens;
  final Attributes attributes;
  final FlatTree tree;

  private final byte[] source;
  private final BitSet refused = new BitSet();
  private final BitSet inactive = new BitSet();

  /** By the token of the opening bracket. */
  private final Style[] styles;

  private Ints rewritten = new Ints();
  private byte[] text;

  MacroRewriter(Parser parser, byte[] written) {
    tokens = Tokens.of(written);
    source = tokens.source;
    attributes = new Attributes(tokens);
    styles = new Style[tokens.count() + 1];
    FlatTree parsed;
    int parses = 0;
    do {
      text = source.clone();
      rewritten = new Ints();
      Arrays.fill(styles, Style.TOKENS);
      rewriteWithin(0, tokens.count(), true);
      Repairs.apply(tokens, text);
      parsed = parser.parse(Grammar.RUST, text);
    } while (++parses < PARSES && rewritten.size() > 0 && refuseBroken(parsed));
    tree = parsed;
  }

  /**
   * How the macro whose bracket is at this byte was rewritten; {@link Style#TOKENS} if there is
   * none.
   */
  Style styleAt(int offset) {
    return Bytes.at(source, Bytes.spaceStart(source, offset) - 1) == '!'
        ? styles[tokens.at(offset)]
        : Style.TOKENS;
  }

  /** Whether a byte is in a branch of {@code cfg_if!} or {@code cfg_select!} that is not taken. */
  boolean isInactive(int offset) {
    return inactive.get(offset);
  }

  /** Whether a macro of this name takes its arguments as text, and not as code to compile here. */
  boolean quotes(int name) {
    return tokens.isAny(name, QUOTING);
  }

  /** Whether a macro of this name takes a value and then a pattern. */
  boolean matches(int name) {
    return tokens.isAny(name, MATCHING);
  }

  /** Rewrites the macros among some tokens, which are either a list of items or code. */
  private void rewriteWithin(int from, int to, boolean items) {
    boolean holder = false;
    boolean function = false;
    for (int token = from; token < to; token = tokens.after(token)) {
      int kind = tokens.kind(token);
      if (kind == Tokens.WORD) {
        function |= tokens.is(token, "fn") && tokens.kind(token + 1) == Tokens.WORD;
        holder = holder || tokens.isAny(token, ITEM_HOLDERS);
      } else if (tokens.opens(token)) {
        boolean named = tokens.kind(token - 1) == '!' && tokens.kind(token - 2) == Tokens.WORD;
        if (named && !tokens.isAny(token - 2, BEFORE_NEGATION)) {
          rewrite(token, items && startsStatement(tokens.pathStart(token - 2), from));
        } else if (tokens.kind(token - 2) != '!' || !tokens.is(token - 3, "macro_rules")) {
          boolean holds = kind == '{' && holder && !function;
          rewriteWithin(token + 1, tokens.partner(token), holds);
        }
      }
      if (kind == ';' || kind == '{') {
        holder = false;
        function = false;
      }
    }
  }

  private boolean startsStatement(int token, int first) {
    int before = tokens.kind(token - 1);
    return token == first || before == ';' || before == '}' || before == ']';
  }

  private void rewrite(int open, boolean items) {
    int name = open - 2;
    int close = tokens.partner(open);
    if (refused.get(open) || quotes(name) || close == open + 1) {
      return;
    }
    boolean branches = tokens.is(name, "cfg_if") || tokens.is(name, "cfg_select");
    boolean braced = tokens.kind(open) == '{';
    int keyword = afterModifiers(open + 1);
    if (branches || startsItem(keyword, items) || (braced && !items && tokens.is(keyword, "let"))) {
      if (!asBraces(open, Style.WRAPPER, items)) {
        return;
      }
      if (branches) {
        branches(open, items);
        return;
      }
      if (tokens.is(name, "bitflags")) {
        flags(open);
      } else if (tokens.is(keyword, "static")) {
        endLastStatement(close);
      }
    } else if (items) {
      return;
    } else if (holdsArms(open)) {
      asBraces(open, Style.SELECT, false);
      arms(open);
    } else if (braced) {
      asBraces(open, Style.BLOCK, false);
    } else {
      asCall(open);
    }
    rewriteWithin(open + 1, close, items);
  }

  private int afterModifiers(int token) {
    while (tokens.kind(token) == '#') {
      token = tokens.after(token + (tokens.kind(token + 1) == '!' ? 2 : 1));
    }
    while (tokens.isAny(token, MODIFIERS)) {
      token = tokens.kind(token + 1) == '(' ? tokens.after(token + 1) : token + 1;
    }
    return token;
  }

  private boolean startsItem(int token, boolean items) {
    if (tokens.isAny(token, ITEMS)) {
      return !tokens.opens(token + 1) || tokens.is(token, "use");
    }
    return items && tokens.kind(tokens.pathEnd(token) + 1) == '!';
  }

  private boolean asBraces(int open, Style style, boolean module) {
    int head = tokens.start(tokens.pathStart(open - 2));
    if (module && tokens.start(open) - head < MODULE_HEAD.length) {
      return false;
    }
    Arrays.fill(text, head, tokens.start(open), (byte) ' ');
    if (module) {
      System.arraycopy(MODULE_HEAD, 0, text, head, MODULE_HEAD.length);
    }
    enclose(open, style, '{', '}');
    return true;
  }

  private void asCall(int open) {
    text[tokens.start(open - 2)] = 'm'; // The name may be a keyword, as "try" is.
    put(open - 1, ' ');
    enclose(open, Style.CALL, '(', ')');
    boolean matches = matches(open - 2);
    int argument = open + 1;
    for (int token = argument; token < tokens.partner(open); token = tokens.after(token)) {
      int kind = tokens.kind(token);
      if (kind == ',' || kind == ';' || kind == Tokens.FAT_ARROW) {
        put(token, ',');
        argument = token + 1;
      } else if (matches && tokens.is(token, "if")) {
        put(token, ',');
      } else if ((kind == '%' || kind == '?')
          && (token == argument || tokens.kind(token - 1) == '=')) {
        put(token, ' '); // The sigils of logging macros.
      } else if (kind == ':' && token == argument + 1) {
        put(token, '=');
      }
    }
    if (matches) {
      patternAsExpression(open + 1, tokens.partner(open));
    }
  }

  private void enclose(int open, Style style, char opening, char closing) {
    int close = tokens.partner(open);
    put(open, opening);
    if (tokens.partner(close) == open) {
      put(close, closing);
    }
    styles[open] = style;
    rewritten.add(open);
  }

  /** Takes out of patterns what an expression cannot hold. */
  private void patternAsExpression(int from, int to) {
    for (int token = from; token < to; token++) {
      boolean rest = tokens.startsWith(token, "..") && tokens.kind(token + 1) == '}';
      if (rest || tokens.is(token, "ref") || tokens.is(token, "mut")) {
        put(token, ' ');
      }
    }
  }

  /** Whether a group holds a {@code pattern = future =>}. */
  private boolean holdsArms(int open) {
    boolean assigns = false;
    for (int token = open + 1; token < tokens.partner(open); token = tokens.after(token)) {
      boolean endsArm =
          tokens.kind(token) == ';' || (tokens.kind(token) == ',' && !tokens.is(token + 1, "if"));
      assigns = tokens.kind(token) == '=' || (assigns && !endsArm);
      if (assigns && tokens.kind(token) == Tokens.FAT_ARROW) {
        return true;
      }
    }
    return false;
  }

  private void arms(int open) {
    int arm = open + 1;
    for (int token = arm; token < tokens.partner(open); token = tokens.after(token)) {
      int kind = tokens.kind(token);
      if (kind == ',' || kind == Tokens.FAT_ARROW) {
        put(token, ';');
        arm = token + 1;
      } else if (kind == '=') {
        patternAsExpression(arm, token);
        arm = token;
      } else if (kind == '{' && tokens.kind(token - 1) == Tokens.FAT_ARROW) {
        arm = tokens.after(token);
      } else if ((tokens.is(token, "if") && tokens.kind(token - 1) == ',')
          || (tokens.is(token, "else") && tokens.kind(token + 1) == Tokens.FAT_ARROW)) {
        put(token, ' ');
      }
    }
  }

  /** Leaves only the contents of the branches, and notes those that are not taken. */
  private void branches(int open, boolean items) {
    boolean taken = false;
    int head = open + 1;
    for (int token = head; token < tokens.partner(open); token = tokens.after(token)) {
      int close = tokens.partner(token);
      if (tokens.kind(token) == '{' && close < tokens.count()) {
        int condition = tokens.is(head, "else") ? head + 1 : head;
        condition += tokens.is(condition, "if") ? 5 : 0;
        boolean holds =
            condition == token || tokens.is(condition, "_") || attributes.holds(condition);
        if (taken || !holds) {
          inactive.set(tokens.start(token), tokens.start(close));
        }
        taken |= holds;
        Arrays.fill(text, tokens.start(head), tokens.end(token), (byte) ' ');
        put(close, ';');
        rewriteWithin(token + 1, close, items);
        head = close + 1;
        if (tokens.kind(head) == ',') {
          put(head++, ' ');
        }
      }
    }
  }

  /** Reads each {@code struct A: u8 { const B = 1; }} as an enum, whose members have its type. */
  private void flags(int open) {
    for (int token = open + 1; token < tokens.partner(open); token = tokens.after(token)) {
      if (tokens.is(token, "struct") && tokens.kind(token + 2) == ':') {
        put(token, ' ');
        System.arraycopy(new byte[] {'e', 'n', 'u', 'm'}, 0, text, tokens.start(token), 4);
        for (token += 2; token < tokens.partner(open) && tokens.kind(token) != '{'; token++) {
          put(token, ' ');
        }
        for (int each = token + 1; each < tokens.partner(token); each = tokens.after(each)) {
          if (tokens.is(each, "const") || tokens.kind(each) == ';') {
            put(each, tokens.kind(each) == ';' ? ',' : ' ');
          }
        }
      }
    }
  }

  /** Adds the semicolon that a macro's last item may do without, where there is room for it. */
  private void endLastStatement(int close) {
    if (tokens.kind(close - 1) == ';' || close >= tokens.count()) {
      return;
    }
    if (tokens.end(close - 1) < tokens.start(close)) {
      text[tokens.end(close - 1)] = ';';
    } else if (tokens.kind(close + 1) == ';') {
      put(close, ';');
      put(close + 1, '}');
    }
  }

  private void put(int token, char replacement) {
    Arrays.fill(text, tokens.start(token), tokens.end(token), (byte) ' ');
    text[tokens.start(token)] = (byte) replacement;
  }

  /** Marks the macros that did not parse, and tells whether there are any. */
  private boolean refuseBroken(FlatTree parsed) {
    if (!parsed.hasErrors()) {
      return false;
    }
    BitSet whole = new BitSet();
    BitSet faults = new BitSet();
    int root = FlatTree.ROOT;
    for (int node = root; node != FlatTree.NONE; node = parsed.nextDescendant(root, node)) {
      int start = parsed.start(node);
      if (parsed.is(node, "ERROR") || start == parsed.end(node)) {
        faults.set(Math.max(start, parsed.end(node) - 1));
      } else if (parsed.is(node, "arguments")
          || parsed.is(node, "block")
          || parsed.is(node, "declaration_list")) {
        int open = styleAt(start) == Style.TOKENS ? -1 : tokens.at(start);
        int close = tokens.partner(open);
        if (open >= 0
            && parsed.end(node) >= tokens.end(close)
            && parsed.end(node) <= tokens.end(close + 1)) {
          whole.set(open);
        }
      }
    }
    int before = refused.cardinality();
    // Inner macros come last, and take the blame for the faults in them.
    for (int i = rewritten.size() - 1; i >= 0; i--) {
      int open = rewritten.get(i);
      int start = tokens.start(open);
      int end = tokens.end(tokens.partner(open));
      if (styles[open] == Style.WRAPPER) {
        // Half-typed code in a wrapper must not cost all of its items.
        refused.set(open, !whole.get(open));
      } else if (!whole.get(open) || !faults.get(start, end).isEmpty()) {
        refused.set(open);
        faults.clear(start, end);
      }
    }
    return refused.cardinality() > before;
  }
}

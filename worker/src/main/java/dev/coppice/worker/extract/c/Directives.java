package dev.coppice.worker.extract.c;

import static dev.coppice.worker.extract.c.Token.AND;
import static dev.coppice.worker.extract.c.Token.ELLIPSIS;
import static dev.coppice.worker.extract.c.Token.END;
import static dev.coppice.worker.extract.c.Token.NAMESPACE;
import static dev.coppice.worker.extract.c.Token.NUMBER;
import static dev.coppice.worker.extract.c.Token.OR;
import static dev.coppice.worker.extract.c.Token.STRING;
import static dev.coppice.worker.extract.c.Token.WORD;
import static dev.coppice.worker.facts.Exprs.NONE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.worker.extract.FactsBuilder;
import dev.coppice.worker.facts.CFacts;
import dev.coppice.worker.facts.CFacts.CMark;
import dev.coppice.worker.facts.CFacts.COperation;
import dev.coppice.worker.facts.CFacts.IncludeForm;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Form;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.text.Bytes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Reads a file's tokens, and the facts of its directives on the way. The parser sees no directive:
 * they may stand anywhere, and in large headers they are most of the text.
 */
final class Directives {
  /** Each level of conditionals reads its tokens again, so deeper ones are not checked. */
  private static final int MAX_NESTING = 1_000;

  private final FactsBuilder out;
  private final Lexer lexer;
  private final Tokens code;
  private final Tokens line;
  private final Edits edits;
  private final Phrases phrases;
  private final int macroFlags;
  private final Deque<Branches> open = new ArrayDeque<>();
  private int deadFrom;

  /** The next token of the condition that is being read. */
  private int next;

  Directives(FactsBuilder out, Tokens code, Edits edits, Language language) {
    this.out = out;
    this.code = code;
    this.edits = edits;
    lexer = new Lexer(out.source());
    line = new Tokens(out.source(), language != Language.C, 64);
    phrases = new Phrases(out, line);
    macroFlags = Space.MACRO | (language == Language.C ? Flag.PRIVATE : 0);
  }

  void readFile() {
    int length = out.source().length;
    for (int at = lexer.code(code, 0, length); at < length; at = lexer.code(code, at, length)) {
      line.truncate(0);
      int end = lexer.directive(line, at);
      edits.blankBytes(at, end);
      read(end);
      at = end;
    }
  }

  private void read(int end) {
    if (line.reads(1, "define")) {
      if (line.kind(2) >= WORD && !isDead()) {
        define();
      }
    } else if (line.reads(1, "include")
        || line.reads(1, "import")
        || line.reads(1, "include_next")) {
      include(end);
    } else if (line.reads(1, "if") || line.reads(1, "ifdef") || line.reads(1, "ifndef")) {
      open.push(new Branches(condition(), isDead()));
      branch(open.element(), end);
    } else if (line.reads(1, "undef")) {
      out.markReference(reference(2), CMark.UNDEFINED);
    } else if (open.isEmpty()) {
      return;
    } else if (line.reads(1, "endif")) {
      dropDeadCode();
      Branches branches = open.pop();
      if (open.size() < MAX_NESTING) {
        branches.end(code, edits);
      } else {
        out.truncate();
      }
      mark(branches.current);
    } else if (line.reads(1, "else") || Bytes.reads(line.source, line.start(1), "elif")) {
      dropDeadCode();
      branch(open.element(), end);
    }
  }

  private void branch(Branches branches, int end) {
    int before = branches.current;
    int test = test();
    branches.dead = branches.inDeadCode || (line.count() == 3 && line.reads(2, "0"));
    if (test == NONE || isGuard(end)) {
      branches.current = branches.remaining;
    } else {
      branches.current = both(branches.remaining, test);
      branches.remaining = both(branches.remaining, out.operation(COperation.NOT, test));
    }
    branches.begin(code.count());
    deadFrom = branches.inDeadCode ? deadFrom : code.count();
    mark(before);
  }

  private void dropDeadCode() {
    if (isDead()) {
      edits.blank(deadFrom, code.count());
      code.truncate(deadFrom);
    }
  }

  private boolean isDead() {
    return !open.isEmpty() && open.element().dead;
  }

  private int condition() {
    return open.isEmpty() ? NONE : open.element().current;
  }

  private void mark(int before) {
    if (condition() != before) {
      int at = line.start(0);
      out.value(out.mark(out.declareAt(Kind.BLOCK, NONE, 0, at), CMark.CONDITION), condition());
    }
  }

  /**
   * Whether the line starts a guard: the first {@code #ifndef}, before any code, and its define.
   */
  private boolean isGuard(int end) {
    if (open.size() > 1 || code.count() > 0 || out.declCount() > 1 || !line.reads(1, "ifndef")) {
      return false;
    }
    Tokens following = new Tokens(line.source, false, 8);
    lexer.directive(following, lexer.code(following, end, line.source.length));
    return following.reads(1, "define")
        && following.count() <= 4
        && following.reads(2, text(line.start(2), line.end(2)));
  }

  private int test() {
    if (line.reads(1, "else")) {
      return NONE;
    }
    boolean negated = line.reads(1, "ifndef") || line.reads(1, "elifndef");
    if (negated || line.reads(1, "ifdef") || line.reads(1, "elifdef")) {
      int defined = out.operation(COperation.DEFINED, reference(2));
      return negated ? out.operation(COperation.NOT, defined) : defined;
    }
    next = 2;
    return either();
  }

  private int either() {
    int value = all();
    while (line.kind(next) == OR) {
      next++;
      value = out.operation(COperation.OR, value, all());
    }
    return value;
  }

  private int all() {
    int value = comparison();
    while (line.kind(next) == AND) {
      next++;
      value = both(value, comparison());
    }
    return value;
  }

  /** A macro that is compared with a number is taken for the version of something recent. */
  private int comparison() {
    int from = next;
    int value = operand();
    boolean compared = false;
    for (int kind = line.kind(next);
        kind != AND && kind != OR && kind != END && kind != ')';
        kind = line.kind(next)) {
      compared = true;
      operand();
    }
    if (!compared) {
      return value;
    }
    boolean named = out.op(value).isReference();
    if (named && line.reads(from + 1, "<")) {
      return out.operation(COperation.NOT, value);
    }
    return named && (line.reads(from + 1, ">") || line.reads(from + 1, ">="))
        ? value
        : out.operation(COperation.UNDECIDED);
  }

  private int operand() {
    int token = next++;
    int kind = line.kind(token);
    if (kind == '!') {
      return out.operation(COperation.NOT, operand());
    }
    if (kind == '(') {
      int value = either();
      next++;
      return value;
    }
    if (kind == NUMBER) {
      int always = out.operation(COperation.TRUE);
      return line.reads(token, "0") ? out.operation(COperation.NOT, always) : always;
    }
    if (line.reads(token, "defined")) {
      boolean enclosed = line.kind(next) == '(';
      next += enclosed ? 3 : 1;
      return out.operation(COperation.DEFINED, reference(token + (enclosed ? 2 : 1)));
    }
    return kind >= WORD ? reference(token) : out.operation(COperation.UNDECIDED);
  }

  private int both(int one, int other) {
    return one == NONE ? other : out.operation(COperation.AND, one, other);
  }

  private int reference(int token) {
    return line.kind(token) < WORD
        ? NONE
        : out.reference(phrases.name(token), Space.MACRO, line.start(token));
  }

  private void include(int lineEnd) {
    boolean angled = line.kind(2) == '<';
    if (!angled && line.kind(2) != STRING) {
      reference(2);
      return;
    }
    int start = line.start(2) + 1;
    int end = start;
    while (end < lineEnd && line.source[end] != (angled ? '>' : '"')) {
      end++;
    }
    if (start < end && end < lineEnd) {
      List<Form> forms = new ArrayList<>(angled ? List.of(IncludeForm.ANGLED) : List.of());
      forms.addAll(condition() != NONE ? List.of(IncludeForm.CONDITIONAL) : List.of());
      forms.addAll(line.reads(1, "include_next") ? List.of(IncludeForm.NEXT) : List.of());
      String specifier = text(start, end);
      out.addImport(specifier, "", "", EdgeKind.IMPORT, start, end, forms.toArray(Form[]::new));
      if (CFacts.mayBeFragment(specifier, angled)) {
        out.reference(out.name(CFacts.FRAGMENT), 0, NONE);
      }
    }
  }

  private void define() {
    int count = line.count();
    int macro =
        out.declare(
            Kind.MACRO, phrases.name(2), macroFlags, line.start(2), line.start(0), line.end(count));
    if (count == 3 || (count == 4 && line.kind(3) < WORD)) {
      out.mark(macro, CMark.ZERO, line.reads(3, "0"));
      return;
    }
    int outer = out.enter(macro);
    int body = 3;
    if (line.kind(3) == '(' && line.start(3) == line.end(2)) {
      out.mark(macro, CMark.FUNCTION_LIKE);
      for (body++; body < count && line.kind(body - 1) != ')'; body++) {
        parameter(body);
      }
    }
    if (line.end(count) - line.start(body) > Phrases.LONGEST_SHOWN) {
      out.set(macro, Decls.HEAD_END, line.start(body));
    }
    line.pair();
    out.value(macro, phrases.read(body, count));
    out.enter(outer);
    for (int at = body; at + 2 < count; at++) {
      if (line.kind(at) == NAMESPACE && line.kind(at + 1) == WORD && line.kind(at + 2) == '{') {
        int opened = phrases.declare(Kind.NAMESPACE, at + 1, Space.TYPE | Flag.TRANSPARENT);
        out.unflag(out.mark(opened, CMark.OPENED_BY_MACRO), Flag.SYMBOL);
      }
    }
  }

  private void parameter(int token) {
    if (line.kind(token) >= WORD) {
      int variadic = line.kind(token + 1) == ELLIPSIS ? Flag.VARIADIC : 0;
      phrases.declare(Kind.PARAMETER, token, Space.ANY | Flag.LOCAL | variadic);
    } else if (line.kind(token) == ELLIPSIS && line.kind(token - 1) < WORD) {
      int at = line.start(token);
      out.declare(Kind.PARAMETER, NONE, Flag.LOCAL | Flag.VARIADIC, at, at, line.end(token));
    }
  }

  private String text(int start, int end) {
    return new String(line.source, start, end - start, UTF_8);
  }
}

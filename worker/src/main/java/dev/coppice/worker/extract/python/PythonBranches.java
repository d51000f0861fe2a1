package dev.coppice.worker.extract.python;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.PythonFacts.PythonMark;
import dev.coppice.worker.facts.PythonFacts.PythonOperation;
import java.util.BitSet;

/**
 * The branches of a module or a class that a type checker decides without running them: by Python's
 * version, by the platform, or by {@code TYPE_CHECKING}.
 */
final class PythonBranches extends Part {
  private final PythonExtractor python;

  /** The bytes of the branches for a version or a platform, and where each starts. */
  private final BitSet variants = new BitSet();

  private final BitSet starts = new BitSet();

  PythonBranches(PythonExtractor python) {
    super(python);
    this.python = python;
  }

  /** Declares a guarded block for each branch of an {@code if} statement that has such a test. */
  void declare(int statement) {
    if (out.kind(python.variables.owner()).isFunction()) {
      return;
    }
    int reached = NONE;
    boolean first = true;
    for (int clause = statement; clause != NONE; clause = nextClause(statement, clause)) {
      boolean last = tree.is(clause, "else_clause");
      int own = last ? NONE : condition(tree.firstNamed(clause));
      int guard = first ? own : last ? reached : both(reached, own);
      int body = tree.child(clause, last ? "body" : "consequence");
      if (guard != NONE && body != NONE) {
        out.value(out.mark(declare(Kind.BLOCK, NONE, body, 0), PythonMark.GUARDED), guard);
        if (!python.imports.isForChecker(tree.firstNamed(statement), true)) {
          variants.set(tree.start(body), tree.end(body));
          starts.set(tree.start(body));
        }
      }
      reached = first ? not(own) : both(reached, not(own));
      first = false;
    }
  }

  /** Whether a statement declares a name anew, as the earlier declaration is for another case. */
  boolean isOtherVariant(int earlier, int statement) {
    int at = out.get(earlier, Decls.START);
    return variants.get(tree.start(statement))
        && variants.get(at)
        && starts.previousSetBit(tree.start(statement)) > at;
  }

  private int nextClause(int statement, int clause) {
    int next = tree.nextNamed(clause == statement ? tree.child(statement, "consequence") : clause);
    return tree.is(next, "elif_clause") || tree.is(next, "else_clause") ? next : NONE;
  }

  /** A condition's expression, or -1 where only running it would tell. */
  private int condition(int node) {
    int first = tree.firstNamed(node);
    return switch (tree.kind(node)) {
      case "identifier", "attribute" ->
          python.imports.isForChecker(node, true) ? out.operation(PythonOperation.CHECKING) : NONE;
      case "parenthesized_expression" -> condition(first);
      case "not_operator" -> not(condition(first));
      case "boolean_operator" ->
          tree.has(node, "and")
              ? both(condition(first), condition(tree.lastNamed(node)))
              : not(both(not(condition(first)), not(condition(tree.lastNamed(node)))));
      case "comparison_operator" -> comparison(node, first, tree.lastNamed(node));
      case "call" ->
          reads(first, "sys.platform.startswith")
              ? platform(tree.firstNamed(tree.child(node, "arguments")))
              : NONE;
      default -> NONE;
    };
  }

  private int comparison(int node, int left, int right) {
    if (tree.nextNamed(left) != right) {
      return NONE;
    }
    if (reads(left, "sys.platform")) {
      return tree.has(node, "==")
          ? platform(right)
          : tree.has(node, "!=") ? not(platform(right)) : NONE;
    }
    int minor = tree.nextNamed(tree.firstNamed(right));
    if (!(reads(left, "sys.version_info") || reads(left, "sys.version_info[:2]"))
        || !reads(tree.firstNamed(right), "3")
        || !text(minor).matches("\\d{1,3}")) {
      return NONE;
    }
    int since = out.namedOperation(PythonOperation.SINCE_VERSION, name(minor));
    return tree.has(node, ">=") ? since : tree.has(node, "<") ? not(since) : NONE;
  }

  private int platform(int string) {
    int content = tree.childOfKind(string, "string_content");
    return content == NONE ? NONE : out.namedOperation(PythonOperation.ON_PLATFORM, name(content));
  }

  private int not(int condition) {
    return out.derived(PythonOperation.NOT, condition);
  }

  private int both(int one, int other) {
    return one == NONE && other == NONE ? NONE : out.operation(PythonOperation.BOTH, one, other);
  }
}

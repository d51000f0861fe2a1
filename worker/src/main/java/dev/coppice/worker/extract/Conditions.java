package dev.coppice.worker.extract;

import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Narrowing: what a condition shows about a subject, which is a variable or a path such as {@code
 * this.state}. A language says which of its nodes are connectives, tests and exits, and passes each
 * use of a possible subject through {@link #read}. In the code that a test guards, a use with the
 * subject's text then has the narrower value. Assignments in other branches are not followed.
 */
public abstract class Conditions extends Part {
  /** The part that a node plays in a condition. The operands are its named children. */
  protected enum Role {
    NOT,
    AND,
    OR,
    PARENTHESES,
    /** Anything else, which {@link Conditions#shownBy} is asked about. */
    ATOM
  }

  /**
   * A subject's narrower value.
   *
   * @param key the subject's text, as an index into {@link Conditions#subjects}
   * @param variable the reference with which the subject starts, or -1
   */
  private record Fact(int node, int key, int variable, int value) {}

  /** What a condition shows if it is true, and if it is false. */
  public static final class Test {
    public static final Test NOTHING = new Test(List.of(), List.of());

    private final List<Fact> ifTrue;
    private final List<Fact> ifFalse;

    private Test(List<Fact> ifTrue, List<Fact> ifFalse) {
      this.ifTrue = ifTrue;
      this.ifFalse = ifFalse;
    }

    public boolean isEmpty() {
      return ifTrue.isEmpty() && ifFalse.isEmpty();
    }

    public Test negated() {
      return isEmpty() ? this : new Test(/* ifTrue= */ ifFalse, /* ifFalse= */ ifTrue);
    }

    private List<Fact> given(boolean outcome) {
      return outcome ? ifTrue : ifFalse;
    }
  }

  private static final int LENGTH_SLOTS = 256;

  private final boolean hasUnions;
  private final NameTable subjects = new NameTable();

  /** The expressions of the nodes that were noted inside conditions. */
  private final ScopedNames noted = new ScopedNames();

  /** The facts that hold, as a stack, and for each the index of the one that it hides. */
  private final List<Fact> facts = new ArrayList<>();

  private final Ints hidden = new Ints();

  /** For each fact, what {@link #declareAssumed} gave. */
  private final Ints declared = new Ints();

  /** For each subject, the index of its latest fact. */
  private final ScopedNames latest = new ScopedNames();

  /** Counts the facts by the length of their subjects, so that most uses need no lookup. */
  private final int[] lengths = new int[LENGTH_SLOTS];

  private final Ints pendingLinks = new Ints();
  private int openConditions;
  private int lastValue = NONE;

  /** With unions, {@code x is A || x is B} shows that x is one of the two; without, nothing. */
  protected Conditions(Part whole, boolean hasUnions) {
    super(whole);
    this.hasUnions = hasUnions;
  }

  protected abstract Role roleOf(int node);

  /** What an atom that has just been visited shows: see {@link #is} and {@link #shows}. */
  protected abstract Test shownBy(int atom, int value);

  /** Whether the code after a statement or a block does not run. */
  protected abstract boolean leaves(int statement);

  /** The value of a negation, or of a connective with the given operands. */
  protected int valueOf(Role connective, int left, int right) {
    return NONE;
  }

  /** Visits code of which an object like {@code wanted} is expected. */
  protected int visitAs(int node, int wanted) {
    return visit(node);
  }

  /** The value of a use of a name or a path, given the tests that hold where it stands. */
  public final int read(int node, int value) {
    Fact fact = factAbout(node);
    return note(node, fact == null ? value : out.narrowed(value, fact.value, fact.variable));
  }

  /** Keeps a node's expression for {@link #valueAt}, if it is part of a condition. */
  public final int note(int node, int value) {
    if (openConditions > 0) {
      noted.put(node, NONE, value);
    }
    return value;
  }

  /** The expression of a node that was read or noted in a condition, or -1. */
  public final int valueAt(int node) {
    return node == NONE ? NONE : noted.get(node, NONE);
  }

  /** The test of whether a subject is an object like another. */
  public final Test is(int subject, int object) {
    int value = valueAt(subject);
    return object == NONE
        ? Test.NOTHING
        : shows(subject, out.is(value, object, true), out.is(value, object, false));
  }

  /** The test after which a subject has one of two values; -1 leaves it as it was. */
  public final Test shows(int subject, int ifTrue, int ifFalse) {
    return new Test(factOf(subject, ifTrue), factOf(subject, ifFalse));
  }

  /** Visits a condition. */
  public final Test test(int condition) {
    return test(condition, NONE);
  }

  /** Visits what a {@code switch} tests, and returns its value. */
  public final int visitSubject(int node) {
    openConditions++;
    int value = note(node, visit(node));
    openConditions--;
    return value;
  }

  /** Visits an {@code and} or an {@code or} outside a condition, and returns its value. */
  public final int logical(int node, int wanted) {
    test(node, wanted);
    return lastValue;
  }

  /** Visits code that runs only if a test has an outcome, such as the body of a loop. */
  public final int under(Test test, boolean outcome, int node, int wanted) {
    int mark = mark();
    assume(test, outcome, tree.start(node));
    int value = visitAs(node, wanted);
    release(mark, node);
    return value;
  }

  /**
   * Visits an {@code if} or a conditional expression, and returns its value. The node's named
   * children besides the two given are what runs otherwise. If one side leaves, the other's outcome
   * holds afterwards.
   */
  public final int branch(int node, int condition, int consequence, int wanted) {
    Test test = test(condition);
    int value = under(test, true, consequence, wanted);
    int mark = mark();
    int alternatives = 0;
    int last = NONE;
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
      if (each != condition && each != consequence) {
        alternatives++;
        last = each;
        assume(alternatives == 1 ? test : Test.NOTHING, false, tree.start(each));
        int other = visitAs(each, wanted);
        value = hasUnions ? out.either(value, other) : out.first(value, other);
      }
    }
    release(mark, node);
    if (!test.isEmpty() && leaves(consequence)) {
      assume(test, false, tree.end(node));
    } else if (!test.isEmpty() && alternatives == 1 && leaves(last)) {
      assume(test, true, tree.end(node));
    }
    return value;
  }

  /** Visits an {@code elif} that is a child of a {@link #branch}, and returns its body's value. */
  public final int elseIf(int condition, int body) {
    Test test = test(condition);
    int value = under(test, true, body, NONE);
    assume(test, false, tree.end(body));
    return value;
  }

  /** Takes a test's outcome for granted, from a byte until the next {@link #release}. */
  public final void assume(Test test, boolean outcome, int from) {
    List<Fact> given = test.given(outcome);
    for (int i = 0; i < given.size(); i++) {
      Fact fact = given.get(i);
      push(fact);
      int decl = declareAssumed(fact.node, fact.value, from);
      declared.values[declared.size - 1] = decl;
    }
  }

  /**
   * May declare a narrowing, for a subject that code can use without naming it, and return it. Its
   * range is then stretched over the code that is visited while it holds.
   */
  protected int declareAssumed(int subject, int value, int from) {
    return NONE;
  }

  /** Ends what tests have shown about the target of an assignment. */
  public final void assigned(int target) {
    Fact fact = factAbout(target);
    if (fact != null) {
      push(new Fact(target, fact.key, NONE, NONE));
    }
  }

  /** Starts a block or a function, at whose end {@link #release} drops what was assumed in it. */
  public final int mark() {
    return facts.size();
  }

  /** Drops what was assumed since a mark, at the end of a node. */
  public final void release(int mark, int node) {
    while (facts.size() > mark) {
      int decl = declared.get(--declared.size);
      if (decl != NONE) {
        out.set(decl, Decls.END, Math.max(out.get(decl, Decls.END), tree.end(node)));
      }
      Fact fact = facts.remove(facts.size() - 1);
      latest.put(fact.key, NONE, hidden.get(--hidden.size));
      lengths[slotOf(fact.node)]--;
    }
  }

  /** The test that passes if any of some does, as for the labels of one {@code case}. */
  public final Test anyOf(List<Test> tests) {
    return join(tests, false);
  }

  private Test test(int node, int wanted) {
    Role role = roleOf(node);
    if (role == Role.AND || role == Role.OR) {
      return chain(node, role, wanted);
    }
    if (role == Role.PARENTHESES) {
      return test(tree.firstNamed(node), wanted);
    }
    if (role == Role.NOT) {
      Test operand = test(tree.lastNamed(node), NONE);
      lastValue = valueOf(role, lastValue, NONE);
      return operand.negated();
    }
    openConditions++;
    int value = visitAs(node, wanted);
    Test test = shownBy(node, value);
    openConditions--;
    lastValue = value;
    return test;
  }

  /** Takes {@code a && b && c} as one list, so that each operand is assumed only once. */
  private Test chain(int node, Role role, int wanted) {
    // Links nest to the left, so each starts with the next.
    int links = pendingLinks.size;
    int first = node;
    for (; roleOf(first) == role; first = tree.firstNamed(first)) {
      pendingLinks.add(first);
    }
    int mark = mark();
    Test test = test(first, NONE);
    int value = lastValue;
    List<Test> tests = new ArrayList<>();
    tests.add(test);
    while (pendingLinks.size > links) {
      int link = pendingLinks.get(--pendingLinks.size);
      for (int each = tree.nextNamed(tree.firstNamed(link));
          each != NONE;
          each = tree.nextNamed(each)) {
        assume(test, role == Role.AND, tree.start(each));
        test = test(each, link == node ? wanted : NONE);
        value = valueOf(role, value, lastValue);
        tests.add(test);
      }
    }
    release(mark, node);
    lastValue = value;
    return join(tests, role == Role.AND);
  }

  /** Joins tests of which all must come out as {@code outcome} for the whole to do so. */
  private Test join(List<Test> tests, boolean outcome) {
    List<Fact> all = List.of();
    boolean shared = hasUnions;
    for (int i = 0; i < tests.size(); i++) {
      List<Fact> given = tests.get(i).given(outcome);
      if (!given.isEmpty()) {
        all = all.isEmpty() ? new ArrayList<>() : all;
        all.addAll(given);
      }
      shared &= !tests.get(i).given(!outcome).isEmpty();
    }
    List<Fact> some = shared ? common(tests, !outcome) : List.of();
    if (all.isEmpty() && some.isEmpty()) {
      return Test.NOTHING;
    }
    return outcome ? new Test(all, some) : new Test(some, all);
  }

  /** For each subject that all the tests narrow, the union of what they make of it. */
  private List<Fact> common(List<Test> tests, boolean outcome) {
    Map<Integer, List<Fact>> bySubject = new LinkedHashMap<>();
    for (Test test : tests) {
      Map<Integer, Fact> last = new HashMap<>();
      test.given(outcome).forEach(fact -> last.put(fact.key, fact));
      last.forEach((key, fact) -> bySubject.computeIfAbsent(key, k -> new ArrayList<>()).add(fact));
    }
    List<Fact> common = new ArrayList<>();
    for (List<Fact> options : bySubject.values()) {
      if (options.size() == tests.size()) {
        int start = out.startList();
        options.forEach(option -> out.push(option.value));
        Fact any = options.get(0);
        common.add(new Fact(any.node, any.key, any.variable, out.union(out.endList(start))));
      }
    }
    return common;
  }

  private List<Fact> factOf(int subject, int value) {
    if (value == NONE || tree.start(subject) == tree.end(subject)) {
      return List.of();
    }
    int root = valueAt(subject);
    while (out.op(root) == Op.MEMBER || out.op(root) == Op.NARROWED) {
      root = out.operand(root, Exprs.FIRST);
    }
    int offset = out.op(root) == Op.NAME ? out.operand(root, Exprs.OFFSET) : NONE;
    boolean named = offset >= tree.start(subject) && offset < tree.end(subject);
    return List.of(new Fact(subject, keyOf(subject), named ? root : NONE, value));
  }

  private @Nullable Fact factAbout(int node) {
    int index = lengths[slotOf(node)] == 0 ? NONE : latest.get(keyOf(node), NONE);
    return index == NONE || facts.get(index).value == NONE ? null : facts.get(index);
  }

  private void push(Fact fact) {
    hidden.add(latest.get(fact.key, NONE));
    latest.put(fact.key, NONE, facts.size());
    facts.add(fact);
    declared.add(NONE);
    lengths[slotOf(fact.node)]++;
  }

  private int keyOf(int node) {
    return subjects.intern(out.source(), tree.start(node), tree.end(node));
  }

  private int slotOf(int node) {
    return (tree.end(node) - tree.start(node)) & (LENGTH_SLOTS - 1);
  }
}

package dev.coppice.worker.extract.python;

import dev.coppice.worker.extract.Ints;
import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.PythonFacts.PythonForm;
import dev.coppice.worker.facts.PythonFacts.PythonMark;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.text.Bytes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Marks pytest's fixtures, and the parameters and strings that ask for one. Whether pytest collects
 * a file or a class depends on its configuration, so the server decides that.
 */
final class PytestRequests extends Part {
  private static final Set<String> FIXTURES =
      Set.of(
          "pytest.fixture",
          "pytest.yield_fixture",
          "pytest_asyncio.fixture",
          "_pytest.fixtures.fixture");

  /** What the decorators and marks of a function, a class or the file pass to a test. */
  private static final class Given {
    final Set<String> names = new HashSet<>();

    /** How many of the first parameters get a mock. */
    int mocks;

    /** How many of the last get an example from Hypothesis. */
    int examples;

    /** Whether the text does not tell which parameters are meant. */
    boolean unknown;
  }

  private final PythonExtractor python;
  private final Map<Integer, Given> given = new HashMap<>();
  private final Set<Integer> requested = new HashSet<>();

  PytestRequests(PythonExtractor python) {
    super(python);
    this.python = python;
  }

  void noteDecorators(int decl, int node) {
    for (int each = tree.firstNamed(node);
        tree.is(each, "decorator");
        each = tree.nextNamed(each)) {
      int decorator = tree.firstNamed(each);
      int callee = tree.is(decorator, "call") ? tree.first(decorator) : decorator;
      if (out.kind(decl).isFunction() && FIXTURES.contains(python.imports.origin(callee))) {
        fixture(decl, python.argumentAt(tree.child(decorator, "arguments"), NONE, "name"));
      } else {
        noteMark(decl, decorator);
      }
    }
  }

  void noteParameters(int function, int definition, boolean receives) {
    boolean isTest = Bytes.reads(out.source(), tree.start(tree.child(definition, "name")), "test");
    if (!isTest
        && !out.has(function, PythonMark.FIXTURE)
        && !out.has(function, PythonMark.NAMED_FIXTURE)) {
      return;
    }
    Given all = givenTo(function);
    Ints names = new Ints();
    int list = tree.child(definition, "parameters");
    for (int each = tree.firstNamed(list); each != NONE; each = tree.nextNamed(each)) {
      int name = tree.is(each, "typed_parameter") ? tree.firstNamed(each) : each;
      if (tree.is(name, "identifier")) {
        names.add(name);
      }
    }
    for (int i = all.mocks + (receives ? 1 : 0);
        !all.unknown && i < names.size() - all.examples;
        i++) {
      if (!all.names.contains(text(names.get(i)))) {
        request(names.get(i));
      }
    }
  }

  void noteCall(int function, int arguments) {
    int name = python.lastName(function);
    if (reads(name, "getfixturevalue")
        || (reads(name, "usefixtures")
            && python.imports.origin(function).equals("pytest.mark.usefixtures"))) {
      for (int each = tree.firstNamed(arguments); each != NONE; each = tree.nextNamed(each)) {
        request(python.content(each));
      }
    }
  }

  void noteAssigned(int target, int value) {
    boolean plugins = reads(target, "pytest_plugins") && python.variables.owner() == Decls.FILE;
    if (!plugins && !reads(target, "pytestmark")) {
      return;
    }
    boolean several =
        tree.is(value, "list") || tree.is(value, "tuple") || tree.is(value, "expression_list");
    for (int each = several ? tree.firstNamed(value) : value;
        each != NONE;
        each = several ? tree.nextNamed(each) : NONE) {
      int path = python.content(each);
      if (!plugins) {
        noteMark(python.variables.owner(), each);
      } else if (path != NONE) {
        out.addMention(
            text(path), "", EdgeKind.LAZY, tree.start(path), tree.end(path), PythonForm.PLUGIN);
      }
    }
  }

  private void fixture(int function, int nameArgument) {
    int name = python.content(nameArgument);
    boolean renamed =
        nameArgument != NONE && (name == NONE || name(name) != out.get(function, Decls.NAME));
    out.mark(function, renamed ? PythonMark.NAMED_FIXTURE : PythonMark.FIXTURE);
    if (renamed && name != NONE) {
      int alias = declareIn(python.variables.owner(), Kind.ALIAS, name, name, Space.LABEL);
      out.value(alias, out.declared(function));
    }
  }

  /** Notes which parameters a decorator or a mark fills. */
  private void noteMark(int decl, int call) {
    if (!tree.is(call, "call")) {
      return;
    }
    int callee = tree.first(call);
    int name = python.lastName(callee);
    int arguments = tree.child(call, "arguments");
    boolean ofPatch = reads(python.lastName(tree.firstNamed(callee)), "patch");
    if (reads(name, "parametrize")) {
      parametrize(givenBy(decl), arguments);
    } else if (reads(name, "patch") || (ofPatch && reads(name, "object"))) {
      givenBy(decl).mocks +=
          python.argumentAt(arguments, reads(name, "patch") ? 1 : 2, "new") == NONE ? 1 : 0;
    } else if (reads(name, "given")) {
      for (int each = tree.firstNamed(arguments); each != NONE; each = tree.nextNamed(each)) {
        if (tree.is(each, "keyword_argument")) {
          givenBy(decl).names.add(text(tree.first(each)));
        } else {
          givenBy(decl).examples++;
        }
      }
    }
  }

  /** An indirect parameter still gets its fixture, which is given the value. */
  private void parametrize(Given to, int arguments) {
    int indirect = python.argumentAt(arguments, 2, "indirect");
    if (!tree.is(indirect, "true")) {
      Set<String> names = new HashSet<>();
      Set<String> throughFixture = new HashSet<>();
      to.unknown |= !addNames(python.argumentAt(arguments, 0, "argnames"), names);
      addNames(indirect, throughFixture);
      names.removeAll(throughFixture);
      to.names.addAll(names);
    }
  }

  /** Reads {@code "a, b"} or {@code ["a", "b"]}, and returns whether all of it was written out. */
  private boolean addNames(int node, Set<String> names) {
    if (tree.is(node, "string")) {
      for (String name : text(python.content(node)).split(",", -1)) {
        names.add(name.strip());
      }
      return python.content(node) != NONE;
    }
    boolean written =
        tree.is(node, "list")
            || tree.is(node, "tuple")
            || tree.is(node, "parenthesized_expression");
    for (int each = tree.firstNamed(node); written && each != NONE; each = tree.nextNamed(each)) {
      written = addNames(each, names);
    }
    return written;
  }

  private Given givenBy(int decl) {
    return given.computeIfAbsent(decl, unused -> new Given());
  }

  private Given givenTo(int function) {
    Given all = new Given();
    for (int scope = function; scope != NONE; scope = out.get(scope, Decls.SCOPE)) {
      Given own = given.get(scope);
      if (own != null) {
        all.names.addAll(own.names);
        all.mocks += own.mocks;
        all.examples += own.examples;
        all.unknown |= own.unknown;
      }
    }
    return all;
  }

  private void request(int name) {
    if (name != NONE) {
      out.markReference(reference(name, Space.VALUE), PythonMark.REQUEST);
      if (requested.add(name(name))) {
        out.addMention(
            text(name), "", EdgeKind.LAZY, tree.start(name), tree.end(name), PythonForm.REQUESTED);
      }
    }
  }
}

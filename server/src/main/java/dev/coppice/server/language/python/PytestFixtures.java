package dev.coppice.server.language.python;

import com.google.common.collect.Lists;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.ConventionRules;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.PythonFacts.PythonForm;
import dev.coppice.worker.facts.PythonFacts.PythonMark;
import dev.coppice.worker.facts.Space;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the fixture that pytest would inject: from the classes around a test, its module, each
 * {@code conftest.py} upwards, the plugins that those name, and last pytest's own.
 */
final class PytestFixtures extends RuleSet implements ConventionRules {
  /** The modules of pytest's own fixtures. */
  private static final Map<String, String> BUILT_IN =
      Map.of(
          "tmp_path", "_pytest.tmpdir",
          "tmp_path_factory", "_pytest.tmpdir",
          "monkeypatch", "_pytest.monkeypatch",
          "capsys", "_pytest.capture",
          "capfd", "_pytest.capture",
          "caplog", "_pytest.logging",
          "recwarn", "_pytest.recwarn",
          "pytestconfig", "_pytest.fixtures",
          "cache", "_pytest.cacheprovider");

  private final PythonRules python;
  private final PythonResolver resolver;
  private final Cache<Unit, List<Decl>> providers;

  PytestFixtures(Binder binder, PythonRules python, PythonResolver resolver) {
    super(binder);
    this.python = python;
    this.resolver = resolver;
    this.providers = binder.cache(List.of());
  }

  /** A parameter that no fixture fills is its own definition. */
  @Override
  public Binding lookup(Site site, Binding found) {
    if (!site.has(PythonMark.REQUEST)) {
      return found;
    }
    for (Decl parameter : site.scope().declared(site.name())) {
      if (parameter.nameAt() == site.offset()) {
        return injected(parameter).or(() -> Binding.of(parameter));
      }
    }
    return find(site.name(), site.scope());
  }

  /** What the fixture of a parameter returns or yields. */
  Value valueOf(Decl parameter) {
    Binding found = isRequest(parameter) ? injected(parameter) : Binding.ABSENT;
    if (!found.hasDecls()) {
      return Value.UNKNOWN;
    }
    Decl fixture = found.first();
    Value written = values.writtenType(fixture);
    if (!fixture.has(PythonMark.GENERATOR) || !written.isKnown()) {
      return python.held(fixture);
    }
    // Such a fixture is often annotated with what it yields.
    return switch (PythonTyping.standardName(written)) {
      case "Generator",
          "Iterator",
          "Iterable",
          "AsyncGenerator",
          "AsyncIterator",
          "AsyncIterable" ->
          python.protocols.item(written, fixture.unit());
      default -> values.of(fixture.unit(), fixture.valueExpr());
    };
  }

  /** The names under which a fixture is injected instead of its own. */
  static List<String> otherNames(Decl decl) {
    return decl.has(PythonMark.NAMED_FIXTURE)
        ? decl.scope().children(Kind.ALIAS).stream()
            .filter(
                alias ->
                    alias.nameAt() > decl.unit().decls().start(decl.id())
                        && alias.nameAt() < decl.nameAt())
            .map(Decl::name)
            .toList()
        : List.of();
  }

  private static boolean isRequest(Decl parameter) {
    Decl function = parameter.scope();
    if (!isFixture(function) && !function.name().startsWith("test")) {
      return false;
    }
    Unit unit = parameter.unit();
    return Arrays.stream(unit.references(parameter.name()))
        .anyMatch(each -> unit.exprs().offset(each) == parameter.nameAt());
  }

  private Binding injected(Decl parameter) {
    Decl function = parameter.scope();
    return isFixture(function) || isCollected(function)
        ? find(parameter.name(), function)
        : Binding.ABSENT;
  }

  private boolean isCollected(Decl test) {
    PytestConfig config = resolver.pytestConfig(test.file());
    for (Decl scope = test.scope(); !scope.isFile(); scope = scope.scope()) {
      if (!scope.kind().isClassLike() || !config.collectsClass(scope.name())) {
        return false;
      }
    }
    return config.collectsFile(test.file().path());
  }

  private Binding find(String name, Decl asker) {
    for (Decl scope = asker; !scope.isFile(); scope = scope.scope()) {
      if (scope.kind().isClassLike()) {
        for (Hierarchy.Layer layer :
            hierarchy.of(new Value.Variable(scope), asker.unit()).layers()) {
          Binding found = in(layer.holder(), name, asker);
          if (found.hasDecls()) {
            return found;
          }
        }
      }
    }
    for (Decl module : providers.get(asker.unit(), () -> providersOf(asker.unit()))) {
      Binding found = in(module, name, asker);
      if (found.hasDecls()) {
        return found;
      }
    }
    String own = BUILT_IN.get(name);
    Binding module = own == null ? Binding.ABSENT : python.modules.find(asker.file(), own);
    return module.hasDecls() ? in(module.first(), name, asker) : Binding.ABSENT;
  }

  /** The last one counts. A fixture that asks for its own name gets the one that it overrides. */
  private Binding in(Decl holder, String name, Decl asker) {
    for (int space : new int[] {Space.LABEL, Space.VALUE}) {
      Site site = Site.hidden(name, space, holder);
      Binding all =
          holder.isFile()
              ? python.names.inModule(holder, site)
              : scopes.declaredIn(holder, site, decl -> true);
      PythonMark wanted = space == Space.LABEL ? PythonMark.NAMED_FIXTURE : PythonMark.FIXTURE;
      for (Decl each : Lists.reverse(all.decls())) {
        if (each.has(wanted) && !each.equals(asker)) {
          return Binding.of(each);
        }
      }
    }
    return Binding.ABSENT;
  }

  /** The modules whose fixtures a file sees, nearest first. A later plugin overrides an earlier. */
  private List<Decl> providersOf(Unit unit) {
    Set<Decl> modules = new LinkedHashSet<>(List.of(unit.root()));
    for (SourceFile known : resolver.conftests(unit.file())) {
      SourceFile conftest = binder.snapshot().file(known.id());
      if (conftest != null) {
        modules.add(binder.unit(conftest).root());
      }
    }
    Deque<Decl> unread = new ArrayDeque<>(modules);
    while (!unread.isEmpty()) {
      Decl module = unread.remove();
      for (Import each : Lists.reverse(module.unit().imports())) {
        Binding plugin =
            each.is(PythonForm.PLUGIN)
                ? python.modules.find(module.file(), each.specifier())
                : Binding.ABSENT;
        if (plugin.hasDecls() && modules.add(plugin.first())) {
          unread.add(plugin.first());
        }
      }
    }
    return List.copyOf(modules);
  }

  private static boolean isFixture(Decl function) {
    return function.has(PythonMark.FIXTURE) || function.has(PythonMark.NAMED_FIXTURE);
  }
}

package dev.coppice.server.language.python;

import com.google.common.base.Suppliers;
import dev.coppice.server.bind.Site;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.project.Ecosystem;
import dev.coppice.server.project.Inventory;
import dev.coppice.server.project.Subproject;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Python project of the workspace, with pytest, unittest or Django's runner. */
public final class PythonPackage extends Subproject {
  private static final Pattern DECLARING =
      Pattern.compile("pyproject\\.toml|setup\\.(py|cfg)|requirements.*\\.(txt|in)|Pipfile");

  public static final Ecosystem ECOSYSTEM =
      new Ecosystem(
          Set.of(Language.PYTHON),
          Pattern.compile("pyproject\\.toml|setup\\.cfg|setup\\.py|Pipfile"),
          Pattern.compile(
              "\\.?pytest\\.(ini|toml)|tox\\.(ini|toml)|(poetry|uv|pdm|Pipfile)\\.lock"
                  + "|pylock.*\\.toml|\\.python-version|"
                  + DECLARING),
          Set.of(
              "import_module",
              "__import__",
              "iter_modules",
              "walk_packages",
              "run_module",
              "run_path",
              "spec_from_file_location",
              "import_string",
              "resolve_name"),
          List.of("subprocess", "os.system", "pexpect", "pytester", "playwright", "selenium"),
          PythonPackage::new);

  private static final Pattern NAME = Pattern.compile("(?m)\\bname\\s*=\\s*[\"']?([\\w.-]+)");
  private static final Pattern WORD = Pattern.compile("([A-Za-z][\\w.-]*)");
  private static final Pattern OBJECT =
      Pattern.compile("=\\s*[\"']?([A-Za-z_][\\w.]*)(?::[\\w.]+|(?<=\\.\\w{1,99}))");
  private static final Pattern PLUGINS =
      Pattern.compile("(?is)entry[_-]points(.*?)(?=\\n\\[(?![^\\n]*entry[_-]points)|\\z)");
  private static final Pattern SCRIPTS = Pattern.compile("(?s)scripts](.*?)(?=\\n\\[|\\z)");
  private static final Pattern LOADED =
      Pattern.compile(
          "(?:(?<![\\w-])-p[\\s\"',]*|--ds[= ]|DJANGO_SETTINGS_MODULE[\\s\"'=]+)([\\w.]+)");
  private static final Pattern DISCOVER =
      Pattern.compile("unittest[^\\n]*(?:-p|--pattern)[\\s=\\\\\"']+([\\w*?.]+)");
  private static final Pattern BY_DJANGO =
      Pattern.compile(
          "(.*/)?((models|admin|apps|urls|tasks|signals|checks|\\w*settings\\w*)(\\.py|/.*)"
              + "|(migrations|templatetags|management/commands)/.*)");
  private static final Pattern STARTED =
      Pattern.compile(
          "(.*/)?(__main__|main|app|manage|[wa]sgi|conf|noxfile|fabfile|\\w+\\.conf|sitecustomize)\\.py"
              + "|(.*/)?(alembic|migrations)/.*");
  private static final Pattern STATEMENT =
      Pattern.compile("(?m)^(if __name__\\b|[\\w.]++\\(|(for|while|with) .*:$)");
  private static final List<String> USUAL_TESTS = List.of("test*.py", "*_test.py", "*_tests.py");

  private final String declarations;
  private final Map<Path, Optional<Map.Entry<Path, PytestConfig>>> configs = new HashMap<>();
  private final Supplier<List<String>> discovered =
      Suppliers.memoize(() -> matches(DISCOVER, runnerSettings()));
  private final Supplier<Boolean> usesDjango =
      Suppliers.memoize(() -> sources().stream().anyMatch(Django::importsDjango));
  private final Supplier<Set<Path>> plugins = Suppliers.memoize(() -> modulesIn(PLUGINS));
  private final Supplier<Set<Path>> scripts = Suppliers.memoize(() -> modulesIn(SCRIPTS));

  private PythonPackage(Site site) {
    super(site);
    declarations = String.join("\n", files(DECLARING).stream().map(inventory::text).toList());
  }

  @Override
  public Collection<String> names() {
    return matches(NAME, declarations).stream().map(Requirements::normalized).toList();
  }

  /** Tools list them in too many places to read each, so every word counts. */
  @Override
  public Collection<String> dependencies() {
    return matches(WORD, declarations).stream().map(Requirements::normalized).toList();
  }

  @Override
  public boolean isTest(SourceFile file) {
    String name = Inventory.nameOf(file.path());
    if (!name.endsWith(".py")) {
      return false;
    }
    Map.Entry<Path, PytestConfig> found = configAt(file.folder()).orElse(null);
    List<String> patterns = new ArrayList<>(discovered.get());
    if (found == null || inventory.has(folder.resolve("manage.py"))) {
      patterns.addAll(USUAL_TESTS);
    }
    if (patterns.stream().anyMatch(each -> PytestConfig.matches(each, name))) {
      return true;
    }
    // Other folders of tests are run by naming them.
    return found != null
        && (found.getValue().searches(found.getKey(), file.path()) || isAmongTests(file))
        && (found.getValue().collectsFile(file.path())
            || (found.getValue().runsDoctests() && text(file).contains(">>> ")));
  }

  /** The nearest configuration of pytest, and its folder. */
  private Optional<Map.Entry<Path, PytestConfig>> configAt(@Nullable Path at) {
    if (at == null || inventory.snapshot().rootOf(at) == null) {
      return Optional.empty();
    }
    Optional<Map.Entry<Path, PytestConfig>> known = configs.get(at);
    if (known == null) {
      known =
          PytestConfig.FILE_NAMES.stream()
              .map(at::resolve)
              .filter(inventory::has)
              .flatMap(path -> Stream.ofNullable(PytestConfig.read(path, inventory.text(path))))
              .findFirst()
              .map(config -> Map.entry(at, config))
              .or(() -> configAt(at.getParent()));
      configs.put(at, known);
    }
    return known;
  }

  private String runnerSettings() {
    return String.join("\n", PytestConfig.FILE_NAMES.stream().map(this::text).toList());
  }

  @Override
  public Collection<Path> preloaded() {
    return modules(matches(LOADED, runnerSettings()));
  }

  @Override
  public boolean isDiscovered(SourceFile file) {
    return plugins.get().contains(file.path())
        || (BY_DJANGO.matcher(relative(file)).matches() && usesDjango.get());
  }

  /**
   * A module with statements of its own may be run as it is, and a stub is found by the type
   * checker.
   */
  @Override
  public boolean isEntryPoint(SourceFile file) {
    return STARTED.matcher(relative(file)).matches()
        || scripts.get().contains(file.path())
        || PythonResolver.isStub(file)
        || declaresFunction(file, "main")
        || STATEMENT.matcher(text(file)).find();
  }

  /** The modules that some sections of the manifests name. */
  private Set<Path> modulesIn(Pattern section) {
    return modules(matches(OBJECT, String.join("\n", matches(section, declarations))));
  }

  private Set<Path> modules(List<String> dottedNames) {
    Set<String> wanted = new HashSet<>(dottedNames);
    Set<Path> found = new HashSet<>();
    for (SourceFile file : wanted.isEmpty() ? List.<SourceFile>of() : sources()) {
      String name = relative(file).replaceFirst("(/__init__)?\\.py$", "").replace('/', '.');
      for (int start = name.length(); start >= 0; ) {
        start = name.lastIndexOf('.', start - 1);
        if (wanted.contains(name.substring(start + 1))) {
          found.add(file.path());
        }
      }
    }
    return found;
  }

  /** Imports lead to a stub, but the module beside it is what runs. */
  @Override
  public Collection<Path> companions(SourceFile file) {
    return PythonResolver.isStub(file)
        ? List.of(file.path().resolveSibling(file.stem() + ".py"))
        : List.of();
  }

  @Override
  public boolean isPublic(SourceFile file) {
    boolean isApplication =
        names().isEmpty()
            || inventory.has(folder.resolve("manage.py"))
            || declarations.matches("(?s).*\\bpackage(-mode)?\\s*=\\s*false.*");
    return !isApplication && !relative(file).matches("(.*/)?_[^_].*");
  }

  @Override
  public boolean isExported(Decl decl) {
    return !decl.name().startsWith("_");
  }

  /**
   * Python and its tools read some names by themselves, and Django's plugins look for subclasses.
   */
  @Override
  public boolean isImplicitlyUsed(Decl decl) {
    return decl.name().matches("__\\w+__|_|pytest\\w*")
        || PythonResolver.isStub(decl.file())
        || (decl.supertypeExprs().length > 0 && usesDjango.get());
  }
}

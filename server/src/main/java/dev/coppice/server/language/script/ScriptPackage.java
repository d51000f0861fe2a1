package dev.coppice.server.language.script;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.gson.JsonObject;
import dev.coppice.server.bind.Site;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.project.Ecosystem;
import dev.coppice.server.project.Inventory;
import dev.coppice.server.project.Subproject;
import dev.coppice.server.resolve.JsonFile;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Feature;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An npm or Deno package of the workspace, with its pages and stylesheets. */
public final class ScriptPackage extends Subproject {
  private static final String MANIFEST = "package.json";
  private static final Pattern TS_CONFIG = Pattern.compile("[tj]sconfig.*\\.json");

  public static final Ecosystem ECOSYSTEM =
      new Ecosystem(
          Set.of(Language.TYPESCRIPT, Language.CSS),
          Pattern.compile("package\\.json|deno\\.jsonc?"),
          Pattern.compile(
              "(package-lock|npm-shrinkwrap|lerna)\\.json|(yarn|bun|deno)\\.lockb?|pnpm-.*\\.yaml"
                  + "|(jest|vitest|vite|babel|playwright|cypress|ava)\\.(config|setup|workspace)\\..*"
                  + "|\\.(babelrc|mocharc|swcrc|npmrc|nvmrc|yarnrc).*|"
                  + TS_CONFIG),
          Set.of("require", "import", "context", "readdirSync", "globSync"),
          List.of(
              "child_process",
              "execa",
              "cross-spawn",
              "shelljs",
              "worker_threads",
              "Deno.Command",
              "Bun.spawn",
              "playwright",
              "puppeteer",
              "webdriver",
              "cy.visit",
              "/test-utils/e2e"),
          ScriptPackage::new);

  private static final List<String> ENTRY_KEYS =
      List.of(
          "main", "module", "source", "types", "typings", "browser", "exports", "svelte", "style");
  private static final List<String> ROUTERS =
      List.of(
          "next",
          "nuxt",
          "astro",
          "gatsby",
          "expo-router",
          "@sveltejs/kit",
          "@remix-run/react",
          "@react-router/dev",
          "@solidjs/start",
          "vitepress",
          "@docusaurus/core",
          "ember-source",
          "@adonisjs/core",
          "@strapi/strapi",
          "sails",
          "egg",
          "@oclif/core",
          "nitropack");
  private static final Pattern ROUTED =
      Pattern.compile(
          "(src/|app/)?(pages|app|routes|layouts|middlewares?|plugins|server|modules|api|theme|commands"
              + "|params|content|config|start|i18n|hooks\\.\\w+|instrumentation[\\w-]*|proxy"
              + "|mdx-components|error|root|entry\\.\\w+|gatsby-\\w+)(/.*|\\.\\w+)");
  private static final Pattern STARTED =
      Pattern.compile(
          "(src/)?(index|main|app|server|cli|sw|service-worker|setupTests|setupProxy)\\.\\w+|(.*/)?\\..*"
              + "|.*\\.(config|conf|stories|story|bench|d|worker|figma)\\.\\w+|(?i:(gulp|grunt|knex)file.*|[^/]*(rc|config)\\.\\w+)"
              + "|(.*/)?(public|static|migrations|seeds|seeders|functions|bin|dist|build|built)/.*|api/.*");
  private static final Pattern OUTPUT =
      Pattern.compile("^(\\./)?((dist|build|lib|out|esm|cjs|types|src)/)*");

  private final PackageJson manifest;
  private final Supplier<TestSuites> suites;
  private final Supplier<Predicate<Path>> usualTests =
      Suppliers.memoize(() -> TestSuites.usual(folder));
  private final Supplier<Set<SourceFile>> entries =
      Suppliers.memoize(() -> filesAt(targets(ENTRY_KEYS)));
  private final Supplier<Set<SourceFile>> programs = Suppliers.memoize(() -> filesAt(commands()));

  private ScriptPackage(Site site) {
    super(site);
    Snapshot snapshot = inventory.snapshot();
    PackageJson found = Packages.of(snapshot).in(folder);
    manifest =
        found != null
            ? found
            : new PackageJson(new JsonFile(folder.resolve(MANIFEST), "", new JsonObject(), null));
    suites = Suppliers.memoize(() -> new TestSuites(inventory, manifest, sources()));
  }

  @Override
  public Collection<String> names() {
    return List.of(manifest.field("name"));
  }

  @Override
  public Collection<String> dependencies() {
    return manifest.dependencies();
  }

  /** A runner above may run the tests of all packages below it. */
  @Override
  public boolean isTest(SourceFile file) {
    if (!file.language().has(Feature.RUNS_ON_LOAD)
        || file.language().isComponent()
        || file.stem().endsWith(".d")) {
      return false;
    }
    boolean hasRunner = false;
    for (Subproject at = this; at instanceof ScriptPackage each; at = at.parent()) {
      if (each.suites.get().run(file.path())) {
        return true;
      }
      hasRunner |= each.suites.get().exist();
    }
    if (suites.get().exist()) {
      return false;
    }
    // Its own tests may be run by a runner that is only installed above it.
    return hasRunner
        ? file.stem().matches(".*\\.(test|spec)") || relative(file).matches("test/[^/]*")
        : usualTests.get().test(file.path());
  }

  @Override
  public Collection<Path> preloaded() {
    List<Path> paths = new ArrayList<>(suites.get().loaded);
    paths.add(folder.resolve("src/setupTests"));
    ModuleFiles files = moduleFiles();
    paths.replaceAll(
        path -> Optional.ofNullable(files.indexed(path)).map(SourceFile::path).orElse(path));
    return paths;
  }

  @Override
  public Collection<Path> inherited(Path settings) {
    return TS_CONFIG.matcher(Inventory.nameOf(settings)).matches()
        ? configs().basesOf(settings)
        : List.of();
  }

  @Override
  public boolean isEntryPoint(SourceFile file) {
    String path = relative(file);
    return file.language() == Language.HTML
        || STARTED.matcher(path).matches()
        || programs.get().contains(file)
        || (ROUTED.matcher(path).matches()
            && ROUTERS.stream().anyMatch(each -> !manifest.dependency(each).isEmpty()))
        || (!file.language().isComponent() && exportsNothing(file));
  }

  /** Such a file is there to be run, or for its global names. */
  private static boolean exportsNothing(SourceFile file) {
    Decls decls = file.unit().decls();
    for (int decl = 1; decl < decls.count(); decl++) {
      if (decls.has(decl, Flag.EXPORTED | Flag.MEMBER_ONLY)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public Collection<Path> companions(SourceFile file) {
    String name = Inventory.nameOf(file.path());
    return List.of(file.folder().resolve("__snapshots__").resolve(name + ".snap"));
  }

  @Override
  public boolean isPublic(SourceFile file) {
    List<String> targets = targets(ENTRY_KEYS);
    String path = OUTPUT.matcher(relative(file)).replaceFirst("");
    for (String target : targets) {
      String tail = OUTPUT.matcher(target).replaceFirst("");
      if (tail.contains("*") && path.startsWith(tail.substring(0, tail.indexOf('*')))) {
        return true;
      }
    }
    // Where no entry leads to a source, nothing tells what the build publishes.
    return entries.get().contains(file)
        || (entries.get().isEmpty()
            && !targets.isEmpty()
            && !manifest.field("private").equals("true"));
  }

  /** Declaration files and global scripts add to what others know without an import. */
  @Override
  public boolean isImplicitlyUsed(Decl decl) {
    return !decl.file().language().has(Feature.RUNS_ON_LOAD)
        || decl.file().language().isComponent()
        || decl.file().stem().endsWith(".d")
        || relative(decl.file()).matches("(.*/)?(dist|build|built)/.*")
        || !decl.scope().isFile()
        || !decl.has(Flag.EXPORTED | Flag.PRIVATE);
  }

  private List<String> targets(List<String> keys) {
    JsonObject root = manifest.file().root();
    return TestSuites.strings(
        keys.stream().flatMap(key -> Stream.ofNullable(root.get(key))).toList());
  }

  /** The package's commands, and the words of its scripts that may be files. */
  private List<String> commands() {
    List<String> words = new ArrayList<>(targets(List.of("bin")));
    for (String script : targets(List.of("scripts"))) {
      Splitter.on(CharMatcher.anyOf(" ='\""))
          .splitToStream(script)
          .filter(word -> word.contains("/") || word.contains("."))
          .forEach(words::add);
    }
    return words;
  }

  private Set<SourceFile> filesAt(List<String> targets) {
    ModuleFiles files = moduleFiles();
    Set<SourceFile> found = new HashSet<>();
    for (String target : targets) {
      Stream.ofNullable(files.entry(manifest, target)).forEach(found::add);
      // What runs may lie beside the declarations that the compiler prefers.
      Stream.ofNullable(inventory.snapshot().file(manifest.resolve(target))).forEach(found::add);
    }
    return found;
  }

  private ModuleFiles moduleFiles() {
    Snapshot snapshot = inventory.snapshot();
    return new ModuleFiles(snapshot, Packages.of(snapshot), configs(), configs().nearest(folder));
  }

  private TsConfigs configs() {
    return TsConfigs.shared(inventory.snapshot());
  }
}

package dev.coppice.server.language.jvm;

import com.google.common.base.Suppliers;
import dev.coppice.server.bind.Site;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.project.Ecosystem;
import dev.coppice.server.project.Inventory;
import dev.coppice.server.project.Subproject;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** A Maven or Gradle project of the workspace. */
public final class JvmPackage extends Subproject {
  private static final Pattern CALLED_UNNAMED = Pattern.compile("\\b(operator|actual) ");
  private static final Pattern SCRIPT = Pattern.compile(".*\\.gradle(\\.kts)?");

  public static final Ecosystem ECOSYSTEM =
      new Ecosystem(
          Set.of(Language.JAVA, Language.KOTLIN),
          Pattern.compile("pom\\.xml|(build|settings)\\.gradle(\\.kts)?"),
          Pattern.compile("gradle\\.(properties|lockfile)|lombok\\.config"),
          Set.of("forName", "loadClass"),
          List.of("ProcessBuilder", ".exec(", "org.openqa.selenium", "microsoft.playwright"),
          JvmPackage::new);

  /** Surefire's and Failsafe's defaults. */
  private static final Pattern TEST_NAME =
      Pattern.compile("Test.*|IT[A-Z].*|.*(Tests?|TestCase|IT|ITCase)");

  private static final Pattern TEST_CODE =
      Pattern.compile(
          "@([\\w.]*\\.)?(\\w*Test|Test(Factory|Template)|RunWith|Suite|Property)\\b"
              + "|\\b(extends|:)\\s+\\w*(Tests?|TestCase|TestBase|Spec)\\b");
  private static final Pattern TEST_SOURCES = Pattern.compile("src/(\\w*[tT]est\\w*|it)/.*");
  private static final Pattern GRADLE_PROJECT =
      Pattern.compile(
          "(?:project\\s*\\([^)]*?|projects(?:\\.\\w+)*?)[:.]([\\w-]+)(?:[\"']|(?![\\w.-]))");
  private static final Pattern APPLICATION =
      Pattern.compile(
          "spring-boot-maven-plugin|<packaging>war|quarkus-maven-plugin|[\"']org\\.springframework\\.boot[\"']"
              + "|android\\.application|(?m)^[ \\t]*+(id\\W+)?application\\b|<mainClass>");

  private final Supplier<PomFile> pom = Suppliers.memoize(() -> PomFile.of(text("pom.xml")));
  private final Supplier<String> scripts =
      Suppliers.memoize(
          () -> String.join("\n", files(SCRIPT).stream().map(inventory::text).toList()));
  private final Supplier<Boolean> isApplication = Suppliers.memoize(this::findApplication);
  private final Scanning scanning;

  private JvmPackage(Site site) {
    super(site);
    scanning = site.parent() instanceof JvmPackage above ? above.scanning : new Scanning(inventory);
  }

  @Override
  public Collection<String> names() {
    return List.of(pom.get().artifact(), gradleName(Inventory.nameOf(folder)));
  }

  @Override
  public Collection<String> dependencies() {
    List<String> names = new ArrayList<>(pom.get().needed());
    matches(GRADLE_PROJECT, scripts.get()).forEach(each -> names.add(gradleName(each)));
    return names;
  }

  /** The same for a project's folder, its path's last part and its accessor. */
  private static String gradleName(String written) {
    return ":" + written.replaceAll("[_-]", "").toLowerCase(Locale.ROOT);
  }

  /** Maven goes by names, and Gradle by what a class holds. */
  @Override
  public boolean isTest(SourceFile file) {
    String path = relative(file);
    if (path.matches("src/(main|\\w+Main|testFixtures|\\w+/resources)/.*")) {
      return false;
    }
    boolean amongTests = TEST_SOURCES.matcher(path).matches() || isAmongTests(file);
    boolean byName = TEST_NAME.matcher(file.stem()).matches();
    boolean byContent = !inventory.has(folder.resolve("pom.xml")) || !scripts.get().isEmpty();
    for (Subproject at = this; at instanceof JvmPackage each; at = at.parent()) {
      byName |= amongTests && each.pom.get().includes(path);
      byContent |= each.pom.get().hidesTests();
    }
    if (byName && (amongTests || !hasBuild())) {
      return true;
    }
    return (byName || byContent)
        && (amongTests || mentions(file, "junit", "testng", "kotest", "Test"))
        && TEST_CODE.matcher(text(file)).find();
  }

  @Override
  public Collection<Path> preloaded() {
    List<Path> paths = new ArrayList<>(inventory.below(folder.resolve("buildSrc")));
    paths.addAll(inventory.below(folder.resolve("build-logic")));
    return paths;
  }

  @Override
  public boolean isDiscovered(SourceFile file) {
    return file.stem().equals("module-info") || scanning.finds(file);
  }

  @Override
  public boolean loadsByFullNames() {
    return true;
  }

  @Override
  public boolean isEntryPoint(SourceFile file) {
    return declaresFunction(file, "main")
        || file.stem().equals("package-info")
        || file.path().toString().endsWith(".kts");
  }

  @Override
  public boolean isPublic(SourceFile file) {
    return !isApplication.get();
  }

  private boolean hasBuild() {
    return inventory.has(folder.resolve("pom.xml")) || !scripts.get().isEmpty();
  }

  private boolean findApplication() {
    return APPLICATION.matcher(text("pom.xml") + scripts.get()).find()
        || sources().stream()
            .anyMatch(file -> !isAmongTests(file) && mentions(file, "SpringBootApplication"))
        || (!hasBuild()
            && sources().stream().noneMatch(file -> file.stem().equals("module-info"))
            && sources().stream().anyMatch(file -> declaresFunction(file, "main")));
  }

  @Override
  public boolean isExported(Decl decl) {
    return decl.file().language() == Language.JAVA
        ? decl.has(Flag.EXPORTED)
        : !decl.has(Flag.PRIVATE);
  }

  /** Kotlin calls operators and delegates without their names, and Java its properties' getters. */
  @Override
  public boolean isImplicitlyUsed(Decl decl) {
    return !decl.kind().isType()
        && (!decl.kind().isFunction() || holds(decl.file(), CALLED_UNNAMED));
  }
}

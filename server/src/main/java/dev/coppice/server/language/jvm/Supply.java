package dev.coppice.server.language.jvm;

import com.google.common.base.CharMatcher;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Disk;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Standing;
import dev.coppice.server.language.jvm.maven.Resolved;
import dev.coppice.server.resolve.Context;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Whether something other than the indexed sources may have a class: a dependency, a generator, or
 * a file in another language. Packages are often split between those. For one query.
 */
public final class Supply {
  /** What a build file says where a plugin or a task writes sources, or compiles other ones. */
  private static final Pattern WRITES_SOURCES =
      Pattern.compile(
          "(?i)generate|codegen|protobuf|antlr|avro|xjc|jaxb2?-maven|wsdl|jooq|javacc|jflex|thrift"
              + "|templating|add-(test-)?source|srcDir|antrun|jsonschema2pojo|modello|javacpp"
              + "|com\\.android|android\\.(app|lib)|apollo|sqldelight|buildconfig|squareup\\.wire"
              + "|jetbrains\\.compose|\\bksp\\b|cinterop|includeBuild|flatDir|apply\\W++from");

  private static final Pattern PROCESSES_ANNOTATIONS =
      Pattern.compile(
          "(?i)processor|kapt|\\bapt\\b|compiler|modelgen|immutables|auto-value|generator"
              + "|freebuilder|querydsl|mapstruct");

  private static final Pattern WRITES_NO_CLASS =
      Pattern.compile("(?im)^.*lombok.*$|maven[.-]compiler|compiler(Args|Options)");

  /** The folders of a source set that hold nothing to make classes of but what is indexed. */
  private static final Set<String> PLAIN_FOLDERS =
      Set.of("java", "kotlin", "resources", "webapp", "docker", "javadoc", "assembly", "frontend");

  private static final Pattern OTHER_SOURCE = Pattern.compile(".*\\.(java|kt|scala|groovy|aj|clj)");
  private static final List<String> BUILD_FILES =
      List.of(
          "pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts");

  private final Snapshot snapshot;
  private final Budget budget;
  private final Disk disk;
  private final Map<Path, String> builds = new HashMap<>();
  private final Map<List<Object>, Boolean> unindexed = new HashMap<>();
  private final Map<Path, Boolean> processing = new HashMap<>();
  private final Map<Path, Boolean> generating = new HashMap<>();

  public Supply(Context context) {
    this.snapshot = context.snapshot();
    this.budget = context.budget();
    this.disk = snapshot.disk();
  }

  /**
   * False only if all that a file can see is on the disk, and none of it has the class.
   *
   * @param name empty for a whole package
   * @param known the files of the types that the workspace has in that package
   */
  public boolean mayHave(
      SourceFile from, String packageName, String name, Map<String, List<SourceFile>> known) {
    JvmProjects projects = JvmProjects.of(snapshot.environment());
    Project project = projects.builds(snapshot).projectOf(from.folder()).orElse(null);
    String folder = packageName.replace('.', '/');
    if (project == null
        || !from.path().startsWith(project.folder().resolve("src"))
        || from.path().toString().contains("resources")
        || packageName.matches("(javax?|jdk|sun|com\\.sun|kotlin|org\\.(w3c|xml|ietf))(\\..*)?")
        || generates(project.folder())
        || unindexed.computeIfAbsent(
            List.of(from.folder(), folder), unused -> holdsUnindexed(from, folder, known))) {
      return true;
    }
    boolean forTests = !project.isMain(from.path(), snapshot.standing(from) == Standing.TEST);
    Resolved resolved = project.resolved(budget);
    List<String> missing = new ArrayList<>(resolved.missing());
    missing.addAll(forTests ? resolved.missingForTests() : List.of());
    missing.removeIf(each -> each.startsWith("org.jetbrains.kotlin:"));
    if (!missing.isEmpty()
        || resolved.mayNeedMore()
        || resolved.modules().stream().anyMatch(this::generates)
        || mayBeDerived(project, resolved, name, known)) {
      return true;
    }
    Roots roots = project.roots(forTests, budget);
    if (roots.all().stream()
        .anyMatch(each -> each instanceof Compiled jar && !jar.damage().isEmpty())) {
      return true;
    }
    // Kotlin also imports functions and aliases, which are no entries of a jar.
    return (name.isEmpty() || from.language() == Language.KOTLIN)
        ? !roots.holding(folder).isEmpty()
        : roots.hasPackage(folder + "/" + name)
            || roots.holding(folder).stream().anyMatch(root -> root.hasType(folder, name));
  }

  /** An annotation processor names what it writes after a class: {@code QCart}, {@code Cart_}. */
  private boolean mayBeDerived(
      Project project, Resolved resolved, String name, Map<String, List<SourceFile>> known) {
    return processing.computeIfAbsent(project.folder(), at -> processesAnnotations(at, resolved))
        && (name.isEmpty() || known.isEmpty() || known.keySet().stream().anyMatch(name::contains));
  }

  private boolean processesAnnotations(Path project, Resolved resolved) {
    StringBuilder tools = new StringBuilder(buildFilesOf(project));
    resolved.jars().forEach(jar -> tools.append(jar.path().getFileName()).append('\n'));
    return PROCESSES_ANNOTATIONS.matcher(WRITES_NO_CLASS.matcher(tools).replaceAll("")).find();
  }

  /** Whether the package's folders have a source that is ignored, or in another language. */
  private boolean holdsUnindexed(
      SourceFile from, String folder, Map<String, List<SourceFile>> known) {
    Set<Path> folders = new HashSet<>();
    known.values().forEach(files -> files.forEach(file -> folders.add(file.folder())));
    String own = from.summary().packageName();
    int depth = own.isEmpty() ? 0 : CharMatcher.is('.').countIn(own) + 1;
    Stream.ofNullable(PathProbe.join(from.folder(), "../".repeat(depth) + folder))
        .forEach(folders::add);
    return folders.stream()
        .flatMap(each -> disk.list(each, "").stream())
        .anyMatch(file -> snapshot.file(file) == null && OTHER_SOURCE.matcher("" + file).matches());
  }

  private boolean generates(Path project) {
    return generating.computeIfAbsent(
        project,
        unused ->
            WRITES_SOURCES.matcher(buildFilesOf(project)).find()
                || disk.list(project.resolve("src"), "").stream()
                    .filter(set -> set.toString().matches(".*([mM]ain|[tT]est)"))
                    .flatMap(set -> disk.list(set, "").stream())
                    .anyMatch(
                        each ->
                            disk.isFolder(each)
                                && !PLAIN_FOLDERS.contains("" + each.getFileName())));
  }

  /** The text of a project's build files and of those above it, without comments. */
  private String buildFilesOf(Path project) {
    return builds.computeIfAbsent(
        project,
        unused -> {
          StringBuilder text = new StringBuilder();
          for (Path at = project; at != null && snapshot.rootOf(at) != null; at = at.getParent()) {
            for (String name : BUILD_FILES) {
              Path file = at.resolve(name);
              text.append(disk.isFile(file) ? disk.consult(file) : "").append('\n');
            }
            // Its plugins are programs, which may do anything.
            text.append(disk.isFolder(at.resolve("buildSrc")) ? "generate\n" : "");
          }
          return text.toString().replaceAll("(?s)<!--.*?(-->|\\z)|(?<!\\S)//[^\\n]*+", "");
        });
  }
}

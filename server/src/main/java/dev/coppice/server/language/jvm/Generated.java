package dev.coppice.server.language.jvm;

import com.google.common.base.Strings;
import dev.coppice.server.index.Disk;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.language.jvm.maven.Workspace;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The sources that a build has left in a project's output folder, for its main code or its tests.
 */
final class Generated implements Root {
  private static final List<String> OUTPUT_FOLDERS = List.of("target", "build");
  private static final String PREFIX = "generated";
  private static final Pattern FOR_TESTS = Pattern.compile("(?:^|[-/\\\\])test|Test");

  private record Source(Library library, Path path) {}

  private final Map<String, Map<String, Source>> javaFiles = new HashMap<>();
  private final KotlinSources<Source> kotlinFiles = new KotlinSources<>();
  private final Set<String> packages = new HashSet<>();
  private final Disk disk;
  private final boolean forTests;

  Generated(Workspace workspace, Path project, boolean forTests) {
    this.disk = workspace.disk();
    this.forTests = forTests;
    for (String output : OUTPUT_FOLDERS) {
      for (Path top : disk.list(project.resolve(output), PREFIX)) {
        Library library = libraryAt(workspace, top);
        if (library != null) {
          add(library, top);
        }
      }
    }
  }

  /** The library of a folder such as {@code target/generated-sources}, if no link leads to it. */
  static @Nullable Library libraryAt(Workspace workspace, Path folder) {
    Path output = folder.getParent();
    return output != null
            && OUTPUT_FOLDERS.contains(String.valueOf(output.getFileName()))
            && String.valueOf(folder.getFileName()).startsWith(PREFIX)
            && workspace.holds(folder)
            && folder.equals(workspace.disk().real(folder))
        ? new Library("the generated sources", folder, Language.JAVA)
        : null;
  }

  /** Generators choose their own folders, so a folder's first file tells its package. */
  private void add(Library library, Path folder) {
    String javaPackage = null;
    for (Path path : disk.list(folder, "")) {
      String name = String.valueOf(path.getFileName());
      if (!path.equals(disk.real(path))) {
        continue;
      }
      if (disk.isFolder(path)) {
        add(library, path);
      } else if (name.endsWith(".kt")) {
        String text = Strings.nullToEmpty(disk.consult(path));
        String kotlinPackage = KotlinSources.packageOf(text);
        if (isWanted(library, folder, kotlinPackage)) {
          kotlinFiles.add(new Source(library, path), text);
          packages.add(kotlinPackage);
        }
      } else if (name.endsWith(".java")) {
        javaPackage =
            javaPackage != null
                ? javaPackage
                : KotlinSources.packageOf(Strings.nullToEmpty(disk.consult(path)));
        if (isWanted(library, folder, javaPackage)) {
          javaFiles
              .computeIfAbsent(javaPackage, unused -> new HashMap<>())
              .putIfAbsent(
                  name.substring(0, name.length() - ".java".length()), new Source(library, path));
          packages.add(javaPackage);
        }
      }
    }
  }

  /** The folders above the package's own name the source set. */
  private boolean isWanted(Library library, Path folder, String packageFolder) {
    String path = Objects.requireNonNull(library.root().getParent()).relativize(folder).toString();
    String above =
        path.replace('\\', '/').endsWith(packageFolder)
            ? path.substring(0, path.length() - packageFolder.length())
            : path;
    return FOR_TESTS.matcher(above).find() == forTests;
  }

  @Override
  public Set<String> packages() {
    return packages;
  }

  @Override
  public Collection<String> typeNames(String folder) {
    List<String> names = new ArrayList<>(javaFiles.getOrDefault(folder, Map.of()).keySet());
    names.removeIf(name -> name.contains("-"));
    names.addAll(kotlinFiles.typeNames(folder));
    return names;
  }

  @Override
  public boolean hasType(String folder, String name) {
    return !sources(folder, name).isEmpty();
  }

  @Override
  public @Nullable SourceFile type(String folder, String name, Asker asker) {
    return ClassPath.declaring(files(sources(folder, name), asker), folder, name);
  }

  @Override
  public List<SourceFile> kotlinFiles(String folder, @Nullable String name, Asker asker) {
    return files(kotlinFiles.files(folder, name), asker);
  }

  @Override
  public Collection<String> kotlinNames(String folder) {
    return kotlinFiles.names(folder);
  }

  private List<Source> sources(String folder, String name) {
    Source java = javaFiles.getOrDefault(folder, Map.of()).get(name);
    return java != null ? List.of(java) : kotlinFiles.filesWithType(folder, name);
  }

  /** A folder that is not ignored is indexed, and its files are the workspace's own. */
  private static List<SourceFile> files(List<Source> sources, Asker asker) {
    List<SourceFile> files = new ArrayList<>();
    for (Source each : sources) {
      if (asker.snapshot().file(each.path) == null) {
        files.addAll(
            asker.snapshot().environment().files(each.library, List.of(each.path), asker.budget()));
      }
    }
    return files;
  }
}

package dev.coppice.server.language.python;

import com.google.common.base.Splitter;
import dev.coppice.server.index.Disk;
import dev.coppice.server.index.Environment;
import dev.coppice.server.index.Library;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The modules that one interpreter can import, found as a type checker finds them: typeshed, then
 * along the search path, where a stub comes before the code that it describes. Thread-safe.
 */
final class Installation {
  static final String STANDARD_LIBRARY = "the standard library";

  private static final String STUBS = "-stubs";
  private static final List<String> ENDINGS = List.of(".pyi", ".py");
  private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");
  private static final Pattern SUFFIX = Pattern.compile("(\\.pyi?|-stubs)$");
  private static final Pattern RANGE =
      Pattern.compile("(?m)^([\\w.]+): 3\\.(\\d{1,3})-(?:3\\.(\\d{1,3}))?");
  private static final Pattern MAPPING = Pattern.compile("(?m)^MAPPING\\b.*");
  private static final Pattern MAPPED = Pattern.compile("'([\\w.]+)': '([^']+)'");

  /**
   * A module of a library.
   *
   * @param file is null for a namespace package
   */
  record Module(Library library, String name, @Nullable Path file) {
    Module(Library library, Path file) {
      this(library, dottedName(library, file), file);
    }
  }

  private final Disk disk;
  private final @Nullable Interpreter interpreter;
  private final Path typeshed;

  /** The sites, each followed by the folders that its {@code .pth} files add. */
  private final List<Path> searchPath = new ArrayList<>();

  /** The packages that the import hook of an editable install takes from elsewhere. */
  private final Map<String, Path> mapped = new LinkedHashMap<>();

  /** The modules of typeshed that this version lacks. */
  private final Set<String> otherVersions = new HashSet<>();

  private final Map<String, Optional<Module>> modules = new ConcurrentHashMap<>();

  /** Without an interpreter, it has only typeshed. */
  Installation(Environment environment, @Nullable Interpreter interpreter) {
    this.disk = environment.disk();
    this.interpreter = interpreter;
    this.typeshed = typeshed(environment);
    Matcher range = RANGE.matcher(textOf(typeshed.resolve("VERSIONS")));
    while (range.find()) {
      if (minor() < Integer.parseInt(range.group(2))
          || (range.group(3) != null && minor() > Integer.parseInt(range.group(3)))) {
        otherVersions.add(range.group(1));
      }
    }
    sites().forEach(this::addSite);
  }

  static Path typeshed(Environment environment) {
    Path folder = environment.host().bundled().resolve("typeshed/stdlib");
    return Objects.requireNonNullElse(environment.disk().real(folder), folder);
  }

  @Nullable Interpreter interpreter() {
    return interpreter;
  }

  int minor() {
    return interpreter == null ? Interpreter.USUAL_MINOR : interpreter.minor();
  }

  List<Path> sites() {
    return interpreter == null ? List.of() : interpreter.sites();
  }

  /** The folder on the search path that holds a file most closely, if any does. */
  @Nullable Path rootOf(Path file) {
    return Stream.concat(searchPath.stream(), mapped.values().stream().map(Path::getParent))
        .filter(file::startsWith)
        .max(Comparator.comparingInt(Path::getNameCount))
        .orElse(null);
  }

  /** The module that an absolute import leads to. */
  @Nullable Module find(String dotted) {
    return modules.computeIfAbsent(dotted, key -> Optional.ofNullable(search(key))).orElse(null);
  }

  /** The code that runs under a name, where {@link #find} may give a stub. */
  @Nullable Module source(String dotted) {
    List<String> names = namesOf(dotted);
    Module standard = names.isEmpty() ? null : standardSource(names);
    return standard != null || names.isEmpty() ? standard : installed(names, List.of(".py"));
  }

  /** The names of a package's modules; with the empty name, those of the top-level ones. */
  List<String> submodules(String dotted) {
    List<String> names = namesOf(dotted);
    List<Path> folders = new ArrayList<>(List.of(below(typeshed, names)));
    searchPath.forEach(root -> folders.add(below(root, names)));
    Set<String> found = new TreeSet<>(dotted.isEmpty() ? mapped.keySet() : Set.of());
    for (Path folder : folders) {
      for (Path each : disk.list(folder, "")) {
        found.add(nameOf(each));
      }
    }
    found.removeIf(name -> !NAME.matcher(name).matches() || name.startsWith("__"));
    return List.copyOf(found);
  }

  /** The module with some names below a folder of a library, whatever the search path says. */
  @Nullable Module within(Library library, Path folder, String dotted) {
    List<String> names = namesOf(dotted);
    Path file = names.isEmpty() && !dotted.isEmpty() ? null : fileOf(below(folder, names), ENDINGS);
    return file == null ? null : new Module(library, file);
  }

  /** The library of the top-level package or module that holds a path below a root. */
  static Library libraryAt(Path root, Path path) {
    String top = PythonResolver.topOf(root.relativize(path).getName(0).toString());
    return new Library(top, root, Language.PYTHON);
  }

  /** The name under which a library's file or folder is imported. */
  static String dottedName(Library library, Path path) {
    List<String> names = new ArrayList<>();
    for (Path each : library.root().relativize(path)) {
      names.add(nameOf(each));
    }
    names.remove("__init__");
    return String.join(".", names);
  }

  private @Nullable Module search(String dotted) {
    List<String> names = namesOf(dotted);
    if (names.isEmpty()) {
      return null;
    }
    Path stub = fileOf(below(typeshed, names), List.of(".pyi"));
    Module standard = stub == null ? standardSource(names) : standard(typeshed, stub);
    if (standard != null
        && !otherVersions.contains(dotted)
        && !otherVersions.contains(names.get(0))) {
      return standard;
    }
    List<String> stubNames = new ArrayList<>(names);
    stubNames.set(0, names.get(0) + STUBS);
    Module stubs = installed(stubNames, ENDINGS);
    Module found = stubs != null && stubs.file != null ? stubs : installed(names, ENDINGS);
    // Code may import a module of another version after testing for that version.
    return found != null ? found : stubs != null ? stubs : standard;
  }

  private @Nullable Module standardSource(List<String> names) {
    Path root = interpreter == null ? null : interpreter.standard();
    Path file = root == null ? null : fileOf(below(root, names), List.of(".py"));
    return root == null || file == null ? null : standard(root, file);
  }

  private static Module standard(Path root, Path file) {
    return new Module(new Library(STANDARD_LIBRARY, root, Language.PYTHON), file);
  }

  /** A namespace package may have a part in each folder, and gives way to a regular one. */
  private @Nullable Module installed(List<String> names, List<String> endings) {
    Map<Path, Path> places = new LinkedHashMap<>();
    searchPath.forEach(root -> places.putIfAbsent(below(root, names), root));
    for (int count = 1; count <= names.size(); count++) {
      Path target = mapped.get(String.join(".", names.subList(0, count)));
      if (target != null) {
        places.put(below(target, names.subList(count, names.size())), target.resolveSibling(""));
      }
    }
    Module namespace = null;
    for (Map.Entry<Path, Path> each : places.entrySet()) {
      Path file = fileOf(each.getKey(), endings);
      if (file != null) {
        return new Module(libraryAt(each.getValue(), file), file);
      }
      if (namespace == null && disk.isFolder(each.getKey())) {
        Library library = libraryAt(each.getValue(), each.getKey());
        namespace = new Module(library, dottedName(library, each.getKey()), null);
      }
    }
    return namespace;
  }

  /** The file of the package or module at a path without an ending. */
  private @Nullable Path fileOf(Path stem, List<String> endings) {
    for (Path base : List.of(stem.resolve("__init__"), stem)) {
      for (String ending : endings) {
        Path file = base.resolveSibling(base.getFileName() + ending);
        if (disk.isFile(file)) {
          return file;
        }
      }
    }
    return null;
  }

  private void addSite(Path site) {
    addFolder(site);
    for (Path file : disk.list(site, "")) {
      String name = String.valueOf(file.getFileName());
      if (name.endsWith(".pth")) {
        // Its other lines are comments, or code that the interpreter would run.
        textOf(file)
            .lines()
            .filter(line -> !line.isBlank() && !line.startsWith("#") && !line.startsWith("import "))
            .forEach(line -> addFolder(PathProbe.join(site, line.strip())));
      } else if (name.startsWith("__editable__") && name.endsWith("_finder.py")) {
        Matcher mapping = MAPPING.matcher(textOf(file));
        Matcher entry = MAPPED.matcher(mapping.find() ? mapping.group() : "");
        while (entry.find()) {
          Path target = PathProbe.join(site, entry.group(2));
          if (target != null && target.getNameCount() > 1) {
            mapped.putIfAbsent(entry.group(1), target);
          }
        }
      }
    }
  }

  private void addFolder(@Nullable Path folder) {
    Path real = folder != null && disk.isFolder(folder) ? disk.real(folder) : null;
    if (real != null && !searchPath.contains(real)) {
      searchPath.add(real);
    }
  }

  private String textOf(Path file) {
    return Objects.requireNonNullElse(disk.isFile(file) ? disk.consult(file) : null, "");
  }

  /** The parts of a dotted name; none unless each is an identifier. */
  private static List<String> namesOf(String dotted) {
    List<String> names = Splitter.on('.').splitToList(dotted);
    return names.stream().allMatch(name -> NAME.matcher(name).matches()) ? names : List.of();
  }

  private static String nameOf(Path path) {
    return SUFFIX.matcher(String.valueOf(path.getFileName())).replaceFirst("");
  }

  private static Path below(Path folder, List<String> names) {
    return Objects.requireNonNullElse(PathProbe.join(folder, String.join("/", names)), folder);
  }
}

package dev.coppice.server.query.rules;

import dev.coppice.server.index.Disk;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Looks for signs that a build or an install makes a file that is not there: its name, something to
 * make it from, or a build file that speaks of it. Nothing is run. For one thread.
 */
final class Generators {
  /** The usual names of what is made or installed. */
  private static final Pattern MADE =
      Pattern.compile(
          "(?i)\\..+|dist|build|out|target|node_modules|bower_components|vendor|\\+types|\\$types.*"
              + "|(.*[._-])?(gen|generated|codegen|pb|pb2)([._-].*)?|\\w++Generated|.+\\.(node|wasm)");

  /** The endings of what compilers, loaders and set-up scripts make a module of. */
  private static final String SOURCES =
      "in|tmpl|tpl|template|j2|erb|example|sample|dist|proto|thrift|fbs|capnp|idl|graphql|gql"
          + "|pegjs|peggy|jison|ne|g4|y|yy|l|ll|rl|re|res|ml|elm|civet|ls|cljs|marko|astro|mdx"
          + "|pyx|ui|qrc|i|templ|lalrpop|cmake|gperf";

  /** What follows a module's name in the name of such a file, or of one for some platform. */
  private static final Pattern MAKES_MODULE =
      Pattern.compile(
          "(\\.[\\w-]++)*?\\.("
              + SOURCES
              + ")|[._-](example|sample|template|dist|web|native|ios|android|browser|node)"
              + "\\.([cm]?[jt]sx?|json|py|php|rb|h)");

  private static final Pattern MAKES_STYLES =
      Pattern.compile("\\.(scss|sass|less|styl|pcss|css\\.ts)");

  private static final Predicate<String> BUILD_FILE =
      Pattern.compile(
              "(?i)package\\.json|project\\.json|pyproject\\.toml|setup\\.(py|cfg)|Cargo\\.toml"
                  + "|go\\.sum|(GNU)?Makefile(\\.\\w+)?|Kbuild|CMakeLists\\.txt|meson\\.build"
                  + "|configure(\\.\\w+)?|BUILD\\.(bazel|gn)|binding\\.gyp|(Task|just|Rake|Grunt"
                  + "|gulp|Jake|Hereby)file.*|SConstruct|.*\\.(mk|cmake|proto|prisma|gemspec)"
                  + "|(\\w+_)?build\\.\\w+|.*(codegen|gen|generate|sqlc|mockery|graphqlrc)\\.\\w+"
                  + "|.*\\.config\\.\\w+")
          .asMatchPredicate();

  /** Where the inputs of generators and the scripts of a build usually lie. */
  private static final List<String> BUILD_FOLDERS =
      List.of("proto", "protos", "prisma", "scripts", "cmake");

  /** A package's entry among its sources, which nothing makes. */
  private static final Pattern ENTRY = Pattern.compile("\"(\\./)?src/[^\"\\s]*+\"");

  private static final int LARGEST_SCRIPTS_FOLDER = 100;

  private final Snapshot snapshot;
  private final Disk disk;
  private final Map<Path, NavigableSet<String>> listings = new HashMap<>();
  private final Map<Path, Map<Path, String>> buildFiles = new HashMap<>();

  Generators(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.disk = snapshot.disk();
  }

  /** Takes a path with or without its ending, and the top of the repository. */
  boolean mayMake(SourceFile from, Path path, Path top) {
    Path absent = path;
    for (Path at = path; at != null && !disk.exists(at); at = at.getParent()) {
      absent = at;
      if (MADE.matcher(nameOf(at)).matches()) {
        return true;
      }
    }
    if (hasSource(absent) || (disk.isFolder(path) && holdsSource(path))) {
      return true;
    }
    for (Path at = absent.getParent(); at != null && at.startsWith(top); at = at.getParent()) {
      Pattern mention = mention(at, absent);
      for (Map.Entry<Path, String> file : buildFiles.computeIfAbsent(at, this::read).entrySet()) {
        if (file.getValue().contains(stemOf(absent))
            && mention.matcher(file.getValue()).find()
            && !file.getKey().equals(from.path())
            && !imports(file.getKey(), stemOf(absent))) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean hasSource(Path absent) {
    String stem = stemOf(absent);
    boolean isSheet = nameOf(absent).endsWith(".css");
    NavigableSet<String> siblings =
        listings.computeIfAbsent(absent.resolveSibling(""), this::namesIn);
    for (String sibling : siblings.subSet(stem, stem + Character.MAX_VALUE)) {
      String rest = sibling.substring(stem.length());
      if (MAKES_MODULE.matcher(rest).matches()
          || (isSheet && MAKES_STYLES.matcher(rest.replace(".module", "")).matches())) {
        return true;
      }
    }
    return false;
  }

  private NavigableSet<String> namesIn(Path folder) {
    NavigableSet<String> names = new TreeSet<>();
    disk.list(folder, "").forEach(each -> names.add(nameOf(each)));
    return names;
  }

  private boolean holdsSource(Path folder) {
    return disk.list(folder, "").stream()
        .map(each -> nameOf(each).substring(stemOf(each).length()))
        .anyMatch(MAKES_MODULE.asMatchPredicate());
  }

  /**
   * How a build file in a folder would name a path: by its last two names, with a slash or a dot
   * between. The last will do where it is right beside it, or private like a native module's.
   */
  private static Pattern mention(Path folder, Path path) {
    String stem = stemOf(path);
    Path parent = Objects.requireNonNull(path.getParent());
    String outer =
        parent.equals(folder) || stem.startsWith("_")
            ? ""
            : Pattern.quote(nameOf(parent)) + "[\"'/\\\\., ]{1,6}";
    String ending = nameOf(path).substring(stem.length());
    // Not as a key, and not as the start of another file's name, unless that may be the source.
    String after =
        ending.matches("\\.(h|hh|hpp|inc|def|css|json|svg|png)")
            ? Pattern.quote(ending)
            : "(?![\\w-]|\"?\\s*+[:=]\\s)";
    return Pattern.compile("(?<![\\w-])" + outer + Pattern.quote(stem) + after);
  }

  /** A script that imports the missing file speaks of it too. */
  private boolean imports(Path script, String stem) {
    SourceFile file = snapshot.file(script);
    return file != null
        && file.summary().imports().get().stream()
            .anyMatch(each -> !each.implicit() && each.specifier().contains(stem));
  }

  private Map<Path, String> read(Path folder) {
    List<Path> files = new ArrayList<>(disk.list(folder, BUILD_FILE));
    for (String name : BUILD_FOLDERS) {
      List<Path> inside = disk.list(folder.resolve(name), "");
      files.addAll(
          inside.size() > LARGEST_SCRIPTS_FOLDER
              ? disk.list(folder.resolve(name), BUILD_FILE)
              : inside);
    }
    Map<Path, String> texts = new HashMap<>();
    for (Path file : files) {
      // Not through a link, which may lead to any file of the machine.
      String text = disk.isFile(file) && file.equals(disk.real(file)) ? disk.consult(file) : null;
      if (text != null) {
        texts.put(file, file.endsWith("package.json") ? ENTRY.matcher(text).replaceAll("") : text);
      }
    }
    return texts;
  }

  private static String nameOf(Path path) {
    return String.valueOf(path.getFileName());
  }

  private static String stemOf(Path path) {
    String name = nameOf(path);
    return name.indexOf('.', 1) < 0 ? name : name.substring(0, name.indexOf('.', 1));
  }
}

package dev.coppice.server.language.ruby;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import dev.coppice.server.index.Disk;
import dev.coppice.server.index.Environment;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.LibraryStatus;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.server.resolve.Versions;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The gems that one project can load, and the standard library: those that its lock file pins, or
 * without one the newest of each installed gem, as {@code require} takes them. Immutable.
 */
final class Bundle {
  /** The line in which an installed gem lists its folders on the load path, parted by NULs. */
  private static final Pattern STUB = Pattern.compile("# stub: \\S++ \\S++ \\S++ ([^\r\n]++)");

  private static final Pattern NAME_AND_VERSION = Pattern.compile("(.+?)-(\\d.*+)");

  /** How much of a revision is in the name of its checkout. */
  private static final int SHORT_REVISION = 12;

  private final Environment environment;
  private final Disk disk;
  private final RubyInstallation ruby;

  /** The real paths of the load path's folders, in its order. */
  private final Map<Path, Library> folders = new LinkedHashMap<>();

  private final LoadPath loadPath;
  private final LibraryStatus status;

  Bundle(Environment environment, Path project) {
    this.environment = environment;
    disk = environment.disk();
    ruby = new RubyInstallation(environment, project);
    Path lock =
        project.resolve(
            disk.isFile(project.resolve("gems.locked")) ? "gems.locked" : "Gemfile.lock");
    List<Lockfile.Gem> locked = Lockfile.read(Strings.nullToEmpty(disk.consult(lock)));
    Set<String> found = new HashSet<>();
    Set<String> missing = new TreeSet<>();
    for (Lockfile.Gem gem : locked) {
      if (!found.contains(gem.name()) && add(gem, project)) {
        found.add(gem.name());
      }
      missing.add(gem.name());
    }
    missing.removeAll(found);
    if (locked.isEmpty()) {
      addNewest(project, found);
    }
    List<String> what =
        new ArrayList<>(found.isEmpty() ? List.of() : List.of(found.size() + " gems"));
    ruby.standard().forEach(folder -> addFolders("Ruby's library", folder, List.of(".")));
    if (!ruby.standard().isEmpty()) {
      what.add("the standard library in " + Iterables.getLast(ruby.standard()));
    }
    List<String> lacking = new ArrayList<>(missing);
    if (locked.isEmpty() && (disk.isFile(project.resolve("Gemfile")) || disk.isFile(lock))) {
      lacking.add("a readable Gemfile.lock");
    }
    String remedy =
        ruby.standard().isEmpty()
            ? "install Ruby" + (lacking.isEmpty() ? "" : ", then bundle install")
            : "bundle install";
    if (ruby.standard().isEmpty()) {
      lacking.add("Ruby's standard library");
    }
    status =
        new LibraryStatus(
            Language.RUBY,
            locked.isEmpty() ? project : lock,
            String.join(", and ", what),
            lacking,
            remedy);
    loadPath = new LoadPath(environment, folders);
  }

  LoadPath loadPath() {
    return loadPath;
  }

  LibraryStatus status() {
    return status;
  }

  private boolean add(Lockfile.Gem gem, Path project) {
    return switch (gem.source()) {
      case GEM ->
          ruby.gemHomes().stream()
              .anyMatch(home -> addInstalled(home, gem.name() + "-" + gem.version()));
      case GIT -> {
        String repository =
            gem.remote().replaceFirst("(\\.git)?/?$", "").replaceFirst(".*[/:\\\\]", "");
        String checkout =
            "bundler/gems/" + repository + "-" + Ascii.truncate(gem.revision(), SHORT_REVISION, "");
        yield ruby.gemHomes().stream()
            .anyMatch(home -> addSource(gem, PathProbe.join(home, checkout)));
      }
      case PATH -> {
        Path folder = PathProbe.joinWritten(project, gem.remote());
        yield (folder != null && environment.roots().stream().anyMatch(folder::startsWith))
            || addSource(gem, folder);
      }
    };
  }

  /** Passes over the project's own gem, of which a release may be installed too. */
  private void addNewest(Path project, Set<String> found) {
    List<Path> installed = new ArrayList<>();
    ruby.gemHomes().forEach(home -> installed.addAll(disk.list(home.resolve("gems"), "")));
    installed.sort(
        Comparator.comparing(
            path -> String.valueOf(path.getFileName()), Versions.ORDER.reversed()));
    for (Path folder : installed) {
      Matcher gem = NAME_AND_VERSION.matcher(String.valueOf(folder.getFileName()));
      if (gem.matches()
          && !found.contains(gem.group(1))
          && !disk.isFile(project.resolve(gem.group(1) + ".gemspec"))
          && addInstalled(folder.resolve("../..").normalize(), gem.group())) {
        found.add(gem.group(1));
      }
    }
  }

  /** A gem that came with Ruby or the system may have its files in the standard library. */
  private boolean addInstalled(Path home, String fullName) {
    Path spec = home.resolve("specifications/" + fullName + ".gemspec");
    Path root = disk.real(home.resolve("gems/" + fullName));
    // A link in a workspace may lead anywhere.
    if (root == null || !root.endsWith("gems/" + fullName)) {
      return disk.isFile(spec)
          || disk.isFile(home.resolve("specifications/default/" + fullName + ".gemspec"));
    }
    Matcher stub = STUB.matcher(Strings.nullToEmpty(disk.consult(spec)));
    addFolders(
        fullName,
        root,
        stub.find() ? Splitter.on('\0').splitToList(stub.group(1)) : List.of("lib"));
    return true;
  }

  /** A folder is a gem's source if it has its specification. A repository may hold several. */
  private boolean addSource(Lockfile.Gem gem, @Nullable Path repository) {
    if (repository != null) {
      for (Path folder : Iterables.concat(List.of(repository), disk.list(repository, ""))) {
        if (disk.isFile(folder.resolve(gem.name() + ".gemspec"))) {
          addFolders(gem.name() + "-" + gem.version(), folder, List.of("lib"));
          return true;
        }
      }
    }
    return false;
  }

  private void addFolders(String name, Path written, List<String> below) {
    Path root = disk.real(written);
    for (String each : below) {
      Path joined = PathProbe.join(written, each);
      Path folder = joined == null ? null : disk.real(joined);
      if (root != null && folder != null && folder.startsWith(root)) {
        folders.putIfAbsent(folder, new Library(name, root, Language.RUBY));
      }
    }
  }
}

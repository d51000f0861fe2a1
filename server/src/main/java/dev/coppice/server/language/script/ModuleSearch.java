package dev.coppice.server.language.script;

import com.google.common.collect.Iterables;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.ScriptFacts.ScriptForm;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Follows one import's specifier through aliases and packages to the places that it may mean. */
final class ModuleSearch {
  private static final Set<String> CONDITIONS = Set.of("types", "node", "default");

  /** Node.js's own modules that have others below them. */
  private static final Set<String> NODE_FOLDERS =
      Set.of("assert", "dns", "fs", "inspector", "path", "readline", "stream", "timers", "util");

  private static final String ANY_NAME = "any-name-at-all";

  private final Snapshot layout;
  private final Packages packages;
  private final ModuleFiles files;
  private final TsConfig config;
  private final SourceFile from;
  private final Import wanted;

  ModuleSearch(
      Snapshot layout, Packages packages, ModuleFiles files, SourceFile from, Import wanted) {
    this.layout = layout;
    this.packages = packages;
    this.files = files;
    this.config = files.config;
    this.from = from;
    this.wanted = wanted;
  }

  Resolution relative(String specifier) {
    Path path = Specifiers.resolve(from.folder(), specifier);
    List<Path> places = new ArrayList<>(List.of(path));
    List<Path> merged = config.paths("rootDirs");
    for (Path own : merged) {
      for (Path other : path.startsWith(own) ? merged : List.<Path>of()) {
        places.add(other.resolve(own.relativize(path)));
      }
    }
    Resolution variants = onPlatforms(places);
    if (variants != null && !specifier.endsWith("/") && !specifier.endsWith(".")) {
      return variants;
    }
    boolean isFolder = specifier.endsWith("/") || specifier.endsWith(".");
    SourceFile found = ModuleFiles.first(places, isFolder ? files::folder : files::indexed);
    Resolution other = found == null ? onDisk(places) : Resolution.of(found, wanted);
    if (other != null) {
      return other;
    }
    return isRouteTypes(specifier)
        ? new Resolution.Unresolved("its framework has not generated it yet")
        : new Resolution.Unresolved(
            "no such file",
            !wanted.is(ScriptForm.BUNDLED) && !Specifiers.isTemplate(specifier),
            places);
  }

  /** A file that is named by its path, with or without a leading dot. It is never a folder. */
  Resolution byPath(String specifier, Aliases.Scope aliases) {
    if (specifier.isEmpty() || specifier.endsWith("/") || specifier.endsWith(".")) {
      return Resolution.NOTHING;
    }
    List<Path> places = new ArrayList<>(List.of(Specifiers.resolve(from.folder(), specifier)));
    if (!Specifiers.isRelative(specifier)) {
      places.addAll(aliased(specifier, aliases));
    }
    SourceFile found = ModuleFiles.first(places, files::file);
    return found == null ? Resolution.NOTHING : Resolution.of(found, wanted);
  }

  /** The other files that a pattern of {@code import.meta.glob} selects. */
  Resolution glob(Aliases.Scope aliases) {
    Predicate<Path> selects = matcher(wanted.specifier(), aliases);
    for (String excluded : wanted.within().lines().toList()) {
      selects = selects.and(matcher(excluded, aliases).negate());
    }
    List<SourceFile> found = new ArrayList<>();
    for (SourceFile each : layout.files()) {
      if (each.id() != from.id() && selects.test(each.path())) {
        found.add(each);
      }
    }
    found.sort(Snapshot.BY_PATH);
    return Resolution.of(found, wanted);
  }

  private Predicate<Path> matcher(String glob, Aliases.Scope aliases) {
    Path home = packages.home(from.folder());
    if (glob.startsWith("/") || glob.startsWith("**")) {
      return Globs.matcher(home, glob);
    } else if (Specifiers.isRelative(glob)) {
      String base = wanted.member();
      return Globs.matcher(
          Specifiers.resolve(base.startsWith("/") ? home : from.folder(), "./" + base), glob);
    }
    // The alias is looked up with a plain name in place of the part that holds wildcards.
    int plain = glob.replaceFirst("[*?{(\\[].*", "").lastIndexOf('/') + 1;
    List<Path> places = aliased(glob.substring(0, plain) + "name", aliases);
    Path folder =
        places.stream()
            .map(Path::getParent)
            .filter(each -> each != null && layout.disk().isFolder(each))
            .findFirst()
            .orElse(null);
    return folder == null ? path -> false : Globs.matcher(folder, glob.substring(plain));
  }

  /** Where the tsconfig and then other tools send a specifier, in the order to try. */
  private List<Path> aliased(String specifier, Aliases.Scope aliases) {
    List<Path> places = new ArrayList<>(config.aliased(specifier));
    aliases.matching(specifier).forEach(each -> places.addAll(each.places(specifier)));
    return places;
  }

  /** Whether it names the types that SvelteKit or React Router generates for a route. */
  private boolean isRouteTypes(String specifier) {
    boolean laidOver =
        config.paths("rootDirs").stream().anyMatch(each -> !layout.disk().exists(each));
    return specifier.contains("/+types/")
        ? laidOver || packages.dependsOn(from.folder(), "@react-router/dev")
        : specifier.matches(".*/\\$types(\\.js|\\.d\\.ts)?")
            && (laidOver || packages.dependsOn(from.folder(), SvelteKitAliases.PACKAGE));
  }

  private @Nullable Resolution onPlatforms(List<Path> places) {
    return PlatformFiles.applyIn(from.folder(), packages)
        ? ModuleFiles.first(
            places, place -> new PlatformFiles(layout, files).resolve(place, wanted))
        : null;
  }

  Resolution aliasedOrBare(String specifier, Aliases.Scope aliases) {
    List<Path> aliased = aliased(specifier, aliases);
    List<Path> places = new ArrayList<>(aliased);
    if (specifier.startsWith("/")) {
      packages.around(from.folder()).forEach(each -> places.add(each.resolve("." + specifier)));
      Path root = Objects.requireNonNullElse(layout.rootOf(from.path()), from.folder());
      places.add(Specifiers.resolve(root, "." + specifier));
    } else if (!specifier.isEmpty()) {
      config.paths("baseUrl").forEach(base -> places.add(Specifiers.resolve(base, specifier)));
    }
    Resolution variants = onPlatforms(places);
    if (variants != null) {
      return variants;
    }
    SourceFile found = ModuleFiles.first(places, files::indexed);
    found = found == null ? ModuleFiles.first(aliased, this::unbuilt) : found;
    if (found != null) {
      return Resolution.of(found, wanted);
    }
    Resolution other = bare(specifier, places);
    boolean lost =
        other instanceof Resolution.External
            || (other instanceof Resolution.Unresolved nowhere && nowhere.sought().isEmpty());
    return lost && meansOnly(specifier, places, aliases)
        ? new Resolution.Unresolved("no such file", false, places)
        : other;
  }

  /** Whether a specifier can only mean one of these places, and no package instead. */
  private boolean meansOnly(String specifier, List<Path> places, Aliases.Scope aliases) {
    if (places.isEmpty() || specifier.startsWith("/") || specifier.contains(":")) {
      return false;
    }
    // A pattern that takes every name says as little as a baseUrl does.
    List<Path> own = aliased(specifier, aliases);
    own.removeAll(config.aliased(ANY_NAME).stream().map(any -> fill(any, specifier)).toList());
    String name = Specifiers.packageOf(specifier);
    boolean inOwnFolder =
        !name.equals(specifier)
            && !NODE_FOLDERS.contains(name)
            && places.stream().anyMatch(place -> isFolderAbove(place, specifier, name));
    if ((own.isEmpty() && !inOwnFolder)
        || aliases.matching(specifier).stream().anyMatch(each -> each.targets().isEmpty())
        || own.stream().anyMatch(each -> Iterables.contains(each, Path.of("node_modules")))
        || packages.isDependedOn(name)) {
      return false;
    }
    return PathProbe.upwards(layout, from).stream()
        .noneMatch(at -> layout.disk().exists(Specifiers.resolve(at, "node_modules/" + name)));
  }

  private static Path fill(Path pattern, String specifier) {
    return Specifiers.resolve(Path.of(""), pattern.toString().replace(ANY_NAME, specifier));
  }

  /** Whether the first name of a specifier is a folder on the way to the place that it leads to. */
  private boolean isFolderAbove(Path place, String specifier, String name) {
    String text = place.toString().replace('\\', '/');
    return text.endsWith("/" + specifier)
        && !text.contains("/node_modules/")
        && layout
            .disk()
            .isFolder(Path.of(text.substring(0, text.length() - specifier.length()) + name));
  }

  /** A specifier that no tsconfig leads to an indexed file, though it may have named places. */
  private Resolution bare(String specifier, List<Path> places) {
    if (specifier.startsWith("#")) {
      return subpathImport(specifier);
    }
    int scheme = specifier.indexOf("//");
    if (scheme == 0 || (scheme > 0 && specifier.charAt(scheme - 1) == ':')) {
      return new Resolution.External(Specifiers.packageOf(specifier.substring(scheme + 2)));
    }
    String name = Specifiers.packageOf(specifier);
    String subpath = "." + specifier.substring(name.length());
    PackageJson sibling =
        name.isEmpty() ? null : packages.named(name, packages.home(from.folder()));
    if (sibling != null) {
      return inPackage(sibling, subpath);
    }
    if (name.startsWith("node:")
        || packages.around(from.folder()).stream()
            .anyMatch(each -> !each.dependency(name).isEmpty())) {
      return new Resolution.External(name);
    }
    // A library's source often names its own files as its users will, through a bundler's alias.
    PackageJson own = packages.in(packages.home(from.folder()));
    SourceFile found =
        own != null && !name.equals(specifier) && own.field("name").equals(name)
            ? files.indexed(own.resolve(subpath))
            : null;
    Resolution other = found == null ? onDisk(places) : Resolution.of(found, wanted);
    if (other != null) {
      return other;
    }
    if (!name.isEmpty()
        && !name.startsWith("@/")
        && name.charAt(0) != '~'
        && name.charAt(0) != '$') {
      return new Resolution.External(name);
    }
    String reason =
        places.isEmpty() ? "no tsconfig or jsconfig defines this alias" : "no such file";
    return new Resolution.Unresolved(reason);
  }

  private Resolution subpathImport(String specifier) {
    for (PackageJson owner : packages.around(from.folder())) {
      List<String> targets = new ArrayList<>(owner.imported(specifier, this::holds));
      targets.addAll(owner.imported(specifier, condition -> true));
      if (!targets.isEmpty()) {
        String first = targets.get(0);
        return first.startsWith(".") || first.startsWith("#")
            ? ofTargets(owner, targets)
            : bare(first, List.of());
      }
    }
    return new Resolution.Unresolved("not among the imports of package.json");
  }

  private Resolution inPackage(PackageJson owner, String subpath) {
    List<String> targets = new ArrayList<>(owner.exported(subpath, this::holds));
    targets.addAll(owner.exported(subpath, condition -> true));
    boolean whole = subpath.equals(".");
    if (whole && (targets.isEmpty() || (config.ignoresExports() && !owner.entries().isEmpty()))) {
      targets.clear();
    } else if (targets.isEmpty() && owner.hasExports() && !config.ignoresExports()) {
      // A bundler's alias may still reach a file that is there.
      List<Path> places = List.of(owner.resolve(subpath), owner.resolve("src/" + subpath));
      boolean exists = ModuleFiles.first(places, files::indexed) != null || onDisk(places) != null;
      return new Resolution.Unresolved(
          "not among the exports of " + owner.field("name"), false, exists ? List.of() : places);
    } else if (!whole && (targets.isEmpty() || config.ignoresExports())) {
      SourceFile direct = files.indexed(owner.resolve(subpath));
      if (direct != null) {
        return Resolution.of(direct, wanted);
      }
      targets.add(subpath);
    }
    Resolution found = ofTargets(owner, targets);
    SourceFile main = whole && !(found instanceof Resolution.Files) ? files.main(owner) : null;
    return main == null ? found : Resolution.of(main, wanted);
  }

  private Resolution ofTargets(PackageJson owner, List<String> targets) {
    SourceFile found = ModuleFiles.first(targets, target -> files.entry(owner, target));
    Resolution other =
        found == null
            ? onDisk(targets.stream().map(owner::resolve).toList())
            : Resolution.of(found, wanted);
    return other != null
        ? other
        : new Resolution.Unresolved(
            "its package names no file that exists", false, sources(owner, targets));
  }

  /** Where some targets lie, unless their package has a build, which may put files anywhere. */
  private static List<Path> sources(PackageJson owner, List<String> targets) {
    boolean inSources = targets.stream().allMatch(each -> each.startsWith("./src/"));
    return inSources || !owner.isBuilt()
        ? targets.stream().map(owner::resolve).toList()
        : List.of();
  }

  /** The source of what an alias names in a package's build output. */
  private @Nullable SourceFile unbuilt(Path output) {
    for (PackageJson owner : packages.around(output)) {
      Path inside = owner.folder().relativize(output);
      if (!output.equals(owner.folder())) {
        boolean built =
            inside.startsWith("dist") || inside.startsWith("lib") || inside.startsWith("build");
        return built ? files.entry(owner, inside.toString()) : null;
      }
    }
    return null;
  }

  /** Whether a condition in a package's exports or imports holds for this import. */
  private boolean holds(String condition) {
    return CONDITIONS.contains(condition)
        || condition.equals(wanted.is(ScriptForm.REQUIRE) ? "require" : "import")
        || config.strings("customConditions").contains(condition);
  }

  private @Nullable Resolution onDisk(List<Path> places) {
    boolean relative = Specifiers.isRelative(wanted.specifier());
    for (Path place : places) {
      boolean installed = !relative && Iterables.contains(place, Path.of("node_modules"));
      Path real = installed ? null : files.onDisk(place);
      if (real != null && (relative || !layout.disk().isFolder(real))) {
        SourceFile linked = layout.file(real);
        return linked == null ? new Resolution.Unindexed(real) : Resolution.of(linked, wanted);
      }
    }
    return null;
  }
}

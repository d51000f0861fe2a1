package dev.coppice.server.language.script;

import com.google.common.base.Splitter;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.Problem;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.server.resolve.Resolver;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.ScriptForms;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Resolves JavaScript's and TypeScript's imports as {@code tsc} does, but accepts what any of its
 * modes accepts, and leads from a sibling package's unbuilt output to its sources. The disk is
 * touched only for an import that leads to no indexed file.
 */
public final class ScriptResolver implements Resolver {
  private static final Set<String> CONDITIONS = Set.of("types", "node", "default");

  private record Request(String specifier, int form, TsConfig config, Path home) {}

  private final Map<Request, Resolution> answers = new ConcurrentHashMap<>();
  private final Snapshot layout;
  private final Packages packages;
  private final TsConfigs configs;
  private final ModuleFiles files;
  private final TypeExports typeExports;

  public ScriptResolver(Snapshot layout) {
    this.layout = layout;
    this.packages = new Packages(layout);
    this.configs = new TsConfigs(layout, packages);
    this.files = new ModuleFiles(layout, packages, configs);
    this.typeExports = new TypeExports(layout, this::locate);
  }

  @Override
  public Resolution resolve(SourceFile from, Import wanted) {
    Resolution found = locate(from, wanted);
    return found instanceof Resolution.Files target && isErased(from, wanted, target.ids()[0])
        ? new Resolution.Files(target.ids(), EdgeKind.TYPE)
        : found;
  }

  @Override
  public List<Problem> problems() {
    List<Problem> problems = new ArrayList<>(packages.problems());
    problems.addAll(configs.problems());
    problems.sort(Comparator.comparing(Problem::file));
    return problems;
  }

  static boolean isDeclarationFile(SourceFile file) {
    String name = file.path().toString();
    return name.endsWith(".d.ts") || name.endsWith(".d.mts") || name.endsWith(".d.cts");
  }

  private boolean isErased(SourceFile from, Import wanted, int target) {
    if (isDeclarationFile(from)) {
      return true;
    }
    // In a component's file, the template may use what its script does not.
    boolean plain = from.language() == Language.TYPESCRIPT || from.language() == Language.TSX;
    if ((wanted.form() & ScriptForms.ERASABLE) == 0 || !plain || configs.of(from).keepsImports()) {
      return false;
    }
    for (String each : Splitter.on(' ').omitEmptyStrings().split(wanted.member())) {
      boolean decorated = each.startsWith(ScriptForms.DECORATED);
      if ((!decorated || configs.of(from).isOn("emitDecoratorMetadata"))
          && !typeExports.isTypeOnly(target, decorated ? each.substring(1) : each)) {
        return false;
      }
    }
    return true;
  }

  private Resolution locate(SourceFile from, Import wanted) {
    // A bundler's loaders come before the path, and its query after it.
    String specifier = wanted.specifier().substring(wanted.specifier().lastIndexOf('!') + 1);
    specifier =
        specifier.indexOf('?') > 0 ? specifier.substring(0, specifier.indexOf('?')) : specifier;
    TsConfig config = configs.of(from);
    if (Specifiers.isRelative(specifier)) {
      return relative(from, wanted, specifier, config);
    }
    // Packages and aliases mean the same to all files of a package, and are asked for again and
    // again.
    Request request =
        new Request(
            specifier, wanted.form() & ScriptForms.REQUIRE, config, packages.home(from.folder()));
    Resolution found = answers.get(request);
    if (found == null) {
      found = aliasedOrBare(from, wanted, specifier, config);
      answers.put(request, found);
    }
    return found instanceof Resolution.Files target
        ? new Resolution.Files(target.ids(), wanted.kind())
        : found;
  }

  private Resolution aliasedOrBare(
      SourceFile from, Import wanted, String specifier, TsConfig config) {
    List<Path> aliased = config.aliased(specifier);
    List<Path> places = new ArrayList<>(aliased);
    if (specifier.startsWith("/")) {
      for (PackageJson around : packages.around(from.folder())) {
        places.add(Specifiers.resolve(around.folder(), "." + specifier));
      }
      places.add(
          Specifiers.resolve(
              Objects.requireNonNullElse(layout.rootOf(from.path()), from.folder()),
              "." + specifier));
    } else if (!specifier.isEmpty()) {
      for (Path base : config.paths("baseUrl")) {
        places.add(Specifiers.resolve(base, specifier));
      }
    }
    SourceFile found = firstIndexed(places, false, config);
    for (int i = 0; found == null && i < aliased.size(); i++) {
      found = unbuilt(aliased.get(i), config);
    }
    return found != null ? Resolution.of(found, wanted) : bare(from, wanted, specifier, places);
  }

  private Resolution relative(SourceFile from, Import wanted, String specifier, TsConfig config) {
    Path path = Specifiers.resolve(from.folder(), specifier);
    List<Path> places = new ArrayList<>(List.of(path));
    List<Path> merged = config.paths("rootDirs");
    for (Path own : merged) {
      for (Path other : path.startsWith(own) ? merged : List.<Path>of()) {
        places.add(other.resolve(own.relativize(path)));
      }
    }
    SourceFile found =
        firstIndexed(places, specifier.endsWith("/") || specifier.endsWith("."), config);
    Resolution other = found == null ? onDisk(places, wanted) : Resolution.of(found, wanted);
    if (other != null) {
      return other;
    }
    layout.consult(path); // So that an asset that appears later mends the import.
    return new Resolution.Unresolved("no such file", (wanted.form() & ScriptForms.BUNDLED) == 0);
  }

  /**
   * A specifier that no tsconfig leads to an indexed file, though it may have named some places.
   */
  private Resolution bare(SourceFile from, Import wanted, String specifier, List<Path> places) {
    TsConfig config = configs.of(from);
    if (specifier.startsWith("#")) {
      return subpathImport(from, wanted, specifier, config);
    }
    int scheme = specifier.indexOf("//");
    if (scheme == 0 || (scheme > 0 && specifier.charAt(scheme - 1) == ':')) {
      return new Resolution.External(Specifiers.packageOf(specifier.substring(scheme + 2)));
    }
    String name = Specifiers.packageOf(specifier);
    PackageJson sibling =
        name.isEmpty() ? null : packages.named(name, packages.home(from.folder()));
    SourceFile own = sibling == null ? inOwnPackage(from, name, specifier, config) : null;
    if (own != null) {
      return Resolution.of(own, wanted);
    }
    if (sibling != null) {
      return inPackage(sibling, "." + specifier.substring(name.length()), wanted, config);
    }
    boolean installed = !name.isEmpty() && isDependency(name, from);
    Resolution other = installed ? null : onDisk(places, wanted);
    if (other != null) {
      return other;
    }
    boolean canBePackage =
        !name.isEmpty() && !name.startsWith("@/") && name.charAt(0) != '~' && name.charAt(0) != '$';
    return canBePackage
        ? new Resolution.External(name)
        : new Resolution.Unresolved(
            places.isEmpty() ? "no tsconfig or jsconfig defines this alias" : "no such file",
            false);
  }

  /** A library's source often names its own files as its users will, through a bundler's alias. */
  private @Nullable SourceFile inOwnPackage(
      SourceFile from, String name, String specifier, TsConfig config) {
    PackageJson own = packages.in(packages.home(from.folder()));
    if (own == null
        || name.equals(specifier)
        || !own.field("name").equals(name)
        || isDependency(name, from)) {
      return null;
    }
    Path place = Specifiers.resolve(own.folder(), "." + specifier.substring(name.length()));
    return firstIndexed(List.of(place), false, config);
  }

  private Resolution subpathImport(
      SourceFile from, Import wanted, String specifier, TsConfig config) {
    for (PackageJson owner : packages.around(from.folder())) {
      List<String> targets = new ArrayList<>(owner.imported(specifier, conditions(wanted, config)));
      targets.addAll(owner.imported(specifier, condition -> true));
      if (!targets.isEmpty()) {
        String first = targets.get(0);
        return first.startsWith(".") || first.startsWith("#")
            ? ofTargets(owner, targets, wanted, config)
            : bare(from, wanted, first, List.of());
      }
    }
    return new Resolution.Unresolved("not among the imports of package.json", false);
  }

  private Resolution inPackage(PackageJson owner, String subpath, Import wanted, TsConfig config) {
    List<String> targets = new ArrayList<>(owner.exported(subpath, conditions(wanted, config)));
    targets.addAll(owner.exported(subpath, condition -> true));
    boolean whole = subpath.equals(".");
    if (whole && (targets.isEmpty() || (config.ignoresExports() && !owner.entries().isEmpty()))) {
      targets.clear();
    } else if (targets.isEmpty() && owner.hasExports() && !config.ignoresExports()) {
      return new Resolution.Unresolved("not among the exports of " + owner.field("name"), false);
    } else if (!whole && (targets.isEmpty() || config.ignoresExports())) {
      SourceFile direct = files.indexed(Specifiers.resolve(owner.folder(), subpath), false, config);
      if (direct != null) {
        return Resolution.of(direct, wanted);
      }
      targets.add(subpath);
    }
    Resolution found = ofTargets(owner, targets, wanted, config);
    SourceFile main =
        whole && !(found instanceof Resolution.Files) ? files.main(owner, config) : null;
    return main == null ? found : Resolution.of(main, wanted);
  }

  private Resolution ofTargets(
      PackageJson owner, List<String> targets, Import wanted, TsConfig config) {
    List<Path> places = new ArrayList<>();
    for (String target : targets) {
      SourceFile found = files.entry(owner, target, config);
      if (found != null) {
        return Resolution.of(found, wanted);
      }
      places.add(Specifiers.resolve(owner.folder(), target));
    }
    Resolution other = onDisk(places, wanted);
    return other != null
        ? other
        : new Resolution.Unresolved("its package names no file that exists", false);
  }

  /** The source of what an alias names in a package's build output. */
  private @Nullable SourceFile unbuilt(Path output, TsConfig config) {
    for (Path at = output.getParent(); at != null; at = at.getParent()) {
      PackageJson owner = packages.in(at);
      if (owner != null) {
        Path inside = at.relativize(output);
        boolean built =
            inside.startsWith("dist") || inside.startsWith("lib") || inside.startsWith("build");
        return built ? files.entry(owner, inside.toString(), config) : null;
      }
    }
    return null;
  }

  private boolean isDependency(String name, SourceFile from) {
    return name.startsWith("node:")
        || packages.around(from.folder()).stream()
            .anyMatch(each -> !each.dependency(name).isEmpty());
  }

  private static Predicate<String> conditions(Import wanted, TsConfig config) {
    String mode = (wanted.form() & ScriptForms.REQUIRE) == 0 ? "import" : "require";
    return condition ->
        CONDITIONS.contains(condition)
            || condition.equals(mode)
            || config.strings("customConditions").contains(condition);
  }

  private @Nullable SourceFile firstIndexed(
      List<Path> places, boolean folderOnly, TsConfig config) {
    SourceFile found = null;
    for (int i = 0; found == null && i < places.size(); i++) {
      found = files.indexed(places.get(i), folderOnly, config);
    }
    return found;
  }

  private @Nullable Resolution onDisk(List<Path> places, Import wanted) {
    for (Path place : places) {
      boolean installed =
          place.toString().contains("node_modules") && !Specifiers.isRelative(wanted.specifier());
      Path real = installed ? null : files.onDisk(place);
      if (real != null && (Specifiers.isRelative(wanted.specifier()) || !Files.isDirectory(real))) {
        SourceFile linked = layout.file(real);
        return linked == null ? new Resolution.Unindexed(real) : Resolution.of(linked, wanted);
      }
    }
    return null;
  }
}

package dev.coppice.server.language.script;

import dev.coppice.server.imports.PathImports;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Proposes the specifiers by which a script may name a file. The resolver has the last word. */
final class ScriptSpecifiers {
  private static final Pattern SCRIPT = Pattern.compile("(.+?)(?:\\.d)?\\.([cm]?)[jt]sx?");
  private static final Pattern EMITTED = Pattern.compile(".*\\.[cm]?jsx?");

  private final Snapshot layout;
  private final Packages packages;
  private final TsConfigs configs;
  private final Aliases aliases;

  ScriptSpecifiers(ScriptResolver resolver) {
    layout = resolver.layout();
    packages = Packages.of(layout);
    configs = resolver.configs();
    aliases = layout.layoutMemo().get(Aliases.class, () -> new Aliases(layout, packages));
  }

  static boolean isScript(Path file) {
    return SCRIPT.matcher(String.valueOf(file.getFileName())).matches();
  }

  /**
   * The paths that stand for a file, best first: with its ending, the emitted one or none, or by
   * its folder, as a model has it.
   */
  static List<Path> styled(Path file, String model) {
    String last = model.substring(model.lastIndexOf('/') + 1);
    String name = String.valueOf(file.getFileName());
    Matcher script = SCRIPT.matcher(name);
    if (!script.matches()) {
      boolean bare = !last.contains(".") && name.lastIndexOf('.') > 0;
      return bare
          ? List.of(file.resolveSibling(name.substring(0, name.lastIndexOf('.'))), file)
          : List.of(file);
    }
    boolean isEmitted = EMITTED.matcher(name).matches();
    String ending = last.endsWith(".jsx") && name.endsWith("x") ? "jsx" : "js";
    Path stem = file.resolveSibling(script.group(1));
    Path emitted = isEmitted ? file : Path.of(stem + "." + script.group(2) + ending);
    if (EMITTED.matcher(last).matches()) {
      return List.of(emitted);
    } else if (SCRIPT.matcher(last).matches()) {
      return List.of(file);
    } else if (!script.group(2).isEmpty()) {
      return List.of(emitted);
    }
    return script.group(1).equals("index") && !last.equals("index") && file.getParent() != null
        ? List.of(file.getParent(), stem, emitted)
        : List.of(stem, emitted);
  }

  /** What the aliases and the base URL that hold for a file make of some paths, shortest first. */
  List<String> aliased(SourceFile from, Path file, List<Path> paths, UnaryOperator<Path> moved) {
    TsConfig config = configs.of(from);
    List<Alias> all = new ArrayList<>(config.aliases());
    all.addAll(aliases.of(from.folder()).all());
    config.paths("baseUrl").forEach(base -> all.add(new Alias("", true, List.of(base + "/"))));
    List<String> found = new ArrayList<>();
    for (Path path : paths) {
      List<String> forPath = new ArrayList<>();
      for (Alias alias : all) {
        for (Path place : alias.places(alias.name())) {
          if (!alias.prefix() && (place.equals(file) || place.equals(path))) {
            forPath.add(alias.name());
          } else if (alias.prefix()) {
            Stream.of(place, moved.apply(place))
                .filter(base -> path.startsWith(base) && !path.equals(base))
                .forEach(base -> forPath.add(alias.name() + PathImports.relative(base, path)));
          }
        }
      }
      forPath.sort(
          Comparator.comparing((String each) -> Character.isLetter(each.charAt(0)))
              .thenComparingInt(String::length));
      found.addAll(forPath);
    }
    return found;
  }

  /** The package that holds a file, if it has a name and the asking file lies outside it. */
  @Nullable PackageJson foreignPackage(SourceFile from, Path file) {
    for (PackageJson owner : packages.around(Objects.requireNonNullElse(file.getParent(), file))) {
      if (!owner.field("name").isEmpty()) {
        return from.path().startsWith(owner.folder()) ? null : owner;
      }
    }
    return null;
  }

  /** A package's name, and the subpaths under which it may export some paths. */
  static List<String> inPackage(PackageJson owner, List<Path> paths) {
    String name = owner.field("name");
    List<String> found = new ArrayList<>(List.of(name));
    for (Path path : paths) {
      for (Path base : List.of(owner.resolve("src"), owner.folder())) {
        if (path.startsWith(base) && !path.equals(base)) {
          found.add(name + "/" + PathImports.relative(base, path));
        }
      }
    }
    return found;
  }
}

package dev.coppice.server.language.outline;

import com.google.common.base.Strings;
import com.google.common.base.Suppliers;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Context;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.server.resolve.Resolver;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.LanguageTable;
import dev.coppice.worker.facts.Op;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tries the {@code resolve} lines of a language's table in their order. Where several files fit one
 * place equally, none is chosen. No import is called broken, as no search path is known.
 */
public final class OutlineResolver implements Resolver {
  /** A group of the match; with a slash its dots become slashes, and with a tilde it is lowered. */
  private static final Pattern GROUP = Pattern.compile("\\{([/~]?)(\\d)}");

  /** It does not serve the files below a folder whose name is {@code unlessIn}. */
  private record Route(String unlessIn, Pattern specifier, List<String> places) {}

  private final Snapshot layout;
  private final Language language;
  private final List<Route> routes = new ArrayList<>();
  private final List<String> manifest;
  private final Supplier<ListMultimap<String, Path>> byFileName;
  private final Supplier<ListMultimap<Path, Path>> byFolder;
  private final Map<String, List<Path>> packageFolders = new ConcurrentHashMap<>();

  public OutlineResolver(Snapshot layout, Language language) {
    this.layout = layout;
    this.language = language;
    LanguageTable table = LanguageTable.of(language);
    manifest = table.words("manifest");
    for (LanguageTable.Line line : table.lines()) {
      if (line.key().startsWith("resolve")) {
        List<String> words = new ArrayList<>(line.words());
        String unlessIn = line.key().equals("resolve") ? "" : words.remove(0);
        routes.add(new Route(unlessIn, Pattern.compile(words.remove(0)), words));
      }
    }
    byFileName = Suppliers.memoize(() -> index(path -> String.valueOf(path.getFileName())));
    byFolder = Suppliers.memoize(() -> index(path -> path.resolve("..").normalize()));
  }

  @Override
  public Resolution resolve(SourceFile from, Import wanted) {
    for (Route route : routes) {
      Matcher match = route.specifier.matcher(wanted.specifier());
      boolean applies =
          match.matches()
              && !("/" + layout.relative(from.path())).contains("/" + route.unlessIn + "/");
      for (String place : applies ? route.places : List.<String>of()) {
        String[] parts = place.split(":", 2);
        String target = filled(parts[1], match);
        if (parts[0].equals("external")) {
          return new Resolution.External(target);
        }
        List<SourceFile> files =
            find(parts[0], target.replace('\\', '/'), from).stream()
                .map(layout::file)
                .filter(Objects::nonNull)
                .toList();
        if (files.size() > 1 && !parts[0].equals("folder")) {
          return new Resolution.Unresolved(files.size() + " files fit it");
        } else if (!files.isEmpty()) {
          return Resolution.of(files, wanted);
        }
      }
    }
    return new Resolution.Unresolved("it names no file plainly");
  }

  /** The files of bound languages that declare a type or a global which it names. */
  @Override
  public List<SourceFile> possibleTargets(SourceFile from, Context context) {
    DeclaredNames declared = DeclaredNames.of(layout, language);
    Set<SourceFile> files = new TreeSet<>(Snapshot.BY_PATH);
    if (declared.hasBoundFiles()) {
      Unit unit = context.unit(from);
      Set<Integer> seen = new HashSet<>();
      for (int expr = 0; expr < unit.exprs().count(); expr++) {
        if (unit.exprs().is(expr, Op.NAME) && seen.add(unit.exprs().name(expr))) {
          files.addAll(declared.boundFiles(context.snapshot(), unit.nameOf(expr)));
        }
      }
    }
    return List.copyOf(files);
  }

  private Collection<Path> find(String where, String target, SourceFile from) {
    List<Path> above = PathProbe.upwards(layout, from);
    return switch (where) {
      case "beside" -> first(List.of(from.folder()), target);
      case "root" -> first(above.isEmpty() ? above : List.of(Iterables.getLast(above)), target);
      case "above" -> first(above, target);
      case "anywhere" -> anywhere(target, above);
      case "folder" -> byFolder.get().get(PathProbe.join(from.folder(), target));
      case "declared" -> nearest(DeclaredNames.of(layout, language).declaring(target), above);
      case "package" -> inPackage(target, above);
      default -> throw new IllegalArgumentException(language.id() + " has no place " + where);
    };
  }

  private List<Path> first(List<Path> folders, String path) {
    for (Path folder : folders) {
      Path file = PathProbe.join(folder, path);
      if (file != null && layout.file(file) != null) {
        return List.of(file);
      }
    }
    return List.of();
  }

  private Collection<Path> anywhere(String ending, List<Path> above) {
    List<Path> found =
        new ArrayList<>(byFileName.get().get(ending.substring(ending.lastIndexOf('/') + 1)));
    found.removeIf(path -> !("/" + layout.relative(path)).endsWith("/" + ending));
    return nearest(found, above);
  }

  /** Takes a package's name, a slash, and a path from that package's folder. */
  private Collection<Path> inPackage(String target, List<Path> above) {
    int slash = target.indexOf('/');
    List<Path> found = new ArrayList<>();
    for (Path folder : packageFolders.computeIfAbsent(target.substring(0, slash), this::named)) {
      found.addAll(first(List.of(folder), target.substring(slash + 1)));
    }
    return nearest(found, above);
  }

  /** The folders of the manifests that give a package this name. */
  private List<Path> named(String name) {
    Pattern line = Pattern.compile(manifest.get(1), Pattern.MULTILINE);
    List<Path> folders = new ArrayList<>();
    for (Path path : byFileName.get().get(manifest.get(0))) {
      Matcher match = line.matcher(Strings.nullToEmpty(layout.consult(path)));
      if (match.find() && match.group(1).equals(name)) {
        folders.add(path.resolve("..").normalize());
      }
    }
    return folders;
  }

  /** Those in the nearest of some folders that holds any; else all. */
  private static Collection<Path> nearest(Collection<Path> paths, List<Path> folders) {
    for (Path folder : paths.size() > 1 ? folders : List.<Path>of()) {
      List<Path> inside = paths.stream().filter(path -> path.startsWith(folder)).toList();
      if (!inside.isEmpty()) {
        return inside;
      }
    }
    return paths;
  }

  private <K> ListMultimap<K, Path> index(Function<Path, K> key) {
    List<Path> paths = new ArrayList<>();
    for (SourceFile file : layout.files()) {
      if (language.sees(file.language())) {
        paths.add(file.path());
      }
    }
    for (Path other : manifest.isEmpty() ? List.<Path>of() : layout.otherFiles()) {
      if (other.endsWith(manifest.get(0))) {
        paths.add(other);
      }
    }
    ListMultimap<K, Path> table = ArrayListMultimap.create();
    paths.stream().sorted().forEach(path -> table.put(key.apply(path), path));
    return table;
  }

  private static String filled(String template, Matcher specifier) {
    return GROUP
        .matcher(template)
        .replaceAll(
            hole -> {
              String text = Strings.nullToEmpty(specifier.group(Integer.parseInt(hole.group(2))));
              return Matcher.quoteReplacement(
                  switch (hole.group(1)) {
                    case "/" -> text.replace('.', '/');
                    case "~" -> text.substring(0, 1).toLowerCase(Locale.ROOT) + text.substring(1);
                    default -> text;
                  });
            });
  }
}

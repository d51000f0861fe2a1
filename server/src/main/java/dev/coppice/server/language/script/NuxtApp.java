package dev.coppice.server.language.script;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.JsonFile;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The folders that Nuxt scans in one application and its layers, and the names that it gives their
 * files. Of a configuration, only folders that are written as literals count. Immutable once made.
 */
final class NuxtApp {
  private static final Splitter WORDS =
      Splitter.onPattern("[-_./\\\\]|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
          .omitEmptyStrings();
  private static final Pattern MODE = Pattern.compile("(\\.(client|server|global|island))+$");

  /** The application of each folder that was asked about. */
  private record Known(Map<Path, Optional<NuxtApp>> apps) {}

  /** A folder of components, and how their names start. */
  private record Scanned(Path folder, String prefix, boolean byPath) {}

  private final Snapshot layout;
  private final Packages packages;
  private final Path home;
  private final List<SourceFile> files;
  private final Set<Path> layers = new LinkedHashSet<>();
  private final Map<String, List<SourceFile>> components = new HashMap<>();
  private final Set<SourceFile> forApp = new LinkedHashSet<>();
  private final Set<SourceFile> forServer = new LinkedHashSet<>();

  static @Nullable NuxtApp of(Snapshot layout, Path folder) {
    Map<Path, Optional<NuxtApp>> apps =
        layout.layoutMemo().get(Known.class, () -> new Known(new ConcurrentHashMap<>())).apps;
    Optional<NuxtApp> app = apps.get(folder);
    if (app == null) {
      app = Optional.ofNullable(find(layout, folder));
      apps.put(folder, app);
    }
    return app.orElse(null);
  }

  private static @Nullable NuxtApp find(Snapshot layout, Path folder) {
    Path parent = layout.roots().contains(folder) ? null : folder.getParent();
    PackageJson manifest = Packages.of(layout).in(folder);
    if (config(layout, folder) == null
        && (manifest == null || manifest.dependency("nuxt").isEmpty())) {
      return manifest != null || parent == null ? null : of(layout, parent);
    }
    NuxtApp outer = parent == null ? null : of(layout, parent);
    return outer != null && outer.layers.contains(folder) ? outer : new NuxtApp(layout, folder);
  }

  private NuxtApp(Snapshot layout, Path root) {
    this.layout = layout;
    this.packages = Packages.of(layout);
    this.home = root;
    this.files =
        layout.files(Set.of(Language.VUE, Language.TYPESCRIPT, Language.TSX, Language.JAVASCRIPT));
    addLayer(root);
  }

  boolean dependsOn(String name) {
    return packages.dependsOn(home, name);
  }

  /** The files of a component: one, or its halves for the client and the server. */
  List<SourceFile> component(String name) {
    return components.getOrDefault(name, List.of());
  }

  /** The files whose exports a file sees without an import. Of two namesakes the first wins. */
  Set<SourceFile> providers(SourceFile asker) {
    return isOnServer(asker) ? forServer : forApp;
  }

  boolean isOnServer(SourceFile file) {
    return layers.stream().anyMatch(layer -> file.path().startsWith(layer.resolve("server")));
  }

  /** The name under which a file's default export is imported. */
  static String defaultName(SourceFile file) {
    String stem = file.stem().equals("index") ? "" + file.folder().getFileName() : file.stem();
    String name = pascalCase(WORDS.splitToList(stem));
    return name.isEmpty() || !stem.matches(".*[-_.].*")
        ? stem
        : Character.toLowerCase(name.charAt(0)) + name.substring(1);
  }

  private void addLayer(Path root) {
    if (!layers.add(root)) {
      return;
    }
    ConfigScript script = Aliases.script(layout, root, "nuxt.config");
    JsonObject config = script == null ? new JsonObject() : script.options();
    Path source = new NuxtAliases(layout, packages).sources(root, script);
    addComponents(scanned(root, source, config));
    JsonObject imports = JsonFile.object(config, "imports");
    List<String> folders = new ArrayList<>(List.of("composables", "utils"));
    if (dependsOn("@pinia/nuxt")) {
      folders.add("stores");
    }
    folders.addAll(JsonFile.strings(imports.get("dirs")));
    if (!ConfigScript.FALSE.equals(imports.get("autoImport"))) {
      folders.forEach(each -> addExports(root, source, each, forApp));
      addExports(root, root, "server/utils/**", forServer);
      for (String shared : List.of("shared/utils", "shared/types")) {
        addExports(root, root, shared, forApp);
        addExports(root, root, shared, forServer);
      }
    }
    for (SourceFile each : Lists.reverse(files)) {
      if (root.resolve("layers").equals(each.folder().getParent())
          && each.path().getFileName().toString().startsWith("nuxt.config.")) {
        addLayer(each.folder());
      }
    }
    for (String extended : JsonFile.strings(config.get("extends"))) {
      PackageJson sibling = packages.named(extended, root);
      Path layer = sibling == null ? Specifiers.resolve(root, extended) : sibling.folder();
      if (config(layout, layer) != null) {
        addLayer(layer);
      }
    }
  }

  private List<Scanned> scanned(Path root, Path source, JsonObject config) {
    JsonElement option = config.get("components");
    List<Scanned> found = new ArrayList<>();
    JsonElement listed = option instanceof JsonObject table ? table.get("dirs") : option;
    for (JsonElement entry : listed instanceof JsonArray all ? all : new JsonArray()) {
      JsonObject settings = entry instanceof JsonObject table ? table : new JsonObject();
      for (String path : JsonFile.strings(entry.isJsonObject() ? settings.get("path") : entry)) {
        found.add(
            new Scanned(
                folder(root, source, path),
                JsonFile.string(settings, "prefix"),
                !ConfigScript.FALSE.equals(settings.get("pathPrefix"))));
      }
    }
    if (found.isEmpty() && !ConfigScript.FALSE.equals(option)) {
      for (String usual : List.of("components", "components/global", "components/islands")) {
        found.add(new Scanned(source.resolve(usual), "", true));
      }
    }
    // Nuxt Content may come with a layer, so its options are evidence too.
    if (dependsOn("@nuxt/content")
        || config.has("content")
        || layout.file(root.resolve("content.config.ts")) != null) {
      found.add(new Scanned(source.resolve("components/content"), "", false));
    }
    return found;
  }

  /** The deepest scanned folder names a file. An earlier layer keeps its names. */
  private void addComponents(List<Scanned> scanned) {
    Map<String, List<SourceFile>> own = new HashMap<>();
    for (SourceFile file : files) {
      if (!ScriptResolver.isDeclarationFile(file)) {
        scanned.stream()
            .filter(each -> file.path().startsWith(each.folder))
            .max(Comparator.comparingInt(each -> each.folder.getNameCount()))
            .ifPresent(
                each ->
                    own.computeIfAbsent(nameOf(file, each), name -> new ArrayList<>()).add(file));
      }
    }
    for (List<SourceFile> namesakes : own.values()) {
      if (namesakes.stream().anyMatch(each -> each.language() == Language.VUE)) {
        namesakes.removeIf(each -> each.language() != Language.VUE);
      }
    }
    own.forEach(components::putIfAbsent);
  }

  /** The folders' words and then the file's, without those folders that the file's name repeats. */
  private static String nameOf(SourceFile file, Scanned in) {
    String stem = file.path().getFileName().toString().replaceFirst("\\.\\w+$", "");
    stem = MODE.matcher(stem).replaceFirst("");
    if (stem.equalsIgnoreCase("index")) {
      stem = in.byPath ? "" : "" + file.folder().getFileName();
    }
    String folders = in.byPath ? in.folder.relativize(file.folder()).toString() : "";
    List<String> start = WORDS.splitToList(in.prefix + "/" + folders.replaceAll("\\([^)]*\\)", ""));
    List<String> end = WORDS.splitToList(stem);
    int kept = 0;
    while (kept < start.size() && !key(end).startsWith(key(start.subList(kept, start.size())))) {
      kept++;
    }
    return pascalCase(start.subList(0, kept)) + pascalCase(end);
  }

  /** Takes a folder's own files, those of each folder in it for a star, or all for two stars. */
  private void addExports(Path root, Path source, String written, Set<SourceFile> into) {
    int star = written.indexOf('*');
    Path folder = folder(root, source, star < 0 ? written : written.substring(0, star));
    int depth = star >= 0 && written.startsWith("*/", star) ? 1 : 0;
    for (SourceFile file : files) {
      if (file.folder().startsWith(folder)
          && !file.language().isComponent()
          && (written.contains("**")
              || (file.folder().getNameCount() == folder.getNameCount() + depth
                  && (!written.contains("/index.") || file.stem().equals("index"))))) {
        into.add(file);
      }
    }
  }

  private static Path folder(Path root, Path source, String written) {
    boolean inRoot = written.startsWith("~~/") || written.startsWith("@@/");
    return Specifiers.resolve(inRoot ? root : source, written.replaceFirst("^[~@]+/", "./"));
  }

  private static @Nullable SourceFile config(Snapshot layout, Path folder) {
    for (String ending : List.of("ts", "js", "mjs", "mts")) {
      SourceFile file = layout.file(folder.resolve("nuxt.config." + ending));
      if (file != null) {
        return file;
      }
    }
    return null;
  }

  private static String key(List<String> words) {
    return String.join("/", words).toLowerCase(Locale.ROOT) + "/";
  }

  private static String pascalCase(List<String> words) {
    StringBuilder name = new StringBuilder();
    words.forEach(
        each -> name.append(Character.toUpperCase(each.charAt(0))).append(each.substring(1)));
    return name.toString();
  }
}

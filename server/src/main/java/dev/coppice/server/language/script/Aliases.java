package dev.coppice.server.language.script;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.resolve.JsonFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The aliases that bundlers, frameworks and Deno give a layout's folders. Safe for all threads. */
final class Aliases {
  private static final List<String> ENDINGS = List.of(".js", ".ts", ".mjs", ".mts", ".cjs", ".cts");

  /** One tool's aliases, of which the first that matches counts. */
  interface Tool {
    /** The aliases that it is given in this very folder. */
    List<Alias> in(Path folder);
  }

  private final Snapshot layout;
  private final Packages packages;
  private final DenoAliases deno;
  private final List<Tool> tools;
  private final Map<Path, Scope> scopes = new ConcurrentHashMap<>();

  /** The aliases that hold in a folder. Folders with the same aliases mostly share one. */
  static final class Scope {
    private static final Scope NONE = new Scope(List.of());

    /** One list for each tool and folder, nearest first. */
    private final List<List<Alias>> tables;

    private Scope(List<List<Alias>> tables) {
      this.tables = tables;
    }

    List<Alias> all() {
      return tables.stream().flatMap(List::stream).toList();
    }

    List<Alias> matching(String specifier) {
      List<Alias> found = new ArrayList<>();
      for (List<Alias> table : tables) {
        table.stream().filter(each -> each.matches(specifier)).findFirst().ifPresent(found::add);
      }
      return found;
    }
  }

  Aliases(Snapshot layout, Packages packages) {
    this.layout = layout;
    this.packages = packages;
    this.deno = new DenoAliases(layout);
    this.tools =
        List.of(
            deno,
            new SvelteKitAliases(layout, packages),
            new NuxtAliases(layout, packages),
            new BundlerAliases(layout, packages));
  }

  /** Those of a folder, and of the folders above it in its package. */
  Scope of(Path folder) {
    Scope scope = scopes.get(folder);
    if (scope == null) {
      Path parent = folder.getParent();
      boolean isTop =
          packages.in(folder) != null
              || deno.governs(folder)
              || (layout.rootOf(folder) == null && packages.around(folder).isEmpty());
      Scope outer = isTop || parent == null ? Scope.NONE : of(parent);
      List<List<Alias>> tables = new ArrayList<>();
      tools.stream()
          .map(tool -> tool.in(folder))
          .filter(each -> !each.isEmpty())
          .forEach(tables::add);
      boolean inherits = tables.isEmpty();
      tables.addAll(outer.tables);
      scope = inherits ? outer : new Scope(tables);
      scopes.putIfAbsent(folder, scope);
    }
    return scope;
  }

  /** The script with such a name, under any ending, in a folder. */
  static @Nullable ConfigScript script(Snapshot layout, Path folder, String stem) {
    boolean indexed = layout.rootOf(folder) != null;
    for (String ending : ENDINGS) {
      Path path = folder.resolve(stem + ending);
      boolean exists = indexed ? layout.file(path) != null : layout.disk().isFile(path);
      String text = exists ? layout.consult(path) : null;
      if (text != null) {
        return new ConfigScript(path, text);
      }
    }
    return null;
  }

  /** The entries of an object whose values are paths from a folder. */
  static List<Alias> table(JsonElement table, Path folder) {
    List<Alias> aliases = new ArrayList<>();
    if (table instanceof JsonObject object) {
      for (String name : object.keySet()) {
        for (String target : JsonFile.strings(object.get(name))) {
          Path path = Specifiers.resolve(folder, target.replaceFirst("/\\*$", ""));
          aliases.addAll(Alias.of(name, List.of(path)));
        }
      }
    }
    return aliases;
  }
}

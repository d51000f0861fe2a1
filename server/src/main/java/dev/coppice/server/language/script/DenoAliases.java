package dev.coppice.server.language.script;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.resolve.JsonFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Deno's import maps, and the names and exports of a Deno workspace's members. */
final class DenoAliases implements Aliases.Tool {
  private final Snapshot layout;
  private final Map<Path, JsonFile> byFolder = new HashMap<>();

  DenoAliases(Snapshot layout) {
    this.layout = layout;
    List<Path> paths = new ArrayList<>(layout.projectFiles());
    paths.addAll(Packages.aboveRoots(layout, "deno.json", "deno.jsonc"));
    for (Path path : paths) {
      boolean isConfig = path.endsWith("deno.json") || path.endsWith("deno.jsonc");
      JsonFile file = isConfig ? JsonFile.read(layout, path) : null;
      if (file != null) {
        byFolder.putIfAbsent(file.folder(), file);
      }
    }
  }

  /** Whether a folder is a project or a member of one, whose aliases {@link #in} gives in full. */
  boolean governs(Path folder) {
    return byFolder.containsKey(folder);
  }

  @Override
  public List<Alias> in(Path folder) {
    JsonFile own = byFolder.get(folder);
    if (own == null) {
      return List.of();
    }
    List<Alias> aliases = imports(own);
    aliases.addAll(exports(own));
    for (Path at = folder; at != null; at = at.getParent()) {
      JsonFile root = byFolder.get(at);
      List<JsonFile> members = root == null ? List.of() : members(root);
      if (root != null && (at.equals(folder) || members.contains(own))) {
        members.forEach(member -> aliases.addAll(exports(member)));
        aliases.addAll(imports(root));
      }
    }
    return aliases;
  }

  private List<JsonFile> members(JsonFile root) {
    JsonElement listed = root.root().get("workspace");
    List<String> globs =
        JsonFile.strings(listed instanceof JsonObject object ? object.get("members") : listed);
    return byFolder.values().stream()
        .filter(each -> Globs.lists(root.folder(), globs, each.folder()))
        .toList();
  }

  private List<Alias> imports(JsonFile config) {
    String apart = JsonFile.string(config.root(), "importMap");
    JsonFile map =
        apart.isEmpty() || config.root().has("imports")
            ? config
            : JsonFile.read(layout, Specifiers.resolve(config.folder(), apart));
    List<Alias> aliases = new ArrayList<>();
    if (map != null) {
      JsonObject table = JsonFile.object(map.root(), "imports");
      for (String name : table.keySet()) {
        String target = JsonFile.string(table, name);
        boolean prefix = name.endsWith("/");
        String path = Specifiers.resolve(map.folder(), target) + (prefix ? "/" : "");
        aliases.add(
            new Alias(name, prefix, Specifiers.isRelative(target) ? List.of(path) : List.of()));
      }
    }
    aliases.sort(Alias.LONGEST_FIRST);
    return aliases;
  }

  private static List<Alias> exports(JsonFile member) {
    String name = JsonFile.string(member.root(), "name");
    JsonElement exports = member.root().get("exports");
    List<Alias> aliases = new ArrayList<>();
    if (!name.isEmpty() && exports != null) {
      Map<String, JsonElement> table =
          exports instanceof JsonObject object ? object.asMap() : Map.of(".", exports);
      table.forEach(
          (subpath, target) -> {
            List<String> paths = JsonFile.strings(target);
            paths.replaceAll(each -> Specifiers.resolve(member.folder(), each).toString());
            aliases.add(new Alias(name + subpath.replaceFirst("^\\.", ""), false, paths));
          });
    }
    return aliases;
  }
}

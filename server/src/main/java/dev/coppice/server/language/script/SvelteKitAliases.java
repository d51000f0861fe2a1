package dev.coppice.server.language.script;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.resolve.JsonFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** SvelteKit's {@code $lib}, and the entries of {@code kit.alias}. */
record SvelteKitAliases(Snapshot layout, Packages packages) implements Aliases.Tool {
  static final String PACKAGE = "@sveltejs/kit";

  @Override
  public List<Alias> in(Path folder) {
    if (!packages.dependsOn(folder, PACKAGE)) {
      return List.of();
    }
    ConfigScript config = Aliases.script(layout, folder, "svelte.config");
    if (config == null && packages.in(folder) == null) {
      return List.of();
    }
    List<Alias> aliases = new ArrayList<>();
    String lib = "";
    if (config != null) {
      config.values("alias").forEach(table -> aliases.addAll(Aliases.table(table, folder)));
      for (JsonElement files : config.values("files")) {
        lib = files instanceof JsonObject object ? JsonFile.string(object, "lib") : lib;
      }
    }
    aliases.addAll(
        Alias.of("$lib", List.of(Specifiers.resolve(folder, lib.isEmpty() ? "src/lib" : lib))));
    aliases.sort(Alias.LONGEST_FIRST);
    return aliases;
  }
}

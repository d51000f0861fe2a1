package dev.coppice.server.language.script;

import dev.coppice.server.index.Snapshot;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Nuxt's default aliases, and those of its config. */
record NuxtAliases(Snapshot layout, Packages packages) implements Aliases.Tool {
  @Override
  public List<Alias> in(Path folder) {
    if (!packages.dependsOn(folder, "nuxt")) {
      return List.of();
    }
    ConfigScript config = Aliases.script(layout, folder, "nuxt.config");
    PackageJson own = packages.in(folder);
    if (config == null && (own == null || own.dependency("nuxt").isEmpty())) {
      return List.of();
    }
    List<Alias> aliases = new ArrayList<>();
    if (config != null) {
      config.values("alias").forEach(table -> aliases.addAll(Aliases.table(table, folder)));
    }
    Path sources = sources(folder, config);
    List.of("~", "@").forEach(name -> aliases.addAll(Alias.of(name, List.of(sources))));
    List.of("~~", "@@").forEach(name -> aliases.addAll(Alias.of(name, List.of(folder))));
    aliases.addAll(Alias.of("#shared", List.of(folder.resolve("shared"))));
    aliases.sort(Alias.LONGEST_FIRST);
    return aliases;
  }

  Path sources(Path folder, @Nullable ConfigScript config) {
    String written = config == null ? "" : config.string("srcDir");
    if (!written.isEmpty()) {
      return Specifiers.resolve(folder, written);
    }
    boolean older =
        packages.around(folder).stream()
                .anyMatch(each -> each.dependency("nuxt").matches("[~^=]?[23](\\..*)?"))
            && (config == null || !config.string("compatibilityVersion").equals("4"));
    Path app = folder.resolve("app");
    // Before Nuxt 4 that folder held only these two files.
    boolean used =
        !older
            && layout.disk().list(app, "").stream()
                .map(each -> String.valueOf(each.getFileName()))
                .anyMatch(
                    name ->
                        !name.startsWith("router.options")
                            && !name.startsWith("spa-loading-template"));
    return used ? app : folder;
  }
}

package dev.coppice.server.language.web;

import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.server.resolve.Resolver;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.ScriptFacts.ScriptForm;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Finds what Sass loads: a file or a partial with any of its endings, else a folder's index. A path
 * that is not beside the stylesheet may start with an alias that the project gives its scripts.
 */
public record SassResolver(Snapshot layout, Supplier<Resolver> scripts) implements Resolver {
  private static final List<String> ENDINGS = List.of(".scss", ".sass", ".css");

  @Override
  public Resolution resolve(SourceFile from, Import wanted) {
    String url = wanted.specifier();
    if (url.startsWith("sass:")) {
      return new Resolution.External("sass");
    }
    if (url.startsWith("pkg:")) {
      return WebResolver.packageOf(url.substring("pkg:".length()));
    }
    if (wanted.is(ScriptForm.URL) || url.startsWith("//") || url.contains("://")) {
      return new WebResolver(layout).resolve(from, wanted);
    }
    List<String> paths = spellings(url, wanted.is(ScriptForm.SASS_IMPORT));
    for (Path folder : searchedFolders(from)) {
      for (String path : paths) {
        Resolution found = PathProbe.below(layout, List.of(folder), path, wanted);
        if (found != null) {
          return found;
        }
      }
    }
    // Sass tries even a path with dots below each load path, and only the build knows those.
    Resolution missing = new Resolution.Unresolved("no such file; load paths are not known");
    if (url.startsWith(".") || url.startsWith("/")) {
      return missing;
    }
    // The tilde is webpack's sign for a path that scripts would write without it.
    int tilde = url.startsWith("~") && !url.startsWith("~/") ? 1 : 0;
    List<Path> sought = List.of();
    for (String path : url.contains("/") ? paths : List.<String>of()) {
      Import aliased =
          new Import(path.substring(tilde), "", "", 0, wanted.kind(), false, wanted.range());
      Resolution found = scripts.get().resolve(from, aliased);
      if (found instanceof Resolution.Unindexed
          || (found instanceof Resolution.Files files && files.ids().length > 0)) {
        return found;
      } else if (found instanceof Resolution.Unresolved lost && sought.isEmpty()) {
        sought = lost.sought();
      }
    }
    // No folder below a load path has such a name, so it can only be an alias.
    if (!sought.isEmpty() && (url.startsWith("@/", tilde) || url.startsWith("~/"))) {
      return Resolution.broken("no such file", sought);
    }
    String name = url.substring(tilde);
    return !name.startsWith("@/") && (tilde > 0 || name.startsWith("@") || isInstalled(name, from))
        ? WebResolver.packageOf(name)
        : missing;
  }

  /** The stylesheet's own folder, then the load path that Rails sets, if it lies below that. */
  private List<Path> searchedFolders(SourceFile from) {
    List<Path> folders = PathProbe.upwards(layout, from);
    folders.removeIf(
        folder -> !folder.equals(from.folder()) && !folder.endsWith("app/assets/stylesheets"));
    return folders;
  }

  private boolean isInstalled(String url, SourceFile from) {
    for (Path folder : PathProbe.upwards(layout, from)) {
      Path installed = PathProbe.join(folder, "node_modules/" + url.split("/", 2)[0]);
      if (installed != null && layout.disk().real(installed) != null) {
        return true;
      }
    }
    return false;
  }

  /** The files that a URL may mean, in the order in which Sass tries them. */
  private static List<String> spellings(String url, boolean byImport) {
    List<String> paths = new ArrayList<>();
    if (ENDINGS.stream().anyMatch(url::endsWith)) {
      addWithPartial(url, paths);
      return paths;
    }
    for (String stem : List.of(url, url + "/index")) {
      for (String infix : byImport ? List.of(".import", "") : List.of("")) {
        ENDINGS.forEach(ending -> addWithPartial(stem + infix + ending, paths));
      }
    }
    return paths;
  }

  private static void addWithPartial(String path, List<String> paths) {
    int name = path.lastIndexOf('/') + 1;
    paths.add(path.substring(0, name) + "_" + path.substring(name));
    paths.add(path);
  }
}

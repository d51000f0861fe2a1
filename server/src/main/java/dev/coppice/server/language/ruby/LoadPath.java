package dev.coppice.server.language.ruby;

import com.google.common.base.Strings;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.io.MoreFiles;
import dev.coppice.server.bind.Guesses;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Disk;
import dev.coppice.server.index.Environment;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.PathProbe;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files of gems by a required path or by a constant. A constant such as {@code A::B} is
 * sought in the files and folders that are named after {@code A}, whose text is then {@linkplain
 * Skim skimmed}; that covers whatever they require or autoload. Thread-safe.
 */
final class LoadPath {
  private final Environment environment;
  private final Disk disk;
  private final Map<Path, Library> folders;

  /** What lies directly in the folders, by its {@linkplain Guesses#plain plain} name. */
  private final Supplier<ListMultimap<String, Path>> entries = Suppliers.memoize(this::listEntries);

  private final Map<String, Skim> skims = new ConcurrentHashMap<>();
  private final Map<String, Skim> entryFiles = new ConcurrentHashMap<>();
  private final Supplier<Skim> coreExtensions = Suppliers.memoize(this::skimCoreExtensions);

  LoadPath(Environment environment, Map<Path, Library> folders) {
    this.environment = environment;
    this.disk = environment.disk();
    this.folders = folders;
  }

  /** The library that has a real path on its load path. */
  @Nullable Library libraryOf(Path file) {
    Path at = file;
    while (at != null && !folders.containsKey(at)) {
      at = at.getParent();
    }
    return folders.get(at);
  }

  /** The file that {@code require} finds under a path with its ending. */
  @Nullable Path required(String path) {
    for (Path folder : folders.keySet()) {
      Path file = PathProbe.join(folder, path);
      if (file != null && disk.isFile(file)) {
        return disk.real(file);
      }
    }
    return null;
  }

  /** What the files of an entry declare, and all those in its folders. */
  Skim skim(String entry) {
    List<Path> paths = entries.get().get(entry);
    return paths.isEmpty() ? Skim.NOTHING : skims.computeIfAbsent(entry, unused -> skimAll(paths));
  }

  /** What only the files at the top declare, which is far less to read. */
  Skim skimTop(String entry) {
    return entryFiles.computeIfAbsent(
        entry, unused -> skimAll(entries.get().get(entry).stream().filter(disk::isFile).toList()));
  }

  /** What Active Support adds to Ruby's own classes. */
  Skim coreExtensions() {
    return coreExtensions.get();
  }

  /** Parses those of some files that lie in a library, side by side within each library. */
  List<SourceFile> read(Collection<Path> paths, Budget budget) {
    return environment.files(paths, this::libraryOf, budget);
  }

  private Skim skimCoreExtensions() {
    return skimAll(
        entries.get().get("activesupport").stream()
            .map(entry -> entry.resolve("core_ext"))
            .toList());
  }

  private ListMultimap<String, Path> listEntries() {
    ImmutableListMultimap.Builder<String, Path> all = ImmutableListMultimap.builder();
    for (Path folder : folders.keySet()) {
      for (Path entry : disk.list(folder, "")) {
        all.put(Guesses.plain(MoreFiles.getNameWithoutExtension(entry)), entry);
      }
    }
    return all.build();
  }

  /** A file hides those of its name further down the load path, as a gem does Ruby's older copy. */
  private Skim skimAll(List<Path> paths) {
    Map<Path, Path> byFeature = new LinkedHashMap<>();
    for (Path path : paths) {
      collect(path, Path.of(String.valueOf(path.getFileName())), byFeature);
    }
    Skim skim = new Skim();
    byFeature.values().forEach(file -> skim.add(file, Strings.nullToEmpty(disk.consult(file))));
    return skim;
  }

  /** Follows no link, since one may form a cycle or lead out of the gem. */
  private void collect(Path path, Path feature, Map<Path, Path> files) {
    String name = String.valueOf(path.getFileName());
    boolean source = name.endsWith(".rb");
    if ((source || !name.contains(".")) && path.equals(disk.real(path))) {
      if (source) {
        files.putIfAbsent(feature, path);
      } else {
        disk.list(path, "")
            .forEach(child -> collect(child, feature.resolve(child.getFileName()), files));
      }
    }
  }
}

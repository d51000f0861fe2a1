package dev.coppice.server.project;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.workspace.Limits;
import dev.coppice.worker.facts.Language;
import java.io.File;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** All files of the workspace that are not ignored, source or not, by folder. Thread-safe. */
public final class Inventory {
  /** A larger file is data, and configures nothing. */
  private static final long LARGEST_SETTINGS = 1 << 20;

  private final Snapshot snapshot;
  private final NavigableMap<String, Path> byName = new TreeMap<>();
  private final ListMultimap<Path, Path> byFolder = ArrayListMultimap.create();

  public Inventory(Snapshot snapshot) {
    this.snapshot = snapshot;
    snapshot.files().forEach(file -> byName.put(file.path().toString(), file.path()));
    for (Path path :
        Iterables.concat(
            snapshot.otherFiles(), snapshot.projectFiles(), snapshot.gaps().keySet())) {
      if (snapshot.rootOf(path) != null && !snapshot.roots().contains(path)) {
        byName.put(path.toString(), path);
      }
    }
    byName.values().forEach(path -> byFolder.put(folderOf(path), path));
  }

  public Snapshot snapshot() {
    return snapshot;
  }

  /** By path. */
  public Collection<Path> all() {
    return byName.values();
  }

  public boolean has(Path file) {
    return byName.containsKey(file.toString());
  }

  /** The files directly in a folder, by path. */
  public List<Path> in(Path folder) {
    return byFolder.get(folder);
  }

  /** The files at any depth below a folder, by path. */
  public Collection<Path> below(Path folder) {
    return below(byName, folder);
  }

  /** The values of a table by path that lie below a folder. */
  public static <T> Collection<T> below(NavigableMap<String, T> byPath, Path folder) {
    String start = CharMatcher.is(File.separatorChar).trimTrailingFrom(folder.toString());
    return byPath
        .subMap(start + File.separatorChar, start + (char) (File.separatorChar + 1))
        .values();
  }

  /** The text of a source file, of one that was left out, or of settings; else empty. */
  public String text(Path file) {
    boolean isCode = snapshot.file(file) != null || Language.ofFileName(nameOf(file)) != null;
    long limit = isCode ? Limits.MOST_FILE_BYTES : LARGEST_SETTINGS;
    File plain = file.toFile();
    String text =
        snapshot.rootOf(file) != null && plain.isFile() && plain.length() <= limit
            ? snapshot.sources().text(file)
            : null;
    return Strings.nullToEmpty(text);
  }

  public static String nameOf(Path path) {
    return String.valueOf(path.getFileName());
  }

  /** A file's name up to its first dot, past any dot that starts it. */
  public static String stemOf(Path path) {
    String name = nameOf(path);
    int dot = name.indexOf('.', 1);
    return dot < 0 ? name : name.substring(0, dot);
  }

  public static Path folderOf(Path path) {
    return Objects.requireNonNullElse(path.getParent(), path);
  }
}

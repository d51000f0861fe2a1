package dev.coppice.server.query.lookup;

import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.ProjectModels;
import dev.coppice.server.query.navigation.Place;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Range;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds an indexed file by its path, or by as much of its name as tells it apart. */
public final class FileLookup {
  /** How a path holds a partial name, the best way first. */
  private enum Fit {
    ENDING,
    ENDING_BUT_FOR_EXTENSION,
    ENDING_IN_OTHER_CASE,
    IN_FILE_NAME,
    IN_PATH,
    NONE
  }

  private FileLookup() {}

  /**
   * The facts of the file that a question is about.
   *
   * @throws LookupFailure where they are lost, so that it does not pass for an empty file
   */
  public static Unit unit(Snapshot snapshot, SourceFile file) {
    Unit unit = file.unit();
    if (unit.isLost()) {
      throw new LookupFailure(
          snapshot.relative(file.path()) + " could not be read again; ask once more");
    }
    return unit;
  }

  /** As {@link #find}, but the path of a library's file will do too. */
  public static SourceFile findAny(Snapshot snapshot, Budget budget, Path base, String name) {
    Path path = existing(base, name);
    SourceFile file =
        path == null || snapshot.file(path) != null
            ? null
            : ProjectModels.libraryFile(snapshot, path, budget);
    return file == null ? find(snapshot, base, name) : file;
  }

  /** As {@link #findAny}, but gives all files that fit equally well. */
  static List<SourceFile> findAll(Snapshot snapshot, Budget budget, Path base, String name) {
    try {
      return List.of(findAny(snapshot, budget, base, name));
    } catch (LookupFailure failure) {
      if (failure.candidates().isEmpty()) {
        throw failure;
      }
      return failure.candidates().stream().map(each -> each.place().file()).toList();
    }
  }

  /**
   * Tries a path from {@code base}, then from each workspace folder, then a partial name.
   *
   * @throws LookupFailure unless exactly one file fits best
   */
  public static SourceFile find(Snapshot snapshot, Path base, String name) {
    List<Path> starts = new ArrayList<>(snapshot.roots());
    starts.add(0, base);
    for (Path start : starts) {
      Path path = existing(start, name);
      SourceFile file = path == null ? null : snapshot.file(path);
      if (file != null) {
        return file;
      }
      if (path != null && snapshot.rootOf(path) != null) {
        throw new LookupFailure(
            Language.ofFileName(String.valueOf(path.getFileName())) == null
                ? name + " is not in a language that Coppice reads"
                : name + " is not indexed: it is ignored, or was left out");
      }
    }
    List<SourceFile> matches = bestFits(snapshot, name.replace(File.separatorChar, '/'));
    if (matches.isEmpty()) {
      throw new LookupFailure("no file in the workspace matches " + name);
    }
    if (matches.size() > 1) {
      List<LookupFailure.Candidate> candidates = new ArrayList<>();
      for (SourceFile match : matches) {
        candidates.add(new LookupFailure.Candidate(new Place(match, Range.START), ""));
      }
      throw new LookupFailure(name + " matches " + matches.size() + " files", candidates);
    }
    return matches.get(0);
  }

  /** The real path of the regular file that a name leads to from a folder, if there is one. */
  public static @Nullable Path existing(Path folder, String name) {
    try {
      Path path = folder.resolve(name);
      return Files.isRegularFile(path) ? path.toRealPath() : null;
    } catch (IOException | InvalidPathException e) {
      return null;
    }
  }

  private static List<SourceFile> bestFits(Snapshot snapshot, String name) {
    List<SourceFile> matches = new ArrayList<>();
    Fit best = Fit.IN_PATH;
    List<SourceFile> files = name.isBlank() ? List.of() : snapshot.files();
    // Most names are a file's whole name, which is far quicker to look for than any part of a path.
    String last = name.substring(name.lastIndexOf('/') + 1);
    List<SourceFile> endings = new ArrayList<>(files);
    endings.removeIf(
        file ->
            !file.path().toString().endsWith(last)
                || fit("/" + snapshot.relative(file.path()), name) != Fit.ENDING);
    for (SourceFile file : endings.isEmpty() ? files : endings) {
      Fit fit = fit("/" + snapshot.relative(file.path()), name);
      if (fit.compareTo(best) < 0) {
        best = fit;
        matches.clear();
      }
      if (fit == best) {
        matches.add(file);
      }
    }
    matches.sort(Snapshot.BY_PATH);
    return matches;
  }

  private static Fit fit(String path, String name) {
    String lowerPath = path.toLowerCase(Locale.ROOT);
    String lowerName = name.toLowerCase(Locale.ROOT);
    int at = lowerPath.lastIndexOf(lowerName);
    if (at < 0) {
      return Fit.NONE;
    }
    if (path.endsWith("/" + name)) {
      return Fit.ENDING;
    }
    if (stem(path).endsWith("/" + name)) {
      return Fit.ENDING_BUT_FOR_EXTENSION;
    }
    if (lowerPath.endsWith("/" + lowerName) || stem(lowerPath).endsWith("/" + lowerName)) {
      return Fit.ENDING_IN_OTHER_CASE;
    }
    return at > lowerPath.lastIndexOf('/') ? Fit.IN_FILE_NAME : Fit.IN_PATH;
  }

  private static String stem(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('.')));
  }
}

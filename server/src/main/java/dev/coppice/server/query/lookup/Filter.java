package dev.coppice.server.query.lookup;

import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Standing;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.eclipse.jgit.ignore.FastIgnoreRule;
import org.jspecify.annotations.Nullable;

/**
 * Which results are wanted. An empty list wants all.
 *
 * @param paths files, folders or globs; one that starts with {@code !} excludes
 * @param tests whether only test files are wanted, or none of them; null for both
 */
public record Filter(List<String> paths, List<String> kinds, @Nullable Boolean tests) {
  public boolean isEmpty() {
    return paths.isEmpty() && kinds.isEmpty() && tests == null;
  }

  /**
   * The test for a result's file and kind, which several threads may call.
   *
   * @throws LookupFailure for a kind that is not known or a path that no file matches, as a slip
   *     must not pass for an empty answer
   */
  public BiPredicate<SourceFile, String> compile(
      Snapshot snapshot, Path base, Collection<String> knownKinds) {
    List<String> wantedKinds = new ArrayList<>();
    for (String kind : kinds) {
      String id = kind.toLowerCase(Locale.ROOT).replace('_', ' ');
      if (!knownKinds.contains(id)) {
        throw new LookupFailure(
            kind + " is no kind here; choose from " + String.join(", ", knownKinds));
      }
      wantedKinds.add(id);
    }
    List<Predicate<SourceFile>> included = new ArrayList<>();
    List<Predicate<SourceFile>> excluded = new ArrayList<>();
    for (String path : paths) {
      boolean excludes = path.startsWith("!");
      Predicate<SourceFile> matcher = matcher(snapshot, base, path.substring(excludes ? 1 : 0));
      if (!excludes && snapshot.files().stream().noneMatch(matcher)) {
        throw new LookupFailure("no file in the workspace matches " + path);
      }
      (excludes ? excluded : included).add(matcher);
    }
    Predicate<SourceFile> wanted =
        file ->
            (included.isEmpty() || included.stream().anyMatch(each -> each.test(file)))
                && excluded.stream().noneMatch(each -> each.test(file))
                && (tests == null || tests == (snapshot.standing(file) == Standing.TEST));
    Map<SourceFile, Boolean> verdicts = new ConcurrentHashMap<>();
    boolean anyFile = paths.isEmpty() && tests == null;
    return (file, kind) ->
        (wantedKinds.isEmpty() || wantedKinds.contains(kind))
            && (anyFile || verdicts.computeIfAbsent(file, wanted::test));
  }

  /** A path that exists means itself. Any other is a pattern of .gitignore, at any depth. */
  private static Predicate<SourceFile> matcher(Snapshot snapshot, Path base, String pattern) {
    try {
      Path path = base.resolve(pattern).normalize();
      if (Files.exists(path)) {
        return file -> file.path().startsWith(path);
      }
    } catch (InvalidPathException e) {
      // Windows has no path with a star.
    }
    String body = pattern.startsWith("./") ? pattern.substring(1) : pattern;
    FastIgnoreRule rule = new FastIgnoreRule(body.startsWith("/") ? body : "**/" + body);
    return file -> rule.isMatch(snapshot.relative(file.path()), false);
  }
}

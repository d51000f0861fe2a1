package dev.coppice.server.query.rules;

import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.JsonFile;
import dev.coppice.server.resolve.Problem;
import dev.coppice.worker.facts.Feature;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * All {@code .coppice.json} files of one layout. Each governs its own folder. A rule with a fault
 * is left out, and the others hold. Immutable.
 */
public final class Config {
  public static final String FILE_NAME = ".coppice.json";

  /** Where in a folder a built-in check applies. */
  record Scope(String check, Path folder, Predicate<SourceFile> applies) {}

  private final List<Rule> rules = new ArrayList<>();
  private final List<Scope> scopes = new ArrayList<>();
  private final List<Problem> problems = new ArrayList<>();

  private Config(Snapshot layout) {
    Set<Path> paths = new TreeSet<>();
    for (Path root : layout.roots()) {
      paths.add(root.resolve(FILE_NAME)); // Also where it is ignored.
    }
    for (Path path : layout.projectFiles()) {
      if (path.endsWith(FILE_NAME)) {
        paths.add(path);
      }
    }
    for (Path path : paths) {
      JsonFile file = JsonFile.read(layout, path);
      if (file == null) {
        if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
          problems.add(new Problem(path, 0, "cannot be read"));
        }
      } else if (file.problem() != null) {
        problems.add(file.problem());
      } else {
        new ConfigReader(layout, file, problems).readInto(rules, scopes);
      }
    }
    scopes.sort(Comparator.comparingInt(scope -> -scope.folder.getNameCount()));
    problems.sort(Comparator.comparing(Problem::file).thenComparingInt(Problem::line));
  }

  public static Config of(Snapshot snapshot) {
    return snapshot.layoutMemo().get(Config.class, () -> new Config(snapshot));
  }

  public List<Problem> problems() {
    return Collections.unmodifiableList(problems);
  }

  public int ruleCount() {
    return rules.size();
  }

  List<Rule> rules() {
    return rules;
  }

  /** Whether a built-in check applies, by the nearest configuration that speaks of it. */
  boolean applies(String check, SourceFile file) {
    for (Scope scope : scopes) {
      if (scope.check.equals(check) && file.path().startsWith(scope.folder)) {
        return scope.applies.test(file);
      }
    }
    return appliesByDefault(check, file);
  }

  /** A cycle does harm only where loading a file runs it. */
  static boolean appliesByDefault(String check, SourceFile file) {
    return !check.equals(Finding.CYCLE) || file.language().has(Feature.RUNS_ON_LOAD);
  }
}

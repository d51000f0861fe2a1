package dev.coppice.server.query.affected;

import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Standing;
import dev.coppice.server.language.Languages;
import dev.coppice.server.query.graph.FileGraph;
import dev.coppice.server.resolve.Edges;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.worker.facts.Feature;
import dev.coppice.worker.facts.FileSummary;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.wire.Codec;
import dev.coppice.worker.wire.Reply;
import dev.coppice.worker.wire.Request;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * All that may behave differently after some changes. It chooses tests to run, so where in doubt it
 * includes. Edges count as they are now and, in a draft that no other query sees, as they were
 * before a file was deleted or lost a type. For one thread.
 */
public final class Affected {
  /**
   * The answer.
   *
   * @param files those that exist, by path; the changed source files are among them
   * @param inert the changed files that are no source and that nothing is known to depend on
   */
  public record Result(List<Path> files, List<Path> inert) {}

  private final FileGraph graph;
  private final Map<Path, List<SourceFile>> packages = new HashMap<>();

  /** By the id of the file that they may use. */
  private final Map<Integer, List<SourceFile>> possibleUsers = new HashMap<>();

  private final BitSet reached = new BitSet();
  private final Deque<SourceFile> pending = new ArrayDeque<>();

  private Affected(Snapshot snapshot, Budget budget) {
    graph = FileGraph.of(snapshot, budget);
    Edges edges = Languages.edges(snapshot, budget);
    for (SourceFile file : snapshot.files()) {
      budget.check();
      for (SourceFile target : edges.possibleTargets(file)) {
        possibleUsers.computeIfAbsent(target.id(), unused -> new ArrayList<>()).add(file);
      }
      if (file.language().has(Feature.FOLDER_PACKAGES)) {
        packages.computeIfAbsent(file.folder(), unused -> new ArrayList<>()).add(file);
      }
    }
  }

  /**
   * Takes the files whose imports are unknown, as they were left out; any change may reach them.
   */
  public static Result by(
      Snapshot now, List<Change> changes, List<Path> unknown, boolean onlyTests, Budget budget) {
    List<Change> all = new ArrayList<>(changes);
    for (Path path : changes.isEmpty() ? List.<Path>of() : unknown) {
      all.add(new Change(path, null));
    }
    Snapshot before = before(now, all, budget);
    Set<Path> paths = new TreeSet<>();
    Map<Path, List<SourceFile>> assets = new TreeMap<>();
    for (Change change : all) {
      paths.add(change.path());
      if (before.file(change.path()) == null) {
        assets.put(change.path(), new ArrayList<>());
      }
    }
    findUsers(before, assets, budget);
    List<Path> inert = new ArrayList<>();
    Set<SourceFile> starts = new HashSet<>();
    for (Path path : paths) {
      List<SourceFile> touched = new ArrayList<>(assets.getOrDefault(path, List.of()));
      touched.addAll(Governed.by(before, path));
      SourceFile file = before.file(path);
      if (file != null) {
        touched.add(file);
        if (now.file(path) == null && file.language().has(Feature.TYPE_PER_FILE)) {
          touched.addAll(before.mentioning(file.stem())); // Its text may be unknown.
        }
      }
      if (touched.isEmpty()) {
        inert.add(path);
      }
      starts.addAll(touched);
    }
    List<SourceFile> found = new Affected(before, budget).reach(starts);
    if (before != now) {
      found.addAll(new Affected(now, budget).reach(found));
    }
    Set<Path> files = new TreeSet<>();
    for (SourceFile file : found) {
      boolean exists = now.file(file.path()) != null || Files.exists(file.path());
      if (exists && (!onlyTests || before.standing(file) == Standing.TEST)) {
        files.add(file.path());
      }
    }
    return new Result(List.copyOf(files), inert);
  }

  /** The snapshot with what is gone put back, as far as that can change where imports lead. */
  private static Snapshot before(Snapshot now, List<Change> changes, Budget budget) {
    Snapshot.Editor draft = now.edit();
    boolean differs = false;
    for (Change change : changes) {
      budget.check();
      SourceFile present = now.file(change.path());
      Language language =
          present != null
              ? present.language()
              : Language.of(
                  String.valueOf(change.path().getFileName()),
                  Objects.requireNonNullElse(change.before(), ""));
      if (language == null || (present != null && change.before() == null)) {
        continue;
      }
      Reply reply =
          now.sources()
              .parse(Request.Job.FACTS, language, Objects.requireNonNullElse(change.before(), ""));
      if (!(reply instanceof Reply.Facts) && present == null) {
        reply = now.sources().parse(Request.Job.FACTS, language, "");
      }
      if (reply instanceof Reply.Facts facts) {
        FileSummary summary = Codec.decodeSummary(facts.summary());
        if (present == null || present.summary().signature() != summary.signature()) {
          draft.put(change.path(), language, summary, facts::body);
          differs = true;
        }
      }
    }
    return differs ? draft.build() : now;
  }

  /** Notes who imports each file that is no source, or did until it was deleted. */
  private static void findUsers(
      Snapshot snapshot, Map<Path, List<SourceFile>> assets, Budget budget) {
    Map<String, List<SourceFile>> goneByName = new HashMap<>();
    Map<Path, SourceFile> packageFolders = new HashMap<>();
    for (SourceFile file : assets.isEmpty() ? List.<SourceFile>of() : snapshot.files()) {
      budget.check();
      if (file.language().has(Feature.FOLDER_PACKAGES)) {
        packageFolders.put(file.folder(), file);
      }
      for (Import wanted : file.summary().imports().get()) {
        Resolution end =
            wanted.implicit()
                ? Resolution.NOTHING
                : Languages.edges(snapshot, budget).resolve(file, wanted);
        if (end instanceof Resolution.Unindexed asset && assets.containsKey(asset.path())) {
          assets.get(asset.path()).add(file);
        } else if (end instanceof Resolution.Unresolved) {
          goneByName
              .computeIfAbsent(stem(wanted.specifier()), unused -> new ArrayList<>())
              .add(file);
        }
      }
    }
    assets.forEach(
        (path, users) -> {
          if (Files.notExists(path)) {
            users.addAll(
                goneByName.getOrDefault(stem(String.valueOf(path.getFileName())), List.of()));
          }
          // A package embeds the files below it, and its tests read them.
          Path folder = path.getParent();
          while (folder != null && !packageFolders.containsKey(folder)) {
            folder = folder.getParent();
          }
          if (folder != null) {
            users.add(packageFolders.get(folder));
          }
        });
  }

  private static String stem(String specifier) {
    String name = specifier.substring(specifier.lastIndexOf('/') + 1);
    return name.indexOf('.', 1) < 0 ? name : name.substring(0, name.indexOf('.', 1));
  }

  private List<SourceFile> reach(Collection<SourceFile> starts) {
    starts.forEach(start -> add(graph.snapshot().file(start.id())));
    List<SourceFile> found = new ArrayList<>();
    for (SourceFile file; (file = pending.poll()) != null; ) {
      found.add(file);
      for (int importer : graph.edges().reversed().targets(graph.node(file))) {
        add(graph.file(importer));
      }
      possibleUsers.getOrDefault(file.id(), List.of()).forEach(this::add);
      addCompanions(file);
    }
    return found;
  }

  /** Adds what runs or links with a file, though no import says so. */
  private void addCompanions(SourceFile file) {
    if (file.language().has(Feature.FOLDER_PACKAGES)) {
      Objects.requireNonNullElse(packages.remove(file.folder()), List.<SourceFile>of())
          .forEach(this::add);
    } else if (file.language().runsForItsFolder(file.stem())) {
      // Paths in one folder are neighbours in the graph's order.
      for (int direction : new int[] {-1, 1}) {
        for (int node = graph.node(file);
            node >= 0 && node < graph.size() && graph.path(node).startsWith(file.folder());
            node += direction) {
          add(graph.file(node).language() == file.language() ? graph.file(node) : null);
        }
      }
    } else if (file.language().has(Feature.HEADERS)) {
      for (int header : graph.edges().targets(graph.node(file))) {
        add(graph.file(header).stem().equals(file.stem()) ? graph.file(header) : null);
      }
    }
  }

  private void add(@Nullable SourceFile file) {
    if (file != null && !reached.get(file.id())) {
      reached.set(file.id());
      pending.add(file);
    }
  }
}

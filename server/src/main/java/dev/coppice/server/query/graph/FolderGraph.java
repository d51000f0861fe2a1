package dev.coppice.server.query.graph;

import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Standing;
import dev.coppice.worker.facts.EdgeKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The file graph with each folder's files merged into one node. Tests make no load-time edge here:
 * nothing loads them, so they would tie the folders that they stand in into false cycles.
 * Immutable.
 */
public final class FolderGraph implements Level {
  /** As a depth: every folder stands for itself. */
  public static final int ANY_DEPTH = Integer.MAX_VALUE;

  /** The file edges from one folder to another. */
  static final class Bundle {
    EdgeKind strongest = EdgeKind.TYPE;
    int count;
    private int loadTimeCount;
    private int firstFrom;
    private int firstTo;
  }

  private final FileGraph files;
  private final List<Path> folders;
  private final int[] folderOfFile;
  private final List<Map<Integer, Bundle>> bundles = new ArrayList<>();
  private final Digraph loadTime;

  /** Merges folders that lie more than {@code depth} below their root into their ancestor there. */
  public FolderGraph(FileGraph files, int depth) {
    this.files = files;
    List<Path> homes = new ArrayList<>();
    for (int file = 0; file < files.size(); file++) {
      homes.add(home(files.snapshot(), files.file(file), depth));
    }
    this.folders = List.copyOf(new TreeSet<>(homes));
    this.folderOfFile = new int[files.size()];
    for (int file = 0; file < files.size(); file++) {
      folderOfFile[file] = Collections.binarySearch(folders, homes.get(file));
    }
    for (int folder = 0; folder < folders.size(); folder++) {
      bundles.add(new TreeMap<>());
    }
    for (int file = 0; file < files.size(); file++) {
      bundleEdgesOf(file);
    }
    int[][] loaded = new int[folders.size()][];
    for (int folder = 0; folder < loaded.length; folder++) {
      loaded[folder] =
          bundles.get(folder).entrySet().stream()
              .filter(edge -> edge.getValue().loadTimeCount > 0)
              .mapToInt(Map.Entry::getKey)
              .toArray();
    }
    this.loadTime = new Digraph(loaded);
  }

  @Override
  public Digraph loadTime() {
    return loadTime;
  }

  @Override
  public Path path(int node) {
    return folders.get(node);
  }

  @Override
  public Step step(int from, int to) {
    Bundle bundle = bundle(from, to);
    return files.step(bundle.firstFrom, bundle.firstTo);
  }

  @Override
  public int weight(int from, int to) {
    return bundle(from, to).loadTimeCount;
  }

  int folderOf(int file) {
    return folderOfFile[file];
  }

  /** By target, ascending. */
  Map<Integer, Bundle> bundlesFrom(int folder) {
    return bundles.get(folder);
  }

  private Bundle bundle(int from, int to) {
    return Objects.requireNonNull(bundles.get(from).get(to));
  }

  private void bundleEdgesOf(int file) {
    Outgoing out = files.outgoing(file);
    boolean test = files.snapshot().standing(out.version) == Standing.TEST;
    for (int edge = 0; edge < out.targets.length; edge++) {
      int target = folderOfFile[out.targets[edge]];
      if (target == folderOfFile[file]) {
        continue;
      }
      Bundle bundle = bundles.get(folderOfFile[file]).computeIfAbsent(target, key -> new Bundle());
      EdgeKind kind = out.kind(edge);
      bundle.count++;
      bundle.strongest = kind.compareTo(bundle.strongest) < 0 ? kind : bundle.strongest;
      if (kind == EdgeKind.IMPORT && !test && bundle.loadTimeCount++ == 0) {
        bundle.firstFrom = file;
        bundle.firstTo = out.targets[edge];
      }
    }
  }

  private static Path home(Snapshot snapshot, SourceFile file, int depth) {
    Path folder = file.folder();
    Path root = snapshot.rootOf(folder);
    if (root == null || folder.getNameCount() - root.getNameCount() <= depth) {
      return folder;
    }
    return root.resolve(folder.subpath(root.getNameCount(), root.getNameCount() + depth));
  }
}

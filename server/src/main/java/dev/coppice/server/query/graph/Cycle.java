package dev.coppice.server.query.graph;

import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.Memo;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A group of files or folders in which each one loads every other.
 *
 * @param members by path
 * @param loop the shortest loop among them
 * @param cuts the edges most worth removing, in the order in which to remove them
 */
public record Cycle(List<Path> members, List<Hop> loop, List<Cut> cuts) {
  /** An edge between two members, and an import that makes it. */
  public record Hop(Path from, Path to, Step step) {}

  /**
   * An edge worth removing.
   *
   * @param imports how many file-to-file edges it stands for
   * @param remaining how many members are still in a cycle after it and the cuts before it
   */
  public record Cut(Hop hop, int imports, int remaining) {}

  private record AmongFiles(List<Cycle> cycles) {}

  /** All cycles, the largest first. Those among files are kept with their snapshot. */
  public static List<Cycle> in(Level level, Cancellation cancellation) {
    if (level instanceof FileGraph files) {
      Memo memo = files.snapshot().memo();
      return memo.get(AmongFiles.class, () -> new AmongFiles(find(files, cancellation))).cycles;
    }
    return find(level, cancellation);
  }

  private static List<Cycle> find(Level level, Cancellation cancellation) {
    List<Cycle> cycles = new ArrayList<>();
    for (int[] group : level.loadTime().groups()) {
      cycles.add(describe(level, group, cancellation));
    }
    return List.copyOf(cycles);
  }

  private static Cycle describe(Level level, int[] group, Cancellation cancellation) {
    Digraph inside = level.loadTime().among(group);
    List<Path> members = new ArrayList<>();
    for (int node : group) {
      members.add(level.path(node));
    }
    int[] ring = Loops.shortest(inside, cancellation);
    List<Hop> loop = new ArrayList<>();
    for (int i = 0; i < ring.length; i++) {
      loop.add(hop(level, group[ring[i]], group[ring[(i + 1) % ring.length]]));
    }
    List<Cut> cuts = new ArrayList<>();
    for (Cuts.Choice cut :
        Cuts.choose(inside, (from, to) -> level.weight(group[from], group[to]), cancellation)) {
      int from = group[cut.from()];
      int to = group[cut.to()];
      cuts.add(new Cut(hop(level, from, to), level.weight(from, to), cut.remaining()));
    }
    return new Cycle(members, loop, cuts);
  }

  private static Hop hop(Level level, int from, int to) {
    return new Hop(level.path(from), level.path(to), level.step(from, to));
  }
}

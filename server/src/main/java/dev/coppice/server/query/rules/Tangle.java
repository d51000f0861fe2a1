package dev.coppice.server.query.rules;

import dev.coppice.server.index.Cancellation;
import dev.coppice.server.query.graph.Cuts;
import dev.coppice.server.query.graph.Digraph;
import dev.coppice.server.query.graph.Loops;
import dev.coppice.server.query.graph.Step;
import java.util.ArrayList;
import java.util.List;

/**
 * A group of files or modules in which each imports every other, at some remove. The findings on
 * its imports share one instance. Immutable.
 */
public final class Tangle {
  private final Rings.Nodes nodes;
  private final int[] members;
  private final Digraph inside;

  Tangle(Rings.Nodes nodes, int[] members, Digraph inside) {
    this.nodes = nodes;
    this.members = members;
    this.inside = inside;
  }

  /** An import worth removing, and how many members are in a cycle after it and those before. */
  public record Cut(Step step, int imports, int remaining) {}

  public int size() {
    return members.length;
  }

  /** What its members are: "file" or "module". */
  public String noun() {
    return nodes.noun();
  }

  /** How many file-to-file edges tie it. */
  public int edgeCount() {
    int count = 0;
    for (int from = 0; from < members.length; from++) {
      for (int to : inside.targets(from)) {
        count += nodes.weight(members[from], members[to]);
      }
    }
    return count;
  }

  /** The first import of its shortest loop. */
  public Step shortestLoopStart(Cancellation cancellation) {
    int[] loop = Loops.shortest(inside, cancellation);
    return nodes.step(members[loop[0]], members[loop[1]]);
  }

  /** In the order in which to make them. */
  public List<Cut> cuts(Cancellation cancellation) {
    List<Cut> cuts = new ArrayList<>();
    for (Cuts.Choice cut :
        Cuts.choose(inside, (from, to) -> nodes.weight(members[from], members[to]), cancellation)) {
      int from = members[cut.from()];
      int to = members[cut.to()];
      cuts.add(new Cut(nodes.step(from, to), nodes.weight(from, to), cut.remaining()));
    }
    return cuts;
  }
}

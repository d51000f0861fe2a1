package dev.coppice.server.query.graph;

import static dev.coppice.server.index.Cancellation.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds the algorithms to Floyd and Warshall's on random graphs. */
class DigraphTest {
  private static final int FAR = 1_000_000;

  @Test
  void groupsPathsAndLoopsAgreeWithAllPairsDistances() {
    for (int seed = 0; seed < 500; seed++) {
      Digraph graph = random(new Random(seed));
      int[][] distance = distances(graph);
      assertThat(graph.groups())
          .as("seed %d", seed)
          .containsExactlyInAnyOrderElementsOf(groups(distance));
      int girth = FAR;
      for (int from = 0; from < graph.size(); from++) {
        girth = Math.min(girth, distance[from][from]);
        for (int to = 0; to < graph.size(); to++) {
          int steps = from == to ? 0 : distance[from][to];
          assertChain(graph, graph.path(from, to), steps == FAR ? 0 : steps + 1);
          assertThat(graph.reversed().path(to, from)).hasSize(steps == FAR ? 0 : steps + 1);
        }
      }
      int[] loop = Loops.shortest(graph, NEVER);
      assertChain(graph, loop, girth == FAR ? 0 : girth);
      if (loop.length > 0) {
        assertThat(graph.targets(loop[loop.length - 1])).contains(loop[0]);
      }
    }
  }

  @Test
  void eachCutIsAnEdgeAndLeavesWhatItSays() {
    for (int seed = 0; seed < 300; seed++) {
      Digraph graph = random(new Random(seed));
      for (int[] group : graph.groups()) {
        Digraph rest = graph.among(group);
        List<Cuts.Choice> cuts = Cuts.choose(rest, (from, to) -> 1, NEVER);
        assertThat(cuts).hasSizeBetween(1, 5);
        for (Cuts.Choice cut : cuts) {
          assertThat(rest.targets(cut.from())).contains(cut.to());
          rest = rest.without(cut.from(), cut.to());
          int tied = groups(distances(rest)).stream().mapToInt(each -> each.length).sum();
          assertThat(cut.remaining()).as("seed %d", seed).isEqualTo(tied);
        }
      }
    }
  }

  @Test
  void theOneEdgeAgainstTheLayersIsCut() {
    int size = 60;
    int[][] targets = new int[size][];
    Arrays.setAll(targets, node -> IntStream.range(node + 1, Math.min(size, node + 6)).toArray());
    targets[size - 1] = new int[] {0};
    assertThat(Cuts.choose(new Digraph(targets), (from, to) -> 1, NEVER))
        .containsExactly(new Cuts.Choice(size - 1, 0, 0));
  }

  @Test
  void theLighterOfTwoEdgesIsCut() {
    Digraph pair = new Digraph(new int[][] {{1}, {0}});
    assertThat(Cuts.choose(pair, (from, to) -> from == 0 ? 9 : 1, NEVER))
        .containsExactly(new Cuts.Choice(1, 0, 0));
  }

  @Test
  void aRingOfFiftyThousandOverflowsNoStack() {
    int size = 50_000;
    int[][] targets = new int[size][];
    Arrays.setAll(targets, node -> new int[] {(node + 1) % size});
    for (Digraph ring : List.of(new Digraph(targets), new Digraph(targets).reversed())) {
      assertThat(ring.groups()).singleElement().satisfies(all -> assertThat(all).hasSize(size));
      assertThat(ring.path(ring.targets(0)[0], 0)).hasSize(size);
      assertThat(Loops.shortest(ring, NEVER)).hasSize(size);
      assertThat(Cuts.choose(ring, (from, to) -> 1, NEVER))
          .extracting(Cuts.Choice::remaining)
          .containsExactly(0);
    }
  }

  private static void assertChain(Digraph graph, int[] chain, int length) {
    assertThat(chain).hasSize(length);
    for (int i = 1; i < chain.length; i++) {
      assertThat(graph.targets(chain[i - 1])).contains(chain[i]);
    }
  }

  private static Digraph random(Random random) {
    int size = 1 + random.nextInt(14);
    double density = random.nextDouble() * 3 / size;
    int[][] targets = new int[size][];
    Arrays.setAll(
        targets,
        from ->
            IntStream.range(0, size)
                .filter(to -> to != from && random.nextDouble() < density)
                .toArray());
    return new Digraph(targets);
  }

  /** Over one edge at least, so that a node's distance to itself is its shortest loop. */
  private static int[][] distances(Digraph graph) {
    int[][] distance = new int[graph.size()][graph.size()];
    for (int from = 0; from < graph.size(); from++) {
      Arrays.fill(distance[from], FAR);
      for (int to : graph.targets(from)) {
        distance[from][to] = 1;
      }
    }
    for (int via = 0; via < graph.size(); via++) {
      for (int[] row : distance) {
        for (int to = 0; to < graph.size(); to++) {
          row[to] = Math.min(row[to], row[via] + distance[via][to]);
        }
      }
    }
    return distance;
  }

  private static List<int[]> groups(int[][] distance) {
    List<int[]> groups = new ArrayList<>();
    for (int i = 0; i < distance.length; i++) {
      int node = i;
      int[] group =
          IntStream.range(0, distance.length)
              .filter(other -> distance[node][other] < FAR && distance[other][node] < FAR)
              .toArray();
      if (group.length > 0 && group[0] == node) {
        groups.add(group);
      }
    }
    return groups;
  }
}

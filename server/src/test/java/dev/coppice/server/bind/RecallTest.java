package dev.coppice.server.bind;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RecallTest {
  private static final int NODES = 40;

  private final Recall recall = new Recall();
  private int computed;

  @Test
  void walksADenseCycleOnce() {
    assertThat(highestReached(0)).isEqualTo(NODES - 1);
    assertThat(computed).isEqualTo(NODES);
  }

  @Test
  void forgetsWhatRestedOnAFallback() {
    // Inside this question, every other node gets the fallback for the highest one.
    assertThat(highestReached(NODES - 1)).isEqualTo(NODES - 1);
    assertThat(highestReached(3)).isEqualTo(NODES - 1);
  }

  /** Every node leads to every other. */
  private int highestReached(int node) {
    return recall.ask(
        "highest",
        this,
        node,
        -1,
        () -> {
          computed++;
          int highest = node;
          for (int other = 0; other < NODES; other++) {
            highest = Math.max(highest, highestReached(other));
          }
          return highest;
        });
  }
}

package dev.coppice.server.bind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Cancellation;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;

class CacheTest {
  private static final int NODES = 40;

  private final Budget budget = new Budget(Cancellation.NEVER);
  private final Cache<Integer, Integer> cache = new Cache<>(new Questions(budget), -1);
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

  @Test
  void saysThatItRanOutAndKeepsNothingThatRestsOnThat() {
    assertThat(length(Budget.MAX_DEPTH + 10)).isLessThan(Budget.MAX_DEPTH);
    assertThat(budget.causes()).singleElement().asString().contains("30,000 levels");
    assertThat(length(20)).isEqualTo(20);
    assertThat(length(Budget.MAX_DEPTH)).isEqualTo(Budget.MAX_DEPTH);
  }

  @Test
  void heedsCancellation() {
    Budget cancelled =
        new Budget(
            () -> {
              throw new CancellationException();
            });
    assertThatThrownBy(
            () -> {
              while (cancelled.spend()) {
                computed++;
              }
            })
        .isInstanceOf(CancellationException.class);
    assertThat(computed).isLessThan(10_000);
  }

  private int length(int node) {
    return cache.get(node, () -> node == 0 ? 0 : length(node - 1) + 1);
  }

  /** Every node leads to every other. */
  private int highestReached(int node) {
    return cache.get(
        node,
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

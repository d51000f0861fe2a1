package dev.coppice.server.engine;

import static dev.coppice.server.engine.Bench.get;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FreshnessTest {
  private static final int SOAK_STEPS =
      Integer.parseInt(System.getenv().getOrDefault("SOAK_STEPS", "2000"));

  private static final int EDITS =
      Integer.parseInt(System.getenv().getOrDefault("FRESHNESS_EDITS", "120"));
  private static final int SEED =
      Integer.parseInt(System.getenv().getOrDefault("FRESHNESS_SEED", "1"));

  @TempDir Path scratch;

  private record Resources(long heapBytes, int threads, long handles) {
    static Resources inUse() {
      System.gc();
      return new Resources(
          ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed(),
          ManagementFactory.getThreadMXBean().getThreadCount(),
          ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
              .getOpenFileDescriptorCount());
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4})
  void anyHistoryEndsLikeAFreshIndex(long seed) throws IOException {
    Random random = new Random(seed);
    try (Bench bench = new Bench(scratch)) {
      bench.settings = bench.settings.withJobs(2).withWatch(seed % 2 == 0);
      RandomUser user = new RandomUser(bench, random);
      user.restart();
      for (int step = 1; step <= 400; step++) {
        user.act();
        if (random.nextInt(150) == 0) {
          user.restart();
        }
        if (step % 200 == 0) {
          user.assertEqualsAFreshIndex();
        }
      }
    }
  }

  /** Looks after every edit, since the next one may renew the layout and so hide a stale answer. */
  @ParameterizedTest
  @ValueSource(
      strings = {"java", "jvm", "csharp", "script", "python", "go", "rust", "c", "ruby", "php"})
  @DisabledOnOs(OS.WINDOWS)
  void edgesAndBindingsFollowEveryEdit(String language) throws IOException {
    try (Bench bench = new Bench(scratch)) {
      RandomProject project = new RandomProject(language, bench.root);
      RandomUser user = new RandomUser(bench, new Random(SEED));
      user.restart();
      for (int step = 0; step < EDITS; step++) {
        user.assertNothingIsStale(user.edit(project));
      }
      user.assertEqualsAFreshIndex();
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aSoakEndsLikeAFreshIndexAndLeaksNothing() throws IOException {
    Random random = new Random(5);
    try (Bench bench = new Bench(scratch)) {
      bench.settings = bench.settings.withJobs(2).withWatch(true);
      RandomUser user = new RandomUser(bench, random);
      user.restart();
      soak(bench, user, random, SOAK_STEPS / 4);
      Resources early = Resources.inUse();
      soak(bench, user, random, SOAK_STEPS - SOAK_STEPS / 4);
      Resources late = Resources.inUse();
      System.out.println("soak of " + SOAK_STEPS + " steps: " + early + " -> " + late);

      user.assertEqualsAFreshIndex();
      assertThat(late.heapBytes()).isLessThan(early.heapBytes() + (4 << 20));
      assertThat(late.threads()).isLessThan(early.threads() + 12);
      assertThat(late.handles()).isLessThan(early.handles() + 12);
      try (var files = Files.walk(bench.cache.path())) {
        assertThat(files.filter(Files::isRegularFile)).hasSizeLessThanOrEqualTo(4);
      }
    }
  }

  private static void soak(Bench bench, RandomUser user, Random random, int steps)
      throws IOException {
    for (int step = 0; step < steps; step++) {
      int choice = random.nextInt(400);
      if (choice == 0) {
        bench.engine.workerPids().stream()
            .flatMap(pid -> ProcessHandle.of(pid).stream())
            .limit(1)
            .forEach(ProcessHandle::destroyForcibly);
      } else if (choice < 80) {
        CompletableFuture<Long> answer =
            bench.engine.query(
                choice % 4 == 0 ? Need.search("C12") : Need.NOW,
                (snapshot, cancellation) ->
                    snapshot.files().stream().filter(file -> file.unit().file() == file).count());
        if (choice < 30) {
          answer.cancel(false);
        } else {
          get(answer);
        }
      } else {
        user.act();
      }
    }
    get(bench.engine.whenIdle());
  }
}

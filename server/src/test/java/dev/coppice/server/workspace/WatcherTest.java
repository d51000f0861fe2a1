package dev.coppice.server.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class WatcherTest {
  @TempDir Path root;
  private final BlockingQueue<Set<Path>> reports = new LinkedBlockingQueue<>();

  @Test
  void aFolderPastTheLimitIsPolled() throws InterruptedException {
    try (Watcher watcher = new Watcher(0, reports::add)) {
      assertThat(watcher.watchOnly(Set.of(root))).isEmpty();
      assertThat(reports.take()).containsExactly(root);
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFlushHandsOverEveryEarlierChange() throws IOException {
    Path polled = Files.createDirectory(root.resolve("polled"));
    try (Watcher watcher = new Watcher(1, reports::add)) {
      watcher.watchOnly(Set.of(root));
      watcher.watchOnly(Set.of(root, polled));
      int vouched = 0;
      for (int i = 0; i < 300; i++) {
        reports.clear();
        Path file = Files.createFile(root.resolve("file" + i));
        if (watcher.flush().join()) {
          vouched++;
          assertThat(reports.stream().flatMap(Set::stream)).contains(file, polled);
        }
      }
      assertThat(vouched).isPositive();
    }
  }

  @Test
  void anOverflowLosesNoChange() throws IOException, InterruptedException {
    CompletableFuture<Void> written = new CompletableFuture<>();
    try (Watcher watcher =
        new Watcher(
            10,
            paths -> {
              reports.add(paths);
              written.join();
            })) {
      assertThat(watcher.watchOnly(Set.of(root))).containsExactly(root);
      Path first = Files.createFile(root.resolve("first"));
      assertThat(reports.take()).containsExactly(first);
      Set<Path> unreported = new HashSet<>();
      for (int i = 0; i < 2000; i++) {
        unreported.add(Files.createFile(root.resolve("file" + i)));
      }
      written.complete(null);
      while (!unreported.isEmpty()) {
        Set<Path> report = reports.take();
        unreported.removeIf(file -> report.contains(file) || report.contains(root));
      }
    }
  }
}

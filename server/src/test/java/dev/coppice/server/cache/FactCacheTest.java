package dev.coppice.server.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class FactCacheTest {
  @TempDir Path scratch;
  private final List<String> warnings = new CopyOnWriteArrayList<>();

  @Test
  void filesAreRememberedByFolderAndProduct() {
    try (FactCache cache = open()) {
      fill(cache, 0, 2);
      cache.put(key(2), Head.ofFailure("binary"), new byte[0]);
      cache.putFile(scratch.resolve("app/a.py"), 7, key(0));
      cache.putFile(scratch.resolve("app2/b.py"), 8, key(1));
      assertThat(cache.body(key(1))).isEqualTo(bytes(-1));
    }
    try (FactCache cache = open();
        FactCache newer = new FactCache(folder(), "2", 1 << 30, warnings::add)) {
      assertThat(stamps(cache)).containsExactly(7L);
      assertThat(stamps(newer)).isEmpty();
      assertThat(newer.body(key(1))).isEqualTo(bytes(-1));
      assertThat(cache.head(key(2))).matches(Head::failed).returns("binary", Head::reason);
    }
    assertThat(warnings).isEmpty();
  }

  @Test
  void keysAreSharedWithinACacheAndCannotBeForeseenOutsideIt() {
    CacheFolder elsewhere = new CacheFolder(scratch.resolve("elsewhere"));
    try (FactCache cache = open();
        FactCache again = open();
        FactCache other = new FactCache(elsewhere, "1", 1 << 30, warnings::add)) {
      assertThat(cache.keyOf("java", bytes(1)))
          .isEqualTo(again.keyOf("java", bytes(1)))
          .isNotEqualTo(cache.keyOf("java", bytes(2)))
          .isNotEqualTo(cache.keyOf("go", bytes(1)))
          .isNotEqualTo(other.keyOf("java", bytes(1)));
    }
  }

  @Test
  void damageNeverGivesAWrongRecordAndHeals() throws IOException {
    Random random = new Random(1);
    for (int round = 0; round < 12; round++) {
      try (FactCache cache = open()) {
        fill(cache, 0, 100);
      }
      byte[] stored = Files.readAllBytes(folder().store());
      for (int left = 1 << round; left > 0; left--) {
        stored[random.nextInt(stored.length)] ^= (byte) (1 + random.nextInt(255));
      }
      int length = round % 4 == 3 ? random.nextInt(stored.length) : stored.length;
      Files.write(folder().store(), Arrays.copyOf(stored, length));
      try (FactCache cache = open()) {
        for (int i = 0; i < 100; i++) {
          Head head = cache.head(key(i));
          assertThat(head == null ? null : head.bytes()).isIn(null, bytes(i));
          assertThat(cache.body(key(i))).isIn(null, bytes(-i));
        }
      }
    }
    assertStoresAndLoads();
  }

  @Test
  void aForeignStoreIsReplaced() throws IOException, SQLException {
    folder().prepare();
    try (Connection other = DriverManager.getConnection("jdbc:sqlite:" + folder().store().toUri());
        Statement statement = other.createStatement()) {
      statement.executeUpdate("CREATE TABLE keys(door TEXT)");
    }
    assertStoresAndLoads();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aRunningCacheMovesOnAfterACleaning() throws IOException {
    assertStoresAndLoads();
    try (FactCache cache = open()) {
      assertThat(cache.head(key(1))).isNotNull();
      folder().clean();
      fill(cache, 200, 201);
    }
    try (FactCache cache = open()) {
      assertThat(cache.head(key(1))).isNull();
      assertThat(cache.body(key(200))).isEqualTo(bytes(-200));
    }
  }

  @Test
  void anUnusableFolderGivesOneWarning() throws IOException {
    Files.createFile(folder().path());
    try (FactCache cache = open()) {
      fill(cache, 0, 3);
      assertThat(cache.head(key(9))).isNull();
    }
    assertThat(warnings).singleElement().asString().contains("cannot be used");
  }

  @Test
  void theOldestRecordsMakeRoom() throws IOException {
    for (int round = 0; round < 10; round++) {
      try (FactCache cache = new FactCache(folder(), "1", 1 << 20, warnings::add)) {
        fill(cache, round * 50, round * 50 + 50);
      }
    }
    assertThat(folder().bytes()).isLessThan(3 << 19);
    try (FactCache cache = open()) {
      assertThat(cache.body(key(0))).isNull();
      assertThat(cache.body(key(499))).isEqualTo(bytes(-499));
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void itIsPrivateAndCleaningSparesOtherFiles() throws IOException {
    assertStoresAndLoads();
    Path other = Files.createFile(folder().path().resolve("notes"));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder().store())))
        .isEqualTo("rw-------");
    assertThat(folder().clean()).isPositive();
    assertThat(folder().bytes()).isZero();
    assertThat(other).exists();
  }

  @Test
  void aFullQueueMakesWritersWaitAndLosesNothing() throws Exception {
    assertStoresAndLoads();
    try (FactCache cache = new FactCache(folder(), "1", 1 << 30, 60_000, warnings::add);
        Connection other = DriverManager.getConnection("jdbc:sqlite:" + folder().store().toUri());
        Statement lock = other.createStatement()) {
      lock.execute("BEGIN IMMEDIATE");
      Thread filler = new Thread(() -> fill(cache, 100, 400));
      filler.start();
      while (filler.isAlive() && filler.getState() != Thread.State.WAITING) {
        Thread.onSpinWait();
      }
      assertThat(cache.body(key(100))).isEqualTo(bytes(-100));
      assertThat(cache.body(key(120))).isNull();
      lock.execute("COMMIT");
      filler.join();
    }
    try (FactCache cache = open()) {
      for (int i = 0; i < 400; i++) {
        assertThat(cache.body(key(i))).isEqualTo(bytes(-i));
      }
    }
    assertThat(warnings).isEmpty();
  }

  private void assertStoresAndLoads() {
    try (FactCache cache = open()) {
      fill(cache, 0, 100);
    }
    try (FactCache cache = open()) {
      assertThat(cache.body(key(99))).isEqualTo(bytes(-99));
    }
  }

  private List<Long> stamps(FactCache cache) {
    List<Long> stamps = new ArrayList<>();
    cache.forEachFile(scratch.resolve("app"), (path, stamp, key, head) -> stamps.add(stamp));
    return stamps;
  }

  private CacheFolder folder() {
    return new CacheFolder(scratch.resolve("what? a #cache%20"));
  }

  private FactCache open() {
    return new FactCache(folder(), "1", 1 << 30, warnings::add);
  }

  private static void fill(FactCache cache, int from, int to) {
    for (int i = from; i < to; i++) {
      cache.put(key(i), Head.ofSummary(bytes(i)), bytes(-i));
    }
  }

  private static Key key(int number) {
    return Key.of(Hashing.sipHash24(), "test", Integer.toString(number).getBytes(UTF_8));
  }

  private static byte[] bytes(int seed) {
    byte[] bytes = new byte[3000];
    new Random(seed).nextBytes(bytes);
    return bytes;
  }
}

package dev.coppice.server.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.MapDifference;
import com.google.common.collect.Maps;
import dev.coppice.server.cache.CacheFolder;
import dev.coppice.server.workspace.Edits;
import dev.coppice.worker.facts.Range;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Edits, saves, renames and deletes at random among a few dozen paths, as an editor reports it. */
final class RandomUser {
  private static final Query<Map<String, String>> ANSWERS =
      (snapshot, budget) -> Answers.all(snapshot);

  private final Bench bench;
  private final Random random;
  private final Map<Path, String> buffers = new HashMap<>();

  RandomUser(Bench bench, Random random) {
    this.bench = bench;
    this.random = random;
  }

  void act() throws IOException {
    Engine engine = bench.engine;
    Path file = anyFile();
    String text = buffers.get(file);
    switch (random.nextInt(12)) {
      case 0, 1 -> {
        if (text == null) {
          buffers.put(file, Files.exists(file) ? Files.readString(file) : anyText());
          engine.open(file, buffers.get(file));
        } else {
          buffers.remove(file);
          engine.close(file);
        }
      }
      case 2, 3, 4 -> {
        if (text != null) {
          String typed = anyText();
          buffers.put(file, typed + text.substring(text.indexOf('\n') + 1));
          engine.change(file, List.of(new Edits.Change(new Range(0, 0, 1, 0), typed)), null);
        }
      }
      case 5, 6 -> engine.save(bench.write("" + file, text == null ? anyText() : text));
      case 7 -> engine.changed(List.of(bench.write("" + file, anyText())));
      case 8 -> {
        Files.deleteIfExists(file);
        engine.changed(List.of(file));
      }
      case 9 -> move(file, anyFile());
      case 10 -> move(anyFolder(), anyFolder());
      default -> {
        String name = random.nextBoolean() ? ".gitignore" : "package.json";
        String rule = List.of("", "b/", "F0.java", "*.java\n!F1.java").get(random.nextInt(4));
        engine.changed(List.of(bench.write("" + anyFolder().resolve(name), rule)));
      }
    }
  }

  /** Changes one of a project's files, in the editor or on disk, and returns what it did. */
  String edit(RandomProject project) throws IOException {
    Engine engine = bench.engine;
    RandomProject.File file = project.vary(random);
    int way = file.isLink || file.isAbsent() ? random.nextInt(2) : random.nextInt(5);
    if (way < 3) {
      file.write();
      if (buffers.remove(file.path) != null) {
        engine.close(file.path);
      }
    }
    switch (way) {
      case 0 -> engine.changed(List.of(file.path));
      case 1 -> Bench.get(engine.refresh());
      case 2 -> engine.save(file.path);
      default -> {
        buffers.put(file.path, file.text());
        engine.open(file.path, file.text());
      }
    }
    String how = List.of("reported", "refreshed", "saved", "typed", "typed").get(way);
    return how + " " + bench.root.relativize(file.path) + ":\n" + file.text();
  }

  /** Compares with the same files under a new layout, which shares nothing that is derived. */
  void assertNothingIsStale(String after) {
    Query<Map<String, String>> anew =
        (snapshot, budget) -> Answers.all(snapshot.edit().renewLayout().build());
    assertSame("after having " + after, bench.query(ANSWERS), bench.query(anew));
  }

  private static void assertSame(String when, Map<String, String> kept, Map<String, String> fresh) {
    MapDifference<String, String> difference = Maps.difference(kept, fresh);
    assertThat(difference.areEqual()).as("%s%n(kept, fresh): %s", when, difference).isTrue();
  }

  void restart() {
    buffers.forEach(bench.restart()::open);
  }

  void assertEqualsAFreshIndex() throws IOException {
    CacheFolder empty = new CacheFolder(Files.createTempDirectory(bench.root.getParent(), "cache"));
    try (Engine fresh = Engine.start(List.of(bench.root), bench.settings.withJobs(1), empty)) {
      buffers.forEach(fresh::open);
      assertThat(Bench.everything(bench.engine)).isNotEmpty().isEqualTo(Bench.everything(fresh));

      assertSame(
          "at the end", bench.query(ANSWERS), Bench.get(fresh.query(Need.COMPLETE, ANSWERS)));
      Status status = Bench.get(bench.engine.whenIdle());
      assertThat(status).isEqualTo(Bench.get(fresh.whenIdle()));
    }
  }

  private void move(Path from, Path to) throws IOException {
    if (Files.exists(from) && !Files.isDirectory(to) && !to.startsWith(from)) {
      Files.createDirectories(to.getParent());
      Files.move(from, to, StandardCopyOption.REPLACE_EXISTING);
      bench.engine.changed(List.of(from, to));
    }
  }

  private Path anyFolder() {
    return bench.root.resolve(List.of("a", "a/b", "b", "c", "d/b").get(random.nextInt(5)));
  }

  private Path anyFile() {
    return anyFolder().resolve("F" + random.nextInt(4) + ".java");
  }

  /** Few enough texts that content recurs, all of one length, and now and then a binary one. */
  private String anyText() {
    int number = 10 + random.nextInt(60);
    return number == 10
        ? "\0".repeat(200) + "\n"
        : "class C" + number + " extends C" + (10 + random.nextInt(5)) + " {}\n";
  }
}

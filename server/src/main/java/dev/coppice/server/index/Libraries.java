package dev.coppice.server.index;

import dev.coppice.worker.facts.Language;
import dev.coppice.worker.wire.Codec;
import dev.coppice.worker.wire.Reply;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The library files that queries have needed so far. All snapshots of an engine share them. Their
 * ids lie above the workspace's, so that arrays over the workspace stay dense. Thread-safe.
 */
public final class Libraries {
  static final int FIRST_ID = 1 << 28;

  /** The root of the stubs, which are resources and no files. */
  static final Path STUBS = Path.of("libraries");

  private final AtomicInteger nextId = new AtomicInteger(FIRST_ID);
  private final Map<Integer, SourceFile> byId = new ConcurrentHashMap<>();
  private final Map<String, SourceFile> stubs = new ConcurrentHashMap<>();

  private final Map<Path, Version> byPath = new ConcurrentHashMap<>();
  private final Sources sources;
  private @Nullable Environment environment;

  /** A file as it was when it had this stamp; without a file, why it cannot be read. */
  private record Version(long stamp, int id, @Nullable SourceFile file, String failure) {}

  Libraries(Sources sources) {
    this.sources = sources;
  }

  /** The library file at a real path, if a query has read it. */
  public @Nullable SourceFile known(Path path) {
    Version version = byPath.get(path);
    return version == null ? null : version.file;
  }

  synchronized Environment environment(List<Path> roots) {
    if (environment == null
        || environment.disk().isOutdated()
        || !environment.roots().equals(roots)) {
      environment = new Environment(this, sources, roots);
    }
    return environment;
  }

  List<SourceFile> files(Library library, Map<Path, Language> wanted, Budget budget) {
    List<Supplier<Version>> versions = new ArrayList<>();
    wanted.forEach((path, language) -> versions.add(request(library, path, language, budget)));
    List<SourceFile> files = new ArrayList<>();
    for (Supplier<Version> each : versions) {
      budget.check();
      Version version = each.get();
      if (version.file == null) {
        budget.note(version.failure);
      } else {
        files.add(version.file);
      }
    }
    return files;
  }

  /** Starts to read a file, unless it is unchanged. The result waits for that. */
  private Supplier<Version> request(Library library, Path path, Language language, Budget budget) {
    budget.check();
    long stamp = stampOf(path);
    Version known = byPath.get(path);
    if (known != null && known.stamp == stamp) {
      return () -> known;
    }
    Supplier<Sources.Loaded> loading = sources.load(path, language);
    return () -> {
      Sources.Loaded loaded = loading.get();
      // Of two queries that race, both must get one file, as files are compared by identity.
      return byPath.compute(
          path,
          (unused, former) -> {
            if (former != null && former.stamp == stamp) {
              return former;
            }
            int id = former == null ? nextId.getAndIncrement() : former.id;
            if (loaded instanceof Sources.Unreadable failure) {
              return new Version(
                  failure.lasting() ? stamp : ~stamp,
                  id,
                  null,
                  path + " of " + library.name() + " is left out: " + failure.reason());
            }
            Sources.Read read = (Sources.Read) loaded;
            SourceFile file =
                new SourceFile(id, path, language, library, read.summary(), read.body());
            byId.put(id, file);
            return new Version(stamp, id, file, "");
          });
    };
  }

  private static long stampOf(Path path) {
    File file = path.toFile();
    return file.lastModified() * 31 + file.length();
  }

  /** The file of stubs with this name, whose facts the build extracted. */
  public SourceFile stubs(String name, Language language) {
    SourceFile known = stubs.get(name);
    return known != null ? known : stubs.computeIfAbsent(name, unused -> load(name, language));
  }

  @Nullable SourceFile file(int id) {
    return byId.get(id);
  }

  private SourceFile load(String name, Language language) {
    String resource = "/libraries/" + name + ".facts";
    try (InputStream in = Reply.class.getResourceAsStream(resource)) {
      Reply.Facts facts =
          (Reply.Facts) Reply.decode(Objects.requireNonNull(in, resource).readAllBytes());
      SourceFile file =
          new SourceFile(
              nextId.getAndIncrement(),
              Path.of(resource),
              language,
              new Library("the standard library", STUBS, language),
              Codec.decodeSummary(facts.summary()),
              facts::body);
      byId.put(file.id(), file);
      return file;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package dev.coppice.server.query.move;

import dev.coppice.server.imports.Move;
import dev.coppice.server.index.Host;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Sources;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.wire.Reply;
import dev.coppice.worker.wire.Request;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The disk as it will be after a move. */
final class MovedSources implements Sources {
  private final Sources real;
  private final Move move;
  private final Map<Path, Path> origins = new HashMap<>();

  private MovedSources(Sources real, Move move) {
    this.real = real;
    this.move = move;
    move.destinations().forEach((from, to) -> origins.put(to, from));
  }

  /** A snapshot of its own lineage in which the files have moved. It has no facts but summaries. */
  static Snapshot after(Snapshot before, Move move) {
    Snapshot.Editor editor =
        Snapshot.empty(new MovedSources(before.sources(), move)).edit().roots(before.roots());
    Set<Path> replaced = new HashSet<>();
    move.files().forEach(file -> replaced.add(move.to(file.path())));
    for (SourceFile file : before.files()) {
      Path path = move.to(file.path());
      Language renamed = Language.ofFileName(String.valueOf(path.getFileName()));
      boolean sameName = path.endsWith(file.path().getFileName());
      Language language = sameName ? file.language() : renamed;
      if (language != null && (move.moves(file.path()) || !replaced.contains(path))) {
        editor.put(path, language, file.summary(), () -> null);
      }
    }
    before.projectFiles().forEach(path -> editor.putProjectFile(move.to(path)));
    return editor.build();
  }

  @Override
  public @Nullable Path onDisk(Path path) {
    Path origin = Move.mapped(origins, path);
    if (!origin.equals(path)) {
      return origin;
    }
    // Any folder can stand for one that the move will make.
    boolean leadsThere = origins.keySet().stream().anyMatch(each -> each.startsWith(path));
    if (leadsThere && !Files.exists(path)) {
      return path.getRoot();
    }
    return move.moves(path) && !leadsThere ? null : path;
  }

  @Override
  public @Nullable String text(Path file) {
    Path origin = onDisk(file);
    return origin == null ? null : real.text(origin);
  }

  @Override
  public Host host() {
    return real.host();
  }

  @Override
  public Supplier<Loaded> load(Path file, Language language) {
    return real.load(file, language);
  }

  @Override
  public Reply parse(Request.Job job, Language language, String text) {
    return real.parse(job, language, text);
  }
}

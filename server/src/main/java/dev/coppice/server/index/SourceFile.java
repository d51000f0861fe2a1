package dev.coppice.server.index;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.coppice.worker.facts.FileSummary;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.wire.Codec;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One version of one indexed file. Immutable, and equal only to itself. */
public final class SourceFile {
  /** Loads the packed facts that go with a summary. */
  public interface Body {
    /** Returns null where they are lost, until the file is indexed again. */
    byte @Nullable [] load();
  }

  /** The units used last, kept while they fit. In a class of its own, as search needs none. */
  private static final class Recent {
    private static final long BYTES = 48L << 20;
    static final Cache<SourceFile, Unit> UNITS =
        CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(BYTES)
            .weigher((SourceFile file, Unit unit) -> unit.weight())
            .build();
  }

  private final int id;
  private final Path path;
  private final Language language;
  private final @Nullable Library library;
  private final FileSummary summary;
  private final Body body;
  private @Nullable Standing standing;
  private volatile @Nullable Long declarationHash;
  private volatile @Nullable Memo memo;

  SourceFile(
      int id,
      Path path,
      Language language,
      @Nullable Library library,
      FileSummary summary,
      Body body) {
    this.id = id;
    this.path = path;
    this.language = language;
    this.library = library;
    this.summary = language.isComponent() ? summary.asComponent(stem()) : summary;
    this.body = body;
  }

  /**
   * Stays the same for this path in all later snapshots. Ids depend on timing: never sort by them.
   */
  public int id() {
    return id;
  }

  public Path path() {
    return path;
  }

  public Path folder() {
    return Objects.requireNonNullElse(path.getParent(), path);
  }

  /** The file's name without its ending. */
  public String stem() {
    String name = String.valueOf(path.getFileName());
    return name.contains(".") ? name.substring(0, name.lastIndexOf('.')) : name;
  }

  public Language language() {
    return language;
  }

  /** The library that it belongs to; null for a file of the workspace. */
  public @Nullable Library library() {
    return library;
  }

  public boolean isLibrary() {
    return library != null;
  }

  /**
   * Whether it holds the stubs that stand in for a library that is not installed. They list only
   * the members through which a workspace's types flow, and have no text to show.
   */
  public boolean isStub() {
    return library != null && library.root().equals(Libraries.STUBS);
  }

  public FileSummary summary() {
    return summary;
  }

  /** Holds what is derived from this file alone. Few files need one. */
  public Memo memo() {
    Memo known = memo;
    if (known == null) { // A race only computes a value twice.
      known = new Memo();
      memo = known;
    }
    return known;
  }

  /**
   * Loads the file's scopes and references. They may be {@linkplain Unit#isLost lost}, so a query
   * calls {@link Snapshot#unit}, which reports that.
   */
  public Unit unit() {
    Unit unit = Recent.UNITS.getIfPresent(this);
    if (unit == null) {
      byte[] packed = body.load();
      if (packed == null) {
        return Unit.lost(this);
      }
      unit = new Unit(this, Codec.decodeFacts(packed));
      Recent.UNITS.put(this, unit);
    }
    return unit;
  }

  /** Whether other files cannot tell it from another version of the file. */
  boolean declaresTheSameAs(SourceFile other) {
    if (other == this) {
      return true;
    }
    Long hash = declarationHash();
    return hash != null && hash.equals(other.declarationHash());
  }

  /** Null if the facts are lost. */
  private @Nullable Long declarationHash() {
    if (declarationHash == null) { // A race only computes it twice.
      Unit unit = unit();
      if (!unit.isLost()) {
        declarationHash = DeclarationHash.of(unit);
      }
    }
    return declarationHash;
  }

  Standing standing(Snapshot snapshot) {
    if (standing == null) { // A race only computes it twice.
      standing = Standing.of(snapshot.relative(path), summary.generated());
    }
    return standing;
  }

  @Override
  public String toString() {
    return path.toString();
  }
}

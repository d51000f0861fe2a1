package dev.coppice.server.query.affected;

import com.google.common.collect.Lists;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file or a package that a change reaches, and how. Equal only to itself. */
public final class Link {
  public final Path path;

  /** What it has to do with the link before it, as a phrase that follows its name. */
  public final String reason;

  private final @Nullable Link previous;

  Link(Path path, String reason, @Nullable Link previous) {
    this.path = path;
    this.reason = reason;
    this.previous = previous;
  }

  Link then(Path next, String why) {
    return new Link(next, why, this);
  }

  boolean isStart() {
    return previous == null;
  }

  /** From the change to this. */
  public List<Link> chain() {
    List<Link> chain = new ArrayList<>();
    for (Link at = this; at != null; at = at.previous) {
      chain.add(at);
    }
    return Lists.reverse(chain);
  }
}

package dev.coppice.server.query.lookup;

import dev.coppice.server.query.navigation.Place;
import java.util.List;

/** Says, in words for the user, why a name or a position means no one thing. */
public final class LookupFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient List<Candidate> candidates;

  /** One of several things that were meant. A file has an empty name. */
  public record Candidate(Place place, String name) {}

  public LookupFailure(String message) {
    this(message, List.of());
  }

  LookupFailure(String message, List<Candidate> candidates) {
    super(message);
    this.candidates = candidates;
  }

  /** Empty unless there were several. */
  public List<Candidate> candidates() {
    return candidates;
  }
}

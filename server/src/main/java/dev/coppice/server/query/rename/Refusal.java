package dev.coppice.server.query.rename;

import dev.coppice.server.query.navigation.Place;
import org.jspecify.annotations.Nullable;

/** Says why a rename cannot be done, in a clause for the user. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient @Nullable Place place;

  Refusal(String reason) {
    this(reason, null);
  }

  Refusal(String reason, @Nullable Place place) {
    super(reason, null, false, false);
    this.place = place;
  }

  public String reason() {
    return String.valueOf(getMessage());
  }

  /** What stands in the way, if that is in the workspace. */
  public @Nullable Place place() {
    return place == null || place.file().isLibrary() ? null : place;
  }
}

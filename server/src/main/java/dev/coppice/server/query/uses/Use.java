package dev.coppice.server.query.uses;

import java.nio.file.Path;

/** One way in which a file may use another file, or all below a folder. */
public record Use(Path user, Way way) {
  /** How. Those that are not sure say nothing of how else the file may be used. */
  public enum Way {
    IMPORTS("imports it", true),
    USES("uses it", true),
    DECLARES("declares what that defines", true),
    NAMES("names it in its text", false),
    LISTS("names its folder", false),
    LOADS("may load it by a computed name", false),
    CONSUMES("imports its package in a way that leads to no source", false);

    /** Follows the user's name in a chain. */
    public final String phrase;

    public final boolean isSure;

    Way(String phrase, boolean isSure) {
      this.phrase = phrase;
      this.isSure = isSure;
    }
  }
}

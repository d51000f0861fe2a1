package dev.coppice.server.imports;

import dev.coppice.worker.facts.Kind;

/**
 * A name that an import can bring into a file.
 *
 * @param module where it comes from, as an import in that file would spell it
 * @param popularity how many of the workspace's imports speak for it
 */
public record Importable(String name, Kind kind, String module, Takes takes, int popularity) {
  /** What the import takes from its module. */
  public enum Takes {
    /** The member with this name. */
    MEMBER,
    /** The default export, under this name. */
    DEFAULT,
    /** The module itself, under this name. */
    WHOLE
  }

  public static Importable member(String name, Kind kind, String module) {
    return new Importable(name, kind, module, Takes.MEMBER, 0);
  }

  public Importable as(Kind other) {
    return new Importable(name, other, module, takes, popularity);
  }
}

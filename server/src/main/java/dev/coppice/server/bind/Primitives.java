package dev.coppice.server.bind;

import java.util.List;

/** Recognizes the types that a language provides, for its rules of promotion and conversion. */
public final class Primitives {
  private Primitives() {}

  /** The name of an object's type if a library declares that type; else empty. */
  public static String nameOf(Value value) {
    return value instanceof Value.Instance object && object.type().isInLibrary()
        ? object.type().name()
        : "";
  }

  /**
   * The type to which arithmetic promotes its operands: the first of {@code widestFirst} that one
   * of them has, or else the fallback.
   */
  public static String promoted(List<String> widestFirst, List<String> operands, String fallback) {
    for (String type : widestFirst) {
      if (operands.contains(type)) {
        return type;
      }
    }
    return fallback;
  }
}

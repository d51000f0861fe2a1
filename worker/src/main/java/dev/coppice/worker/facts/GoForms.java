package dev.coppice.worker.facts;

/** What Go's extractor tells Go's resolver and rules. A file's value names its build constraint. */
public final class GoForms {
  /** An import that goes by its package's own name. */
  public static final int UNNAMED = 0;

  public static final int NAMED = 1;

  /** On an import's alias: the name is only the likeliest for its path. */
  public static final int GUESSED = Flag.OWN_1;

  /** On a type: its supertype is what it is defined as, whose methods it does not get. */
  public static final int DEFINED = Flag.OWN_1;

  public static final int LABEL = Space.TAG;

  /** The spaces of a key in a composite literal, which is a field only if that is a struct's. */
  public static final int KEY = Space.VALUE | Space.MACRO;

  public static final String SLICE = "_slice";
  public static final String MAP = "_map";
  public static final String CHANNEL = "_channel";

  /** The first operand with the others in brackets: an element, or something generic. */
  public static final String INDEX = "[]";

  /** The first value that a loop over the operand gives. */
  public static final String RANGE_KEY = "key";

  /** The second, which is also what a slice or a map holds. */
  public static final String RANGE_VALUE = "value";

  private GoForms() {}

  /** The name that the package at an import path most likely has. */
  public static String likelyName(String path) {
    int slash = path.lastIndexOf('/');
    String last = path.substring(slash + 1);
    if (slash > 0
        && last.length() > 1
        && last.charAt(0) == 'v'
        && Character.isDigit(last.charAt(1))) {
      last = last.length() > 3 ? last : path.substring(path.lastIndexOf('/', slash - 1) + 1, slash);
    }
    int start = last.startsWith("go-") || last.startsWith("go.") ? 3 : 0;
    int end = start;
    while (end < last.length() && Character.isJavaIdentifierPart(last.charAt(end))) {
      end++;
    }
    return last.substring(start, end);
  }
}

package dev.coppice.worker.facts;

/** What Go's extractor tells Go's resolver and rules. */
public final class GoFacts {
  /** Marks of declarations and references. */
  public enum GoMark implements Mark {
    /** The alias of an import without a name. It bears the {@link GoFacts#likelyName}. */
    UNNAMED_IMPORT,
    /** A type whose supertype is what it is defined as. It does not get that type's methods. */
    DEFINED_TYPE,
    /** A key in a composite literal, which is a field in a struct's and a value in any other. */
    LITERAL_KEY
  }

  /** Operations on containers, and the one that describes a file. */
  public enum GoOperation implements Operation {
    /** An operand, and the tuple in brackets after it: an element, or an instantiated generic. */
    INDEX,
    /** The first value that a loop over the operand gives. */
    RANGE_KEY,
    /** The second value that a loop over the operand gives, or what a slice or a map holds. */
    RANGE_VALUE,
    /** The value of a file. Its name is the expression on the file's {@code go:build} line. */
    BUILD_CONSTRAINT
  }

  // The names of the containers in the stubs.
  public static final String SLICE = "_slice";
  public static final String MAP = "_map";
  public static final String CHANNEL = "_channel";

  private GoFacts() {}

  /** The name that the package at an import path has by Go's conventions. */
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

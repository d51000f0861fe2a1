package dev.coppice.worker.facts;

/**
 * What PHP's extractor tells its resolver and rules. Variables and properties are values, named
 * without their dollar sign; constants and enum cases are in {@link Space#CONSTANT}.
 */
public final class PhpFacts {
  /** The stubs' class for arrays. */
  public static final String ARRAY = "PhpArray";

  /** What is special about a declaration or a reference. */
  public enum PhpMark implements Mark {
    /** A class that is a trait. */
    TRAIT,
    /** A method's name as the second item of an array, which may as well be a plain string. */
    IN_ARRAY
  }

  /** What PHP's syntax does with values. */
  public enum PhpOperation implements Operation {
    /** What a {@code foreach} over the operand gives. */
    ITEM
  }

  /** What an import's specifier is: a fully qualified name, or an included path. */
  public enum PhpForm implements Form {
    /** A class or a namespace that is imported, or a class that the code mentions. */
    CLASS,
    /** A function that is imported. */
    FUNCTION,
    /** A constant that is imported. */
    CONSTANT,
    /** A class that only a doc comment names. */
    DOCUMENTED,
    /** A path that starts at the file's own folder. */
    RELATIVE_PATH,
    /** A path that PHP would look for along its include path. */
    SEARCHED_PATH,
    /** The end of a path whose start is computed. */
    PATH_END,
    /** The dotted name of one of Laravel's views. */
    VIEW,
    /** The dotted name of a Blade component, less the {@code x-} of its tag. */
    COMPONENT
  }

  private PhpFacts() {}
}

package dev.coppice.worker.facts;

/** What PHP's extractor tells PHP's resolver and rules. Names in specifiers are fully qualified. */
public final class PhpForms {
  /** A {@code use} of a class or a namespace, or a mention of a class. */
  public static final int CLASS = 0;

  public static final int FUNCTION = 1;
  public static final int CONSTANT = 2;

  /** A class that only a doc comment names. */
  public static final int DOCUMENTED = 3;

  /** An included path that starts at the file's own folder. */
  public static final int BESIDE = 4;

  /** An included path that PHP would seek along its include path. */
  public static final int SOUGHT = 5;

  /** The end of an included path whose start is computed. */
  public static final int ENDING = 6;

  /** The space of constants and enum cases. Variables and properties are values, without a $. */
  public static final int CONSTANTS = Space.TAG;

  /** On a class that is a trait. */
  public static final int TRAIT = Flag.OWN_1;

  /** The library's class for arrays. */
  public static final String ARRAY = "PhpArray";

  /** The operation that gives a loop's item. Any other is named by the namespace that it gives. */
  public static final String ITEM = "[]";

  private PhpForms() {}
}

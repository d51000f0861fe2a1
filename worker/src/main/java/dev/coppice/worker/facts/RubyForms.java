package dev.coppice.worker.facts;

/**
 * What Ruby's extractor tells Ruby's resolver and rules. A mention's {@link Import#within} is the
 * classes and modules around it as they are written, outermost first, each after a space. The
 * qualifier of {@code class A::B} is an {@link Kind#EXTENSION} around B.
 */
public final class RubyForms {
  /** A path below a folder of the load path. */
  public static final int REQUIRE = 0;

  public static final int RELATIVE = 1;

  /** A mention of a constant, and of one that only a method's body names. */
  public static final int CONSTANT = 2;

  public static final int LATE_CONSTANT = 3;

  /** Mentions that give the innermost class or module around them an ancestor. */
  public static final int SUPERCLASS = 4;

  public static final int INCLUDE = 5;
  public static final int PREPEND = 6;
  public static final int EXTEND = 7;

  /** The space of methods that are assigned to. Constants are types, and variables are values. */
  public static final int WRITER = Space.MACRO;

  /** On a member of both a class and its objects, such as a module function. */
  public static final int BOTH_SIDES = Flag.OWN_1;

  /** On a method whose parameters are not written with it, as on an alias. */
  public static final int OPAQUE = Flag.OWN_2;

  /** The module whose methods a mixin gives to the classes that include it, by a wide custom. */
  public static final String CLASS_METHODS = "ClassMethods";

  /** Constants in a nesting of more characters than this are symbols, but no name leads to them. */
  public static final int MAX_NESTING = 500;

  /** The operation that gives the top level. */
  public static final String TOP = "::";

  private RubyForms() {}
}

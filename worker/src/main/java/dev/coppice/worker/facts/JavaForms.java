package dev.coppice.worker.facts;

/** What Java's extractor tells Java's resolver and rules. */
public final class JavaForms {
  /** An import of one type or member, or a mention of a type. */
  public static final int SINGLE = 0;

  /** An import that ends in a star, which its specifier leaves out. */
  public static final int ON_DEMAND = 1;

  /** The special operation of arithmetic. Any other is named by the package that it gives. */
  public static final String ARITHMETIC = "+";

  private JavaForms() {}
}

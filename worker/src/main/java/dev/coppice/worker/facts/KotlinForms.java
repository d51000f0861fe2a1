package dev.coppice.worker.facts;

/** What Kotlin's extractor tells the resolvers and rules, beyond the {@link JavaForms}. */
public final class KotlinForms {
  /** A mention of a name that may be a top-level function's or property's. */
  public static final int CALLABLE = 2;

  /** No dependency, but the name of the class in which Java finds the file's functions. */
  public static final int FACADE = 3;

  /**
   * A function or property that has a receiver as its first parameter. A function type keeps its
   * receiver as its only supertype instead, since a lambda's parameters do not count it.
   */
  public static final int EXTENSION = Flag.OWN_1;

  /** A class that is its own only object. With {@link Flag#STATIC} it is a companion. */
  public static final int SINGLETON = Flag.OWN_2;

  /** Declared with {@code expect} or {@code actual}. */
  public static final int MULTIPLATFORM = Flag.OWN_3;

  /** The space of the aliases that {@code @JvmName} makes, which only Java looks in. */
  public static final int JVM_NAME = Space.MACRO;

  /** Starts the special operation that gives a labelled receiver. */
  public static final String THIS_AT = "this@";

  /** The special operation that reads a name, which calls it if it is one of Java's getters. */
  public static final String READ = "=";

  /** The name of a narrowing of the receiver. */
  public static final String THIS = "this";

  /** The parameter of a lambda that declares none. */
  public static final String IT = "it";

  private KotlinForms() {}
}

package dev.coppice.worker.facts;

/**
 * What all languages can say of a declaration, as bits above those of its {@link Space}s. The rest
 * is in each language's {@link Mark}s.
 */
public final class Flag {
  private static final int FIRST = 1 << Space.COUNT;

  /** Found by search. The builder sets it on all named declarations that are not local. */
  public static final int SYMBOL = FIRST;

  /** In scope only after its name. */
  public static final int AFTER_NAME = FIRST << 1;

  /** In scope only after its whole range, so that its initializer sees an older namesake. */
  public static final int AFTER_END = FIRST << 2;

  /** Not to be found from another file by its qualified name. */
  public static final int PRIVATE = FIRST << 3;

  public static final int STATIC = FIRST << 4;
  public static final int EXPORTED = FIRST << 5;

  /** Has no body: a prototype, a forward declaration, an abstract method, an overload signature. */
  public static final int BODILESS = FIRST << 6;

  /** A parameter that takes any number of arguments. */
  public static final int VARIADIC = FIRST << 7;

  /** A parameter that may be left out. */
  public static final int OPTIONAL = FIRST << 8;

  /** A parameter that a method call fills with its receiver, such as {@code self}. */
  public static final int RECEIVER = FIRST << 9;

  /** A member of its scope that a bare name does not reach, such as the b of {@code a as b}. */
  public static final int MEMBER_ONLY = FIRST << 10;

  /** A function that is read like a field. */
  public static final int GETTER = FIRST << 11;

  /** A scope whose members belong to the scope around it too, such as a C enum. */
  public static final int TRANSPARENT = FIRST << 12;

  /** Is used inside a function or block only. The builder sets it. */
  public static final int LOCAL = FIRST << 13;

  /**
   * Has no text, as the language or a convention implies it. It is no symbol, and has an empty
   * range at the name of the declaration that it is generated from.
   */
  public static final int GENERATED = FIRST << 14;

  /** Found by an outline language's patterns, so that none of its uses is sure. */
  public static final int OUTLINED = FIRST << 15;

  private Flag() {}
}

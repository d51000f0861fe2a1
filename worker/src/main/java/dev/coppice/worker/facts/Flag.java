package dev.coppice.worker.facts;

/** Traits of a declaration, as bits above those of its {@link Space}s. */
public final class Flag {
  /** Found by search. The builder sets it on all named declarations that are not local. */
  public static final int SYMBOL = 1 << 5;

  /** In scope only after its name. */
  public static final int AFTER_NAME = 1 << 6;

  /** In scope only after its whole range, so that its initializer sees an older namesake. */
  public static final int AFTER_END = 1 << 7;

  /** Not to be found from another file by its qualified name. */
  public static final int PRIVATE = 1 << 8;

  public static final int STATIC = 1 << 9;
  public static final int EXPORTED = 1 << 10;

  /** Has no body: a prototype, a forward declaration, an abstract method, an overload signature. */
  public static final int BODILESS = 1 << 11;

  /** A parameter that takes any number of arguments. */
  public static final int VARIADIC = 1 << 12;

  /** A parameter that may be left out. */
  public static final int OPTIONAL = 1 << 13;

  /** A parameter that a method call fills with its receiver, such as {@code self}. */
  public static final int RECEIVER = 1 << 14;

  /** A member of its scope that a bare name does not reach, such as the b of {@code a as b}. */
  public static final int MEMBER_ONLY = 1 << 15;

  /** A function that is read like a field. */
  public static final int GETTER = 1 << 16;

  /** A scope whose members belong to the scope around it too, such as a C enum. */
  public static final int TRANSPARENT = 1 << 17;

  /** Is used inside a function or block only. The builder sets it. */
  public static final int LOCAL = 1 << 18;

  /** Three bits whose meaning is agreed between one language's extractor and its rules. */
  public static final int OWN_1 = 1 << 19;

  public static final int OWN_2 = 1 << 20;
  public static final int OWN_3 = 1 << 21;

  private Flag() {}
}

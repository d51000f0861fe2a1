package dev.coppice.worker.facts;

/**
 * The name spaces of a language, as bits. A reference binds only to a declaration with which it
 * shares one, which is how a Java field and method of one name stay apart.
 */
public final class Space {
  /** Types, and what can qualify them: modules and namespaces. */
  public static final int TYPE = 1;

  public static final int VALUE = 1 << 1;
  public static final int CALLABLE = 1 << 2;
  public static final int MACRO = 1 << 3;

  /** C's {@code struct x}. */
  public static final int TAG = 1 << 4;

  public static final int ANY = (1 << 5) - 1;

  private Space() {}
}

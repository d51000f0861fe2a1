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

  /** The target of a {@code goto}, a {@code break} or a {@code continue}. */
  public static final int LABEL = 1 << 5;

  /** A module that only an import or a module's path can name. */
  public static final int MODULE = 1 << 6;

  /** What may qualify a type's name, where not every type may. */
  public static final int NAMESPACE = 1 << 7;

  /** Fields, where only a dot or a literal reaches them. */
  public static final int FIELD = 1 << 8;

  /** Static members, where instance members of the same name do not hide them. */
  public static final int STATIC = 1 << 9;

  /** Constants, where a variable may have the same name. */
  public static final int CONSTANT = 1 << 10;

  /** Methods that an assignment calls. */
  public static final int SETTER = 1 << 11;

  static final int COUNT = 12;
  public static final int ANY = (1 << COUNT) - 1;

  private Space() {}
}

package dev.coppice.worker.facts;

/** What Rust's extractor tells Rust's resolver and rules. */
public final class RustForms {
  /** {@code mod a;}. The import's member is its {@code #[path]}, if it has one. */
  public static final int FILE_MODULE = 0;

  /** {@code mod a { .. }}, with a member likewise. */
  public static final int INLINE_MODULE = 1;

  /** One branch of a {@code use}. The import's member is the name that it binds, or a star. */
  public static final int USE = 2;

  /** {@code extern crate a}, with a member likewise. */
  public static final int EXTERN_CRATE = 3;

  /** The bits of an import's form that hold one of the above. */
  public static final int SORT = 3;

  /** In an import's form: it is {@code pub}. */
  public static final int PUBLIC = 1 << 2;

  /** In an import's form: it is {@code pub(crate)} or the like. */
  public static final int RESTRICTED = 1 << 3;

  public static final int MACRO_USE = 1 << 4;

  /** In an import's form: it is probably configured out. */
  public static final int UNLIKELY = 1 << 5;

  /** A declaration that its {@code cfg} leaves out of a Linux test build with all features. */
  public static final int INACTIVE = Flag.OWN_1;

  /** A macro that puts such a {@code cfg} on the items that it is given. */
  public static final int DEACTIVATES = Flag.OWN_2;

  /** A method whose {@code self} has a written type, such as {@code Pin<&mut Self>}. */
  public static final int WRAPPED_SELF = Flag.OWN_3;

  /** The space of fields, which no path reaches. */
  public static final int FIELD = Space.TAG;

  /** The space of what a dot can call. */
  public static final int METHOD = Space.CALLABLE;

  /** The spaces of the first name in a {@code use}, which in the 2015 edition is in the root. */
  public static final int USE_HEAD = Space.TYPE | Space.TAG;

  // Special operations.

  public static final String CRATE = "crate";
  public static final String SELF_MODULE = "self";

  /** The parent of the module that is its operand. */
  public static final String SUPER = "super";

  /** What stands before a leading {@code ::}. */
  public static final String GLOBAL = "::";

  /** An item's context: the macro around it, and then the next such guard. */
  public static final String GUARD = "$guard";

  /** The holder of the fields of a struct or variant, given its path and a value to match. */
  public static final String FIELDS = "$fields";

  /** A struct literal: its path, and then each field and its value. */
  public static final String LITERAL = "$literal";

  /** A written type with holes, and the value that fills them. */
  public static final String FILL = "$fill";

  /** The unary star. */
  public static final String DEREFERENCE = "$dereference";

  private RustForms() {}
}

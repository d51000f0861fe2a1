package dev.coppice.worker.facts;

/**
 * What Rust's extractor tells Rust's resolver and rules. An import's {@link Import#within} is the
 * path of the inline modules around it. Fields are in {@link Space#FIELD}, and what a dot can call
 * is in {@link Space#CALLABLE}.
 */
public final class RustFacts {
  /** An import or a mention has one of the first seven forms, and any of the others. */
  public enum RustForm implements Form {
    /** {@code mod a;}. The import's member is its {@code #[path]}, if it has one. */
    FILE_MODULE,
    /** {@code mod a { .. }}, with a member likewise. */
    INLINE_MODULE,
    /** One branch of a {@code use}. The import's member is the name that it binds, or a star. */
    USE,
    /** {@code extern crate a}, with a member likewise. */
    EXTERN_CRATE,
    /** {@code include!("a.rs")}. The specifier is that path. */
    INCLUDE,
    /** A mention that defines the macro of its name. */
    MACRO,
    /** A mention of a macro that is given items. Its range holds them. */
    WRAPPER,
    /** It is {@code pub}. */
    PUBLIC,
    /** It is {@code pub(crate)} or the like. */
    RESTRICTED,
    /** It has {@code #[macro_use]}. */
    MACRO_USE,
    /** A {@code cfg} in its file leaves it out of a Linux test build with all features. */
    CONFIGURED_OUT,
    /** The macro leaves what it is given out of that build. */
    DISABLING
  }

  /** What is special about a declaration or a reference. */
  public enum RustMark implements Mark {
    /** A declaration that is {@link RustForm#CONFIGURED_OUT}. */
    INACTIVE,
    /** A declaration of which that would be the other way round in a build without tests. */
    TURNS_ON_TEST,
    /** A declaration that is {@code pub(crate)} or the like. */
    RESTRICTED,
    /** A trait imported as {@code _}. It keeps its name, but yields to any namesake. */
    UNNAMED,
    /** A method whose {@code self} has a written type, such as {@code Pin<&mut Self>}. */
    WRAPPED_SELF,
    /** A macro that takes a {@code static} apart, and so may give it another type. */
    RETYPES_STATICS,
    /** A macro that expands to {@code thread_local!}. */
    THREAD_LOCAL,
    /** The first name of a path in a {@code use}, which in the 2015 edition is in the root. */
    USE_HEAD
  }

  /** The expressions that only Rust has. */
  public enum RustOp implements Operation {
    /** The root of the crate. */
    CRATE,
    /** The module around it. */
    SELF_MODULE,
    /** The parent of the module that is its operand. */
    SUPER,
    /** The holder of the fields of a struct or variant, given its path and a value to match. */
    FIELDS,
    /** A struct literal: its path, and a tuple of each field followed by its value. */
    LITERAL,
    /** A type or a value with holes, and the value that fills them. */
    FILL,
    /** A tuple of the values of a match's arms, each of which fills the holes of those before. */
    ARMS,
    /** The unary star on its operand. */
    DEREFERENCE,
    /** What a macro gives: the reference to it, and its first argument. */
    EXPANSION,
    /** As a macro's value: its first argument, or with a name what that variant of it holds. */
    ARGUMENT,
    /** The type of a {@code static} in a macro: the reference to that, and the written type. */
    WRAPPED_STATIC
  }

  // The names of the types in the stubs that no library declares.
  public static final String SLICE = "__Slice";
  public static final String POINTER = "__Pointer";

  private RustFacts() {}
}

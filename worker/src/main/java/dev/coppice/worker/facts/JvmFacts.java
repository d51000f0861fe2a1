package dev.coppice.worker.facts;

/** What the extractors of Java and Kotlin tell their resolvers and rules. */
public final class JvmFacts {
  /** The stubs' generic class of arrays. */
  public static final String ARRAY = "$Array";

  /** The field of {@link #ARRAY} that stands for any of its items. */
  public static final String ITEM = "$item";

  /** The stubs' class of {@code null}. */
  public static final String NULL = "$null";

  /** The name of a {@link Kind#NARROWING} of Kotlin's receiver, which holds within its range. */
  public static final String THIS = "this";

  /** The parameter of a Kotlin lambda that declares none. */
  public static final String IT = "it";

  /** Marks of declarations. Most are Kotlin's, and Java's rules read some of those. */
  public enum JvmMark implements Mark {
    /** A function, property or function type that has a {@link #RECEIVER} among its children. */
    EXTENSION,
    /** Has the type that is extended. It is no parameter in a function type, as in a lambda. */
    RECEIVER,
    /** A class that is its own only object. */
    SINGLETON,
    /** The singleton for which the name of the class around it stands. */
    COMPANION,
    /** Declared with {@code expect} or {@code actual}. */
    MULTIPLATFORM,
    /** A record's constructor that is written without its parameters. */
    COMPACT,
    /** Declared with {@code internal}. */
    INTERNAL,
    /** The alias that {@code @JvmName} makes, which only Java sees. */
    JAVA_ONLY,
    /** A function that {@code @JvmName} renames, so that only Kotlin sees it under its own name. */
    KOTLIN_ONLY,
    /** A method or field that is declared with Java's {@code protected}. */
    PROTECTED
  }

  /** Forms of imports and mentions. */
  public enum JvmForm implements Form {
    /** An import of one name, or a mention of a type. */
    SINGLE,
    /** An import that ends in a star, which its specifier leaves out. */
    ON_DEMAND,
    /** A mention of a name that may be a top-level function's or property's. */
    CALLABLE,
    /** No dependency, but the name of the class in which Java finds a Kotlin file's functions. */
    FACADE,
    /** The module that {@code import module} names, or that a compact source file implies. */
    MODULE_IMPORT,
    /** No dependency, but the name of the module that the file declares. */
    MODULE,
    /** No dependency, but a package that the file's module exports to all. */
    EXPORTS,
    /** No dependency, but a module that is imported along with the file's own. */
    REQUIRES_TRANSITIVE
  }

  /** Java's own operations. */
  public enum JavaOperation implements Operation {
    /** Its two operands after numeric promotion, or joined as strings. */
    ARITHMETIC,
    /** An object of the type that its operands, which are objects or types, have in common. */
    EITHER,
    /** A value, and the type that is expected of it. Only made for what holds a function. */
    CONVERSION
  }

  /** Kotlin's own operations. */
  public enum KotlinOperation implements Operation {
    /** The receiver {@code this@label}. Its name is the label, and it has no operands. */
    LABELLED_THIS
  }

  private JvmFacts() {}
}

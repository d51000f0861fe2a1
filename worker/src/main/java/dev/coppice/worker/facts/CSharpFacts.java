package dev.coppice.worker.facts;

/** What C#'s extractor tells C#'s resolver and rules. */
public final class CSharpFacts {
  /** Marks of declarations and references. */
  public enum CSharpMark implements Mark {
    /** A reference with type arguments, which an {@link Op#APPLY} after it holds. */
    GENERIC,
    /** A reference that names an attribute, and so may lack {@link #ATTRIBUTE_ENDING}. */
    ATTRIBUTE,
    /** A partial type or member. */
    PARTIAL,
    /** A member that no name reaches: an explicit implementation or a static constructor. */
    UNNAMEABLE,
    /** The {@code Invoke} method of a delegate. */
    INVOKE,
    /** The constructor whose parameters follow a type's name. */
    PRIMARY_CONSTRUCTOR,
    /** An {@code implicit operator}. */
    IMPLICIT_CONVERSION
  }

  /** Operations whose results depend on their operands' types. */
  public enum CSharpOperation implements Operation {
    /** The receiver as its base class. It has no operands. */
    BASE,
    /** The type {@code T?}, given {@code T}. */
    NULLABLE,
    /** The operand where it is not null, as on the left of {@code ??}. */
    NOT_NULL,
    /** The binary operator that is its name, on two operands. */
    ARITHMETIC
  }

  /** The forms of imports. Their specifiers spell each generic part {@link #withArity}. */
  public enum CSharpForm implements Form {
    /** A using that opens a namespace. */
    USING,
    /** A using that brings in a type's static members. */
    USING_STATIC,
    /** A using that gives a type or a namespace the name that is its member. */
    USING_ALIAS,
    /** A dotted name that may be a type's. */
    MENTION,
    /** No dependency: the file declares this type in that namespace. */
    WHOLE_TYPE,
    /** No dependency: the file declares a part of this type. */
    PARTIAL_TYPE,
    /** No dependency: the file declares this type for itself alone. */
    FILE_TYPE,
    /** No dependency: the file declares an extension method or property of this name. */
    EXTENSION_MEMBER,
    /** Beside a using's form: it holds in the whole project. */
    GLOBAL,
    /** Beside {@link #MENTION}: its last part may lack {@link #ATTRIBUTE_ENDING}. */
    IN_ATTRIBUTE
  }

  /** What few files have. Each declares the name of what it has, so that an index lists them. */
  public enum Content {
    GLOBAL_USINGS,
    EXTENSION_METHODS;

    /** A name that no code can spell. */
    public String declaredName() {
      return "<" + name() + ">";
    }

    /** The key under which the files that have it are found. */
    public int key() {
      return Keys.global(Keys.hash(""), Keys.hash(declaredName()));
    }
  }

  public static final String ATTRIBUTE_ENDING = "Attribute";

  /** Begins an extension block. The parser is shown a class, whose name is the end of this word. */
  public static final String EXTENSION = "extension";

  public static final String INDEXER = "this";

  // The types in the stubs that code cannot name.
  public static final String ARRAY = "__Array";
  public static final String NULL = "__Null";

  private CSharpFacts() {}

  /** A type's name as .NET spells it, such as {@code List`1}. */
  public static String withArity(String name, int arity) {
    return arity == 0 ? name : name + "`" + arity;
  }
}

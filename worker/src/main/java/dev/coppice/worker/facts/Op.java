package dev.coppice.worker.facts;

/**
 * The operations of the small expression language in which every extractor says where a value or a
 * type comes from. Types are values too: a type's name gives the type itself, and {@link #INSTANCE}
 * gives an object of it. What a language does implicitly, such as looping, indexing and awaiting,
 * its extractor spells out as calls of hidden members, which the language's library declares.
 */
public enum Op {
  /** A reference by a bare name. Its second operand is the call of which it is the callee. */
  NAME,
  /** A reference to a member of its first operand; the second is as for a name. */
  MEMBER,
  /** A named argument with its value, and then its call. It refers to the parameter. */
  KEYWORD,
  /** The first operand, called with a list of arguments. Calling a type gives an instance. */
  CALL,
  /** The first operand with a list of type arguments. */
  APPLY,
  /** An object of the type that is the first operand. */
  INSTANCE,
  /** The type of the first operand. */
  TYPE_OF,
  /** The receiver: an object of the enclosing type. */
  SELF,
  /** The receiver, seen as the enclosing type's supertypes. */
  SUPER,
  /** The value of the declaration that is the first operand, such as a lambda. */
  DECLARED,
  /** The named type or function of the language's library, whatever is in scope. */
  BUILTIN,
  /** The one value, and its type, whose text is the name. It is an object of the first operand. */
  CONSTANT,
  /** The module that the import at the first operand's index leads to. */
  IMPORT,
  /** A list of values, or of types. */
  TUPLE,
  /** The item of the first operand, a tuple, at the second's index. */
  NTH,
  /** Any one of a list of values, or of types. */
  UNION,
  /** The first operand if anything is known of it, else the second. */
  FIRST,
  /** What the call that is the first operand expects of the argument at the second's index. */
  EXPECTED,
  /** The first operand, where a test has shown that it is an object like the second. */
  IS,
  /** The first operand, where a test has shown that it is no object like the second. */
  IS_NOT,
  /**
   * The first operand, a use of a name or a path that a test guards. Its list holds the narrower
   * value, and the reference to the tested variable, which a namesake or an assignment may hide.
   */
  NARROWED,
  /** The namespace whose dotted path is its name; without one, the global namespace. */
  NAMESPACE,
  /** The {@link Operation} that is the first operand, with a list of operands. */
  OPERATION;

  private static final Op[] ALL = values();

  public static Op of(int ordinal) {
    return ALL[ordinal];
  }

  public boolean isReference() {
    return this == NAME || this == MEMBER || this == KEYWORD;
  }
}

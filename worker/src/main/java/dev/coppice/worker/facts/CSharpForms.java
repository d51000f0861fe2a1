package dev.coppice.worker.facts;

/** What C#'s extractor tells C#'s resolver and rules. */
public final class CSharpForms {
  /** A dotted name that may be a type's. A generic part ends in a backtick and its arity. */
  public static final int MENTION = 0;

  /** A mention in an attribute, whose last part may lack {@link #ATTRIBUTE_ENDING}. */
  public static final int ATTRIBUTE_MENTION = 1;

  public static final int USING = 2;
  public static final int USING_STATIC = 3;

  /** Its member is the alias. */
  public static final int USING_ALIAS = 4;

  /** No import: the file declares this type, spelt as in a mention, in that namespace. */
  public static final int WHOLE_TYPE = 5;

  public static final int PARTIAL_TYPE = 6;
  public static final int FILE_TYPE = 7;

  /** Stands in place of the namespace around a {@code global using}. */
  public static final String EVERYWHERE = "*";

  public static final String ATTRIBUTE_ENDING = "Attribute";

  /** Among a reference's spaces: it has type arguments. */
  public static final int GENERIC = Space.TAG;

  /** Among a reference's spaces: it names an attribute. */
  public static final int ATTRIBUTE = Space.MACRO;

  /** Flags a partial type or method. */
  public static final int PARTIAL = Flag.OWN_1;

  /** Flags a member that no name reaches: an explicit implementation or a static constructor. */
  public static final int EXPLICIT = Flag.OWN_2;

  /** Flags a delegate's {@code Invoke}, a primary constructor and an implicit conversion. */
  public static final int IMPLIED = Flag.OWN_3;

  /** A file with extension methods declares this name, so that its summary's keys show them. */
  public static final String EXTENDS = "this";

  public static final String INDEXER = "this";
  public static final String ARRAY = "__Array";

  // The special operations.
  public static final String ROOT_NAMESPACE = "::";
  public static final String BASE = "base";
  public static final String NULLABLE = "?";
  public static final String NOT_NULL = "??";
  public static final String ARITHMETIC = "+";

  private CSharpForms() {}

  /** A type's name as mentions spell it. */
  public static String withArity(String name, int arity) {
    return arity == 0 ? name : name + "`" + arity;
  }
}

package dev.coppice.worker.facts;

/** What the extractor of C and C++ tells their resolver and rules. */
public final class CForms {
  /** Bit of an include's form: it has angle brackets. */
  public static final int ANGLED = 1;

  /** Bit of an include's form: it stands under a condition other than its file's guard. */
  public static final int CONDITIONAL = 2;

  /** Bit of an include's form: it is an {@code #include_next}. */
  public static final int NEXT = 4;

  /** The one space of all identifiers but tags and labels. */
  public static final int ORDINARY = Space.VALUE | Space.TYPE | Space.MACRO;

  /** No function is in this space, as functions and variables share one. */
  public static final int LABEL = Space.CALLABLE;

  /** A name given to a macro that seems to declare it. It counts only where nothing else does. */
  public static final int PRESUMED = Flag.OWN_1;

  /** A const variable or method. */
  public static final int CONST = Flag.OWN_2;

  /** A macro that is defined as 0. */
  public static final int ZERO = Flag.OWN_2;

  /** A macro that takes arguments. */
  public static final int FUNCTION_LIKE = Flag.OWN_3;

  /**
   * A specialization of a template. That of a class has the tuple of its arguments as its value.
   */
  public static final int SPECIALIZED = Flag.OWN_3;

  /** A namespace that a macro opens, so that its members seem to stand outside it. */
  public static final int OPENED_BY_MACRO = Flag.OWN_3;

  /** Names an empty declaration whose value is the condition in force from there on, if any. */
  public static final String CONDITION = "#if";

  /** The special operations of a condition. A macro's name stands for its value. */
  public static final String AND = "&&";

  public static final String OR = "||";
  public static final String NOT = "!";
  public static final String DEFINED = "defined";
  public static final String TRUE = "1";
  public static final String UNDECIDED = "?";

  /** The special operations of C++ that a class may overload. */
  public static final String ARROW = "operator->";

  public static final String DEREFERENCE = "operator*";
  public static final String SUBSCRIPT = "operator[]";

  /** The special operation that gives what a range-based loop visits. */
  public static final String ITEM = "for";

  /** The special operation that gives the global namespace. */
  public static final String GLOBAL = "::";

  /** The library's pointer or array. In C, where nothing is overloaded, a pointer is its target. */
  public static final String POINTER = "$Pointer";

  /** The special operation that marks its operand as cast to const. */
  public static final String AS_CONST = "const";

  /** The special operation that gives the variable that its operand, a macro, declares. */
  public static final String DECLARED_BY = "declared by";

  private CForms() {}
}

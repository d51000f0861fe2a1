package dev.coppice.worker.facts;

/** What Python's extractor tells Python's resolver and rules. */
public final class PythonForms {
  public static final int REQUIRED = 0;

  /** An import in a {@code try} statement, whose module may well be missing. */
  public static final int ATTEMPTED = 1;

  /** The space of a name in a module's dotted path, which only a submodule answers. */
  public static final int SUBMODULE = Space.TAG;

  public static final int ASYNC = Flag.OWN_1;
  public static final int GENERATOR = Flag.OWN_2;

  /** A generator that a decorator makes a context manager. */
  public static final int MANAGER = Flag.OWN_3;

  /** On a file: {@code __all__} lists all that a star import takes from it. */
  public static final int LISTS_EXPORTS = Flag.OWN_1;

  /** A package that sets this may have more modules in other folders. */
  public static final String SEARCH_PATH = "__path__";

  /** Where an absolute import starts. A relative one starts at the operation named by its dots. */
  public static final String TOP = "/";

  /** The first operand with the others in brackets: a generic type, or an item. */
  public static final String SUBSCRIPT = "[]";

  /** What a loop over the operand gives. */
  public static final String ITEM = "for";

  public static final String AWAIT = "await";

  /** What a {@code with} statement gives. */
  public static final String ENTER = "with";

  /** A variable with a written type, after it is given the second operand. */
  public static final String ASSIGNED = "=";

  /** The first argument of a call such as {@code isinstance}, where the call is true. */
  public static final String PASSED = "if";

  /** The same, where it is false. */
  public static final String FAILED = "else";

  /** The bases of the class that {@code super} is given. */
  public static final String BASES = "super";

  private PythonForms() {}
}

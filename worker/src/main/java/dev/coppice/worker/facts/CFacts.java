package dev.coppice.worker.facts;

/** What the extractor of C and C++ tells their resolver and rules. */
public final class CFacts {
  /** The one space of all identifiers but tags and labels. */
  public static final int ORDINARY = Space.VALUE | Space.TYPE | Space.MACRO;

  /** A name that no code can spell. Each unit of a module declares it, so an index lists them. */
  public static final String MODULE_UNIT = "<module unit>";

  /** Another such name. A file mentions it if it {@linkplain #mayBeFragment may include} one. */
  public static final String FRAGMENT = "<fragment>";

  private CFacts() {}

  /**
   * Whether an include may name a file that nothing else shows to be source, such as {@code
   * table.def}. A bare name in angle brackets, such as {@code <version>}, is a library's.
   */
  public static boolean mayBeFragment(String specifier, boolean angled) {
    boolean bare = specifier.indexOf('.') < 0 && specifier.indexOf('/') < 0;
    return !specifier.endsWith(".h") && !(angled && bare) && Language.ofFileName(specifier) == null;
  }

  /** How an include or a C++20 import is written. */
  public enum IncludeForm implements Form {
    /** It has angle brackets. */
    ANGLED,
    /** It stands under a condition other than its file's guard. */
    CONDITIONAL,
    /** It is an {@code #include_next}. */
    NEXT,
    /** It imports the module or partition that it names in full, as {@code app.core:part}. */
    MODULE,
    /** It imports a header. */
    HEADER_UNIT,
    /** Beside either of those two: the file's importers get it too. */
    EXPORTED,
    /** No dependency: the file is the interface or partition of this name. */
    IMPORTABLE_UNIT,
    /** No dependency: the file is an implementation unit of this module. */
    IMPLEMENTATION_UNIT
  }

  /** Marks of declarations, unless they say otherwise. */
  public enum CMark implements Mark {
    /** A name that is given to a macro, which may declare it. */
    PRESUMED,
    /** A const variable or method. */
    CONST,
    /** A macro that is defined as 0. */
    ZERO,
    /** A macro that takes arguments. */
    FUNCTION_LIKE,
    /** A specialization of a class template. Its value is the tuple of its arguments. */
    SPECIALIZATION,
    /** A conversion operator. */
    CONVERSION,
    /** A namespace that a macro opens, so that its members seem to stand outside it. */
    OPENED_BY_MACRO,
    /** An empty block whose value is the {@code #if} condition that holds from there on, if any. */
    CONDITION,
    /** A reference that template arguments follow. */
    WITH_ARGUMENTS,
    /** Begins a last argument. The expression before it is a name, and may be its type. */
    AFTER_NAME,
    /** The reference in an {@code #undef}. */
    UNDEFINED
  }

  /** The first six make up conditions, in which a macro's name stands for its value. */
  public enum COperation implements Operation {
    /** Both of two conditions. */
    AND,
    /** Either of two conditions. */
    OR,
    /** The opposite of a condition. */
    NOT,
    /** Whether the macro that its operand names is defined. */
    DEFINED,
    /** A condition that always holds. */
    TRUE,
    /** A condition that cannot be evaluated. */
    UNDECIDED,
    /** What {@code ->} on its operand leads to. */
    ARROW,
    /** What {@code *} on its operand gives. */
    DEREFERENCE,
    /** What {@code []} on its operand gives. */
    SUBSCRIPT,
    /** What a range-based loop over its operand visits. */
    ITEM,
    /** Its operand, cast to const. */
    AS_CONST,
    /** What its operand, a macro, declares under the name of an argument. */
    DECLARED_BY
  }

  /** The types of C++ that the stubs declare for literals and keywords. */
  public enum Builtin {
    VOID("$void"),
    BOOL("$bool"),
    CHAR("$char"),
    INT("$int"),
    UNSIGNED("$unsigned"),
    LONG("$long"),
    FLOAT("$float"),
    DOUBLE("$double"),
    NULL("$null"),
    TEXT("$text"),
    WIDE_TEXT("$wide_text"),
    /** A pointer or an array. In C, where nothing is overloaded, a pointer is its target. */
    POINTER("$Pointer");

    public final String stub;

    Builtin(String stub) {
      this.stub = stub;
    }
  }
}

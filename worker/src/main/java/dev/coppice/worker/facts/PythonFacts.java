package dev.coppice.worker.facts;

/**
 * What Python's extractor tells its resolver and rules. A name in a module's dotted path is in
 * {@link Space#MODULE}, which only a submodule answers; all others are values.
 */
public final class PythonFacts {
  /** A package that sets this may have more modules in other folders. */
  public static final String SEARCH_PATH = "__path__";

  /** The package whose import shows that the workspace uses Django. */
  public static final String DJANGO = "django";

  /** The environment variable that names the module of Django's settings. */
  public static final String SETTINGS_MODULE = "DJANGO_SETTINGS_MODULE";

  /** What a declaration or a reference is besides its kind. */
  public enum PythonMark implements Mark {
    /** A function that is written with {@code async}. */
    ASYNC,
    /** A function that yields. Its value is what it yields. */
    GENERATOR,
    /** A generator that a decorator makes a context manager. */
    CONTEXT_MANAGER,
    /**
     * An empty block in a function, whose value is a decorator that the extractor does not know.
     */
    DECORATOR,
    /** A variadic parameter that gathers named arguments, as {@code **options} does. */
    KEYWORDS,
    /** A parameter after a {@code *}, which takes no argument by position. */
    NAMED_ONLY,
    /** A parameter whose whole annotation is {@code None}. */
    ONLY_NONE,
    /** An import of a name as itself, by which a stub passes that name on. */
    REEXPORTED,
    /** An empty block as wide as a branch, whose value is the condition under which that runs. */
    GUARDED,
    /** A file whose {@code __all__} lists all that a star import takes from it. */
    LISTS_EXPORTS,
    /** A function that pytest injects under its own name. */
    FIXTURE,
    /**
     * A function that pytest injects under another name, which is an alias in {@link Space#LABEL}.
     */
    NAMED_FIXTURE,
    /** A reference to a fixture: a parameter of a test or a fixture, or a string. */
    REQUEST,
    /** A reference that starts a dotted path in a string which Django imports. */
    IMPORT_PATH
  }

  /** What Python's syntax does with values. */
  public enum PythonOperation implements Operation {
    /** The package at which a relative import starts. Its name is the import's dots. */
    PACKAGE,
    /** The first operand with the second, a tuple, in brackets: a generic type, or an item. */
    SUBSCRIPT,
    /** What a loop over the operand gives. */
    ITEM,
    /** What awaiting the operand gives. */
    AWAIT,
    /** What a {@code with} statement over the operand gives. */
    ENTER,
    /** An object of a variable's written type, after the variable is given the second operand. */
    ASSIGNED,
    /** An object of the types for which the operand, a call such as {@code isinstance}, tests. */
    TESTED,
    /** The bases of the operand, a class that {@code super} is given. */
    BASES,
    /** What an {@code async with} statement over the operand gives. */
    ENTER_ASYNC,
    /** A template string, {@code t"..."}. */
    TEMPLATE,
    /** The argument {@code None}. */
    NONE,
    /** The argument {@code *items}. The operand is one item. */
    SPREAD,
    /** The argument {@code **options}. */
    SPREAD_NAMED,
    /** The condition {@code TYPE_CHECKING}. */
    CHECKING,
    /** The condition that Python is at least 3.N. Its name is N. */
    SINCE_VERSION,
    /** The condition that {@code sys.platform} starts with its name. */
    ON_PLATFORM,
    /** The opposite of a condition. */
    NOT,
    /** The condition that two others hold, of which one may be unknown. */
    BOTH
  }

  /** How an import stands in its file. */
  public enum PythonForm implements Form {
    /** The name of a fixture that the file asks pytest for. */
    REQUESTED,
    /** A module in {@code pytest_plugins}. */
    PLUGIN,
    /** A string that Django takes for a module's dotted path. */
    DJANGO_MODULE,
    /** A string that Django takes for a module's path and the name of something in it. */
    DJANGO_OBJECT,
    /** The module that is put in the environment as that of the settings. */
    DJANGO_SETTINGS
  }

  private PythonFacts() {}
}

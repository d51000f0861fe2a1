package dev.coppice.worker.facts;

/** What the extractor of JavaScript and TypeScript tells their resolver and rules. */
public final class ScriptForms {
  /** An import's form, as bits. This one takes a module's {@link #WHOLE_EXPORT}. */
  public static final int REQUIRE = 1;

  /**
   * The file uses none of its names as a value. The import's member lists, between spaces, those
   * that keep it alive if they are values: re-exported ones, and those marked {@link #DECORATED}.
   */
  public static final int ERASABLE = 2;

  /** Goes through a bundle's own {@code require}, so its path need not be on disk. */
  public static final int BUNDLED = 4;

  /** Before a name that is a type in a decorated signature, where metadata may be emitted. */
  public static final String DECORATED = "@";

  /** The space of static members, which instance members of the same name do not hide. */
  public static final int STATIC = Space.CALLABLE;

  /** The space of what may qualify a type's name. */
  public static final int NAMESPACE = Space.TAG;

  /** The space of {@code declare module "name"}. */
  public static final int AMBIENT = Space.MACRO;

  /** A function or class expression that sees itself under its name. */
  public static final int SELF_NAMED = Flag.OWN_1;

  /** A function whose variable has a written type, which is its context. */
  public static final int ANNOTATED = Flag.OWN_2;

  /**
   * The same bit on a field: no constructor assigns it, so an inherited namesake takes its place.
   */
  public static final int ASSIGNED_LATE = Flag.OWN_2;

  /** On a file: it uses the syntax of ES modules, so its default export is only what it says. */
  public static final int ES_MODULE = Flag.OWN_3;

  public static final String DEFAULT_EXPORT = "default";

  /** The name of what {@code module.exports} or {@code export =} is given. */
  public static final String WHOLE_EXPORT = "export=";

  /** The hidden member that an index signature declares. */
  public static final String INDEXED = "$item";

  /** Starts the name of a constant's type, which is declared nowhere. */
  public static final String LITERAL = "'";

  /** Special operations. This one: the operand, awaited. */
  public static final String AWAIT = "$await";

  /** What a loop over the operand gives. */
  public static final String EACH = "$each";

  /** The first operand, indexed by the second. */
  public static final String INDEX = "$index";

  /** What {@code new} makes of a call. */
  public static final String NEW = "$new";

  /** The object that a function fills as a constructor, or that its context calls it on. */
  public static final String THIS = "$this";

  /** The type to which assignments to the operand's properties add members. */
  public static final String HOLDER = "$holder";

  /** What calling the operand gives. */
  public static final String RESULT = "$result";

  /** The parameters of the operand, as a tuple. */
  public static final String PARAMETERS = "$parameters";

  /** The first operand, an argument's expected value, once its call is known to give the second. */
  public static final String EXPECTED_FOR = "$expectedFor";

  /**
   * A type computed from the first operand, which may be a type parameter for now. The second is a
   * hidden type alias: its name is the operation or the member, and its value the type to index.
   */
  public static final String COMPUTED = "$computed";

  /** The attributes that a JSX component takes. */
  public static final String PROPS = "$props";

  /** An object that passes {@code instanceof} the operand. */
  public static final String INSTANCE_OF = "$instanceOf";

  /** An object of the type that a call's type predicate names. */
  public static final String PREDICATE = "$predicate";

  /**
   * The first operand, where it has, or lacks, the member that the second names, with the value of
   * the third if there is one.
   */
  public static final String HAS = "$has";

  public static final String HAS_NOT = "$hasNot";

  private ScriptForms() {}
}

package dev.coppice.worker.facts;

/** What the extractors of scripts, pages and stylesheets tell their resolvers and rules. */
public final class ScriptFacts {
  public static final String DEFAULT_EXPORT = "default";

  /** The name of what {@code module.exports} or {@code export =} is given. */
  public static final String WHOLE_EXPORT = "export=";

  /** The hidden member that an index signature declares. */
  public static final String INDEXED = "$item";

  /** The name of the hidden globals whose values are a file's triple-slash directives. */
  public static final String DIRECTIVE = "///";

  /** How a file asks for another. A plain ES import has none of these. */
  public enum ScriptForm implements Form {
    /** Takes a module's {@link ScriptFacts#WHOLE_EXPORT}. */
    REQUIRE,
    /** Goes through a bundle's own {@code require}, so its path need not be on disk. */
    BUNDLED,
    /** The file uses none of its names as a value. */
    ERASABLE,
    /** Has an alias marked {@link ScriptMark#REEXPORTED}. */
    REEXPORTS,
    /** Has an alias marked {@link ScriptMark#IN_METADATA}. */
    FEEDS_METADATA,
    /**
     * A file named by its path: in {@code /// <reference path>}, or a URL from the module's own.
     */
    BY_PATH,
    /**
     * A pattern of {@code import.meta.glob}. It stands within the call's negated patterns, one a
     * line, and its member is the {@code base} option.
     */
    GLOB,
    /** What Sass's {@code @use} or {@code @forward} loads. */
    SASS_MODULE,
    /** What Sass's {@code @import} loads. */
    SASS_IMPORT,
    /** An address in a page or a stylesheet. It stands within the page's base URL, if any. */
    URL
  }

  /** What is known of a declaration. */
  public enum ScriptMark implements Mark {
    /** A function or class expression that sees itself under its name. */
    SELF_NAMED,
    /** A function whose variable has a written type, which is its context. */
    ANNOTATED,
    /** A field that no constructor assigns, so an inherited namesake takes its place. */
    ASSIGNED_LATE,
    /** A file with the syntax of ES modules, so its default export is only what it says. */
    ES_MODULE,
    /** An object literal. Its supertypes are what it spreads, of which the last wins. */
    LITERAL,
    /** A nameless variable whose type is that of its function's {@code this}. */
    THIS_TYPE,
    /** An imported name that is exported again, which keeps its import if it is a value. */
    REEXPORTED,
    /** An imported type in a decorated signature, which {@code emitDecoratorMetadata} keeps. */
    IN_METADATA,
    /** A reference to what {@code new} is applied to. */
    NEW,
    /** A reference that is a tag in a component's template, with its name in PascalCase. */
    TAG,
    /** A nameless object that stands for {@code keyof} its type. */
    KEYS,
    /**
     * A mapped type. Its type parameter is bounded by its keys, and its index signature has the
     * members' type. Its own type is that whose members it maps, if any, and its value is its
     * {@code as} clause.
     */
    MAPPED,
    /** A mapped type whose members have the types of those that they map. */
    COPIES,
    /** An index signature that takes only numbers. */
    BY_NUMBER
  }

  /** What scripts and their types compute. */
  public enum ScriptOp implements Operation {
    /** A type of which nothing is known, where one has to be written. */
    ANY,
    /** The type without values. */
    NEVER,
    /** A type that is not worked out, so that no value is known to be or not to be of it. */
    OPAQUE,
    /**
     * A conditional type. Its operands are the block that holds what it infers, the type checked,
     * the type to extend, and the two branches. The block's value is this very expression.
     */
    CONDITIONAL,
    /** An object whose members are the props of the platform's JSX elements. */
    INTRINSIC_ELEMENTS,
    /** A directive that asks for the named one of TypeScript's libraries. */
    REFERENCE_LIB,
    /** A directive that asks for the file at the named path. */
    REFERENCE_PATH,
    /** A directive that asks for the types of the named package. */
    REFERENCE_TYPES,
    /** The operand, awaited. */
    AWAIT,
    /** What a loop over the operand gives. */
    EACH,
    /** The first operand, indexed by the second. */
    INDEX,
    /** What {@code new} makes of the operand, a call. */
    NEW,
    /** The object that the operand, a function, fills as a constructor or is called on. */
    THIS,
    /** The type to which assignments to the operand's properties add members. */
    HOLDER,
    /** What calling the operand gives. */
    RESULT,
    /** The parameters of the operand, as a tuple. */
    PARAMETERS,
    /** The first operand, where an object like the second is wanted. No expression uses it. */
    CONVERSION,
    /** The attributes that the operand, a JSX component, takes. */
    PROPS,
    /** The first operand, an argument's expected value, once its call is to give the second. */
    EXPECTED_FOR,
    /**
     * A type computed from the first operand, which may be a type parameter for now. The second is
     * a nameless type alias, whose value is the member or the operation to apply.
     */
    COMPUTED,
    /** An object that passes {@code instanceof} the operand. */
    INSTANCE_OF,
    /** An object of the type that the operand, a call of a type predicate, tests for. */
    PREDICATE,
    /** The first operand, where it has the named member, with the second's value if any. */
    HAS,
    /** The first operand, where that is not so. */
    HAS_NOT
  }

  private ScriptFacts() {}
}

package dev.coppice.worker.facts;

/**
 * What Ruby's extractor tells Ruby's resolver and rules. A mention's {@link Import#within} is the
 * classes and modules around it as they are written, outermost first, each after a space. The
 * qualifier of {@code class A::B} is an {@link Kind#EXTENSION} around B. Constants are in {@link
 * Space#TYPE}, and variables in {@link Space#VALUE}.
 */
public final class RubyFacts {
  /** The module whose methods a mixin gives to the classes that include it, by a wide custom. */
  public static final String CLASS_METHODS = "ClassMethods";

  /** The qualifier of {@code class ::A}. */
  public static final String TOP = "::";

  /** What an import or a mention is. */
  public enum RubyForm implements Form {
    /** A path below a folder of the load path. */
    REQUIRE,
    /** A path from the file's own folder. */
    RELATIVE,
    /** A constant that is read while the file loads. */
    CONSTANT,
    /** A constant that only a method's body names. */
    LATE_CONSTANT,
    /** The superclass of the innermost class around it. */
    SUPERCLASS,
    /** A mixin whose methods come after those of the class or module around it. */
    INCLUDE,
    /** A mixin whose methods come before them. */
    PREPEND,
    /** A mixin whose methods the class or module itself gets. */
    EXTEND,
    /** A mixin whose methods each class gets that includes the module around it. */
    EXTEND_HOST,
    /** What Rails's {@code render} is given first: in a controller a template, else a partial. */
    VIEW,
    /** A partial that is rendered, named without its underscore. */
    PARTIAL,
    /** A whole template that is rendered. */
    TEMPLATE,
    /** A module whose methods the controller around it gives to views. */
    HELPER,
    /** A method that the controller around it gives to views. */
    HELPER_METHOD
  }

  /** What is special about a member or a reference. */
  public enum RubyMark implements Mark {
    /** A member of both a class and its objects, such as a module function. */
    BOTH_SIDES,
    /**
     * A member that is declared in a block. A mixin runs such a block in each class that includes
     * it.
     */
    IN_BLOCK,
    /** A method whose parameters are not written with it, such as an alias. */
    OPAQUE,
    /** A reference by a symbol, which in a class's body names a method of its objects. */
    BY_SYMBOL
  }

  /** What Ruby's syntax does with values. */
  public enum RubyOperation implements Operation {
    /**
     * What {@code ||=} gives for an attribute or an item, which may hold something else already.
     * The operands are the default, and {@code self}.
     */
    DEFAULT
  }

  private RubyFacts() {}
}

package dev.coppice.server.bind;

/** Ways of binding that some languages have and others lack. */
public enum Trait {
  /** Inside a type, a bare name reaches its members, inherited ones too. */
  IMPLICIT_SELF,
  /** A method overloads its supertypes' namesakes; without this it hides them. */
  INHERITED_OVERLOADS,
  /** Members may be declared outside their type. */
  EXTENSIONS,
  /** Where a type's name is called, it refers to the chosen constructor. */
  NAMED_CONSTRUCTORS,
  /** A caller may name a parameter. */
  NAMED_ARGUMENTS,
  /** A type implements an interface by having its methods. */
  STRUCTURAL_INTERFACES,
  /**
   * An object has only its type's members, and a call picks its overload by its arguments' types.
   */
  STATIC_TYPES
}

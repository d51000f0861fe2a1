package dev.coppice.worker.facts;

import java.util.Locale;

/** What a declaration is. Any declaration can be the scope of others. */
public enum Kind {
  /** The file itself: declaration 0, the outermost scope. */
  FILE,
  /** A nameless scope. */
  BLOCK,
  /** Open to all files: those with the same dotted path are one. */
  NAMESPACE,
  /** Closed: its members are the ones declared in it. */
  MODULE,
  CLASS,
  INTERFACE,
  /** A module whose methods classes take in, as in Ruby. */
  MIXIN,
  STRUCT,
  ENUM,
  /** Stands for its type; without one it is abstract, and its supertypes are its bounds. */
  TYPE_ALIAS,
  /** Its supertypes are its bounds, and its type is its default. */
  TYPE_PARAMETER,
  /**
   * Adds members and supertypes to its type, which is declared elsewhere: an {@code impl} block, a
   * Go receiver, a C++ definition outside its class. It bears that type's simple name, or {@code *}
   * where it applies to any type within the bounds of a type parameter.
   */
  EXTENSION,
  /** A nameless value with members, such as an object literal or a structural type. */
  OBJECT,
  /** Its type is what it returns; its value is what it is seen to return. Nameless as a lambda. */
  FUNCTION,
  METHOD,
  CONSTRUCTOR,
  MACRO,
  FIELD,
  PROPERTY,
  ENUM_MEMBER,
  CONSTANT,
  VARIABLE,
  PARAMETER,
  /** Another name for what its value refers to: an import or a re-export. Never a destination. */
  ALIAS,
  /** Brings all members of its value into its scope. Its name is {@code *}. */
  WILDCARD,
  /** No new variable, but a better type for the outer one of its name, as after a type test. */
  NARROWING,
  /** A CSS selector or a named HTML element. */
  SELECTOR,
  /** A section of a document. */
  HEADING;

  private static final Kind[] ALL = values();

  public static Kind of(int ordinal) {
    return ALL[ordinal];
  }

  public String id() {
    return (this == MIXIN ? MODULE : this).name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  /** Whether it has instances and members of its own. */
  public boolean isClassLike() {
    return this == CLASS || this == INTERFACE || this == MIXIN || this == STRUCT || this == ENUM;
  }

  public boolean isType() {
    return isClassLike() || this == TYPE_ALIAS;
  }

  public boolean isFunction() {
    return this == FUNCTION || this == METHOD || this == CONSTRUCTOR;
  }

  public boolean isModule() {
    return this == FILE || this == NAMESPACE || this == MODULE;
  }

  /** Whether what is declared in it is reached through a receiver. */
  public boolean holdsMembers() {
    return isClassLike() || this == EXTENSION || this == OBJECT;
  }

  /** Whether a named declaration of this kind is a symbol, unless it is local. */
  public boolean canBeSymbol() {
    return switch (this) {
      case FILE, BLOCK, TYPE_PARAMETER, EXTENSION, OBJECT, PARAMETER, ALIAS, WILDCARD, NARROWING ->
          false;
      default -> true;
    };
  }
}

package dev.coppice.worker.facts;

/** What code that serves all languages needs to know of one, so that it never asks which it is. */
public enum Feature {
  /** A file is one component, named after that file. */
  COMPONENTS,
  /** A dollar sign before a variable is no part of its name. */
  DOLLAR_VARIABLES,

  /** A method's name may end in a question mark or an exclamation mark. */
  MARKED_NAMES,
  /** A string at the start of a body documents it. */
  DOCSTRINGS,
  /** Tools ship it minified. */
  MINIFIED,
  /** Loading a file runs it, so a cycle of imports does harm. */
  RUNS_ON_LOAD,
  /** Imports are paths, in which a dot separates nothing. */
  PATH_IMPORTS,
  /** A folder is one package: it is imported and built whole, and may embed the files below it. */
  FOLDER_PACKAGES,
  /** Others find a type by its file's name, with no import. */
  TYPE_PER_FILE,
  /** Any file of a program can name a function or a variable of another, with no import. */
  GLOBAL_NAMES,
  /** A type's members may be defined in other files than its own. */
  DETACHED_MEMBERS,
  /** Most of a file is text or tags, with code only here and there. */
  MARKUP,
  /** A file defines what the header of the same name declares. */
  HEADERS,
  /** A {@link LanguageTable} defines it, and its names are matched but never bound. */
  OUTLINE,
  /** Its files are no code. They stay out of the index, and are read only for their outline. */
  DOCUMENT,
  /** It declares its types in C's headers. */
  SHARES_HEADERS
}

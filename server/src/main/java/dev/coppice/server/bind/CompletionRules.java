package dev.coppice.server.bind;

import dev.coppice.server.index.Decl;
import dev.coppice.worker.facts.Space;
import java.util.List;
import java.util.function.Predicate;

/** Where completion looks for names, beyond the scopes and the receiver's types. */
public interface CompletionRules extends Hooks {
  /** Where a name starts in the text, given where its word does. A sigil may move that. */
  default int nameStart(String text, int wordStart) {
    return wordStart;
  }

  /** The spaces of the names that may complete one that is being typed. */
  default int completedSpaces(Site typed, boolean member) {
    return Space.ANY;
  }

  /** The objects besides a type's own whose members a scope puts in reach. */
  default List<Value> impliedReceivers(Decl scope, Site site) {
    return List.of();
  }

  /**
   * The names that libraries have in a namespace, besides those in its {@link
   * NameRules#libraryFiles}, such as a listing of an archive gives. Each is then looked up.
   *
   * @param wanted whether a name completes what is typed; the others may be left out
   */
  default List<String> libraryNames(
      Value.Namespace namespace, Site site, Predicate<String> wanted) {
    return List.of();
  }

  /** The bare names that libraries put in reach, where they are too many to come before others. */
  default List<String> globalNames(Site site, Predicate<String> wanted) {
    return List.of();
  }

  /** Whether to offer a declaration that is in reach. */
  default boolean isOffered(Decl decl, Site site) {
    return true;
  }

  /** The names that may follow a dot at a site though no receiver's type declares them. */
  default List<String> extensionNames(Site site) {
    return List.of();
  }
}

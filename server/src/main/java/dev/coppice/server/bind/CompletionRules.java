package dev.coppice.server.bind;

import dev.coppice.server.index.Decl;
import dev.coppice.worker.facts.Space;
import java.util.List;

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

  /** The names that may follow a dot at a site though no receiver's type declares them. */
  default List<String> extensionNames(Site site) {
    return List.of();
  }
}

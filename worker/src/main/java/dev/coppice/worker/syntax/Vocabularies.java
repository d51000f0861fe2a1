package dev.coppice.worker.syntax;

import dev.coppice.worker.syntax.FlatTree.Vocabulary;
import java.util.List;

/** Builds a grammar's vocabulary, the same way for both parsers. */
final class Vocabularies {
  /** One of a grammar's symbols. */
  record Kind(String name, boolean named) {}

  private Vocabularies() {}

  /**
   * Error nodes get the id after the last of {@code kinds}.
   *
   * @param fields the names of fields 1 and up
   */
  static Vocabulary of(List<Kind> kinds, List<String> fields) {
    String[] kindNames = new String[kinds.size() + 1];
    boolean[] significant = new boolean[kindNames.length];
    for (int id = 0; id < kinds.size(); id++) {
      Kind kind = kinds.get(id);
      kindNames[id] = kind.name().intern();
      significant[id] = kind.named() && !kind.name().endsWith("comment");
    }
    kindNames[kinds.size()] = "ERROR";
    significant[kinds.size()] = true;

    String[] fieldNames = new String[fields.size() + 1];
    fieldNames[0] = "";
    for (int id = 1; id < fieldNames.length; id++) {
      fieldNames[id] = fields.get(id - 1).intern();
    }
    return new Vocabulary(kindNames, fieldNames, significant);
  }
}

package dev.coppice.server.query.rename;

import dev.coppice.server.bind.rename.Occurrence;
import dev.coppice.server.bind.rename.Replacement;
import dev.coppice.server.bind.rename.Word;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.server.query.edit.Changes;
import dev.coppice.server.query.edit.TextEdit;
import dev.coppice.server.query.navigation.Place;
import dev.coppice.worker.facts.Range;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** Turns a {@link Family}'s occurrences into edits, and moves the files that bear its name. */
final class Rewrite {
  private Rewrite() {}

  static Changes of(Search search, Family family, List<Doubt> doubts) {
    // A doubt that is no possible use is about the whole rename, so no edit is sure.
    String caution =
        doubts.stream().filter(each -> !each.isUse()).map(Doubt::reason).findFirst().orElse(null);
    Changes changes = new Changes();
    List<Occurrence> occurrences = family.occurrences();
    for (int i = 0; i < occurrences.size(); i++) {
      Occurrence at = occurrences.get(i);
      Unit unit = at.unit();
      if (!search.text(unit.file()).text().startsWith(at.name(), at.offset())) {
        throw new Refusal(
            at.name() + " is spelt in another way there", new Place(unit.file(), at.range()));
      }
      String name = family.newName(at);
      Replacement replacement = search.rules(unit).replacement(at, name);
      Occurrence next = i + 1 < occurrences.size() ? occurrences.get(i + 1) : null;
      if (next != null && next.unit().equals(unit) && next.offset() == at.offset()) {
        replacement = new Replacement(at.offset(), at.end(), name); // Both sides of a shorthand.
        i++;
      }
      Range range = unit.lines().range(replacement.start(), replacement.end());
      changes.add(unit.file().path(), new TextEdit(range, replacement.text(), caution));
    }
    for (Word link : DocLinks.of(search, family)) {
      Range range = Objects.requireNonNull(link.unit()).lines().range(link.offset(), link.end());
      String name = Objects.requireNonNull(family.spellings().get(link.name()));
      changes.add(link.file(), new TextEdit(range, name, caution));
    }
    for (Doubt doubt : doubts) {
      if (doubt.isUse() && !isEdited(changes, doubt)) {
        changes.add(doubt.file(), new TextEdit(doubt.range(), doubt.replacement(), doubt.reason()));
      }
    }
    family.names().forEach((decl, name) -> move(search, decl, name, changes));
    return changes;
  }

  /** One spelling may lie within another, as {@code name} does in {@code @name}. */
  private static boolean isEdited(Changes changes, Doubt doubt) {
    Range range = doubt.range();
    return changes.edits().getOrDefault(doubt.file(), List.of()).stream()
        .map(TextEdit::range)
        .anyMatch(
            each ->
                each.line() == range.line()
                    && each.column() < range.endColumn()
                    && range.column() < each.endColumn());
  }

  private static void move(Search search, Decl decl, String name, Changes changes) {
    if (!search.rules(decl).namesItsFile(decl) || !decl.file().stem().equals(decl.name())) {
      return;
    }
    Path from = decl.file().path();
    Path to = from.resolveSibling(name + "." + Word.endingOf(from));
    // Where a file system ignores case, the file itself answers to its new name.
    if (search.binder().snapshot().file(to) != null
        || (!name.equalsIgnoreCase(decl.name()) && Files.exists(to, LinkOption.NOFOLLOW_LINKS))) {
      throw new Refusal("the file " + search.binder().snapshot().relative(to) + " exists already");
    }
    changes.move(from, to);
  }
}

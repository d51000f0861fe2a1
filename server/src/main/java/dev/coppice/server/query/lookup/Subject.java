package dev.coppice.server.query.lookup;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Gaps;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.Languages;
import dev.coppice.server.query.navigation.Cursor;
import dev.coppice.server.query.navigation.Definitions;
import dev.coppice.server.query.navigation.Place;
import dev.coppice.server.query.navigation.Types;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Range;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a person means by {@code FILE:LINE:COLUMN}, {@code FILE:LINE:NAME}, {@code FILE:LINE},
 * {@code FILE:NAME}, or a name with any of its qualifiers. Lines and columns count from 1. Serves
 * one query on one thread, as its binder does.
 */
public final class Subject {
  private static final Pattern POSITION =
      Pattern.compile(
          "(?<file>.+?):(?<line>\\d{1,9})(?::(?<column>\\d{1,9})|:(?<name>[^:\\d][^:]*))?:?");
  private static final Pattern NAME_IN_FILE =
      Pattern.compile("(?<file>.+?\\.\\w+):(?<name>[^:\\d].*)");

  private final String text;
  private final Binder binder;
  private final @Nullable Cursor cursor;
  private final List<Decl> named;
  private final List<Decl> heirs;

  private Subject(String text, Binder binder, @Nullable Cursor cursor, NameLookup.Named named) {
    this.text = text;
    this.binder = binder;
    this.cursor = cursor;
    this.named = named.decls();
    this.heirs = named.heirs();
  }

  /**
   * Takes a file as {@link FileLookup} does. A name that nothing has is no failure, and means
   * nothing.
   *
   * @throws LookupFailure where a position's file or line does not exist
   */
  public static Subject find(Snapshot snapshot, Budget budget, Path base, String text) {
    return find(snapshot, budget, base, text, false);
  }

  /** As {@link #find}, but a line that declares nothing means the symbol around it. */
  public static Subject around(Snapshot snapshot, Budget budget, Path base, String text) {
    return find(snapshot, budget, base, text, true);
  }

  private static Subject find(
      Snapshot snapshot, Budget budget, Path base, String text, boolean around) {
    Matcher position = POSITION.matcher(text);
    if (!position.matches()) {
      Binder binder = Languages.binder(snapshot, budget);
      Matcher inFile = NAME_IN_FILE.matcher(text);
      if (!inFile.matches() || Language.ofFileName(inFile.group("file")) == null) {
        return new Subject(text, binder, null, NameLookup.find(binder, text));
      }
      List<Decl> found = new ArrayList<>();
      for (SourceFile file : FileLookup.findAll(snapshot, budget, base, inFile.group("file"))) {
        found.addAll(NameLookup.findIn(FileLookup.unit(snapshot, file), inFile.group("name")));
      }
      return new Subject(text, binder, null, NameLookup.Named.of(found));
    }
    SourceFile file = FileLookup.findAny(snapshot, budget, base, position.group("file"));
    int line = Integer.parseInt(position.group("line")) - 1;
    Unit unit = FileLookup.unit(snapshot, file);
    if (line < 0 || line >= unit.lines().count()) {
      throw new LookupFailure(position.group("file") + " has no line " + (line + 1));
    }
    int column;
    if (position.group("column") != null) {
      column = Integer.parseInt(position.group("column")) - 1;
    } else if (position.group("name") != null) {
      column = columnOfName(unit, line, position.group("name"));
    } else {
      Range name = symbolAt(unit, line, around, text).nameRange();
      line = name.line();
      column = name.column();
    }
    if (column < 0) {
      throw new LookupFailure("columns count from 1");
    }
    Cursor cursor = Cursor.at(snapshot, budget, file, line, column);
    return new Subject(text, cursor.binder(), cursor, NameLookup.Named.of(List.of()));
  }

  public Binder binder() {
    return binder;
  }

  /** Null where it was given by name. */
  public @Nullable Cursor cursor() {
    return cursor;
  }

  /** The types that the name gives, where it means a member that they only inherit. */
  public List<Decl> heirs() {
    return heirs;
  }

  /** Where it is defined. A name gives every declaration that has it, the best match first. */
  public Answer<Place> definitions() {
    return cursor == null ? defined().map(Place::of) : Definitions.definitions(cursor);
  }

  /** The declarations at its {@link #definitions}. */
  public Answer<Decl> defined() {
    if (cursor != null) {
      return Definitions.decls(cursor, false);
    }
    Set<Decl> shown = new LinkedHashSet<>();
    for (Decl decl : named) {
      List<Decl> bodies = new ArrayList<>(counterparts(decl));
      bodies.removeIf(each -> each.has(Flag.BODILESS));
      shown.addAll(bodies.isEmpty() ? List.of(decl) : bodies);
    }
    return byName(List.copyOf(shown));
  }

  /**
   * The declarations whose uses are meant. A name means all its overloads, and a member together
   * with its overrides.
   *
   * @throws LookupFailure where unrelated declarations share the name
   */
  public Answer<Decl> declarations() {
    if (cursor != null) {
      return cursor.qualify(cursor.subjects());
    }
    List<Decl> families = families();
    // Asking what one overrides may read a library, so only as many are asked as decide.
    if (families.size() > 1
        && families.stream().filter(decl -> !overridesAnother(decl)).limit(2).count() > 1) {
      throw ambiguous(families);
    }
    return byName(named);
  }

  /** Refuses a name that more than this many declarations share, not counting overloads. */
  public void requireAtMost(int most) {
    List<Decl> families = families();
    if (families.size() > most) {
      throw ambiguous(families);
    }
  }

  /** One declaration for each set of overloads or counterparts. */
  private List<Decl> families() {
    Set<Decl> seen = new HashSet<>();
    Set<String> names = new HashSet<>();
    List<Decl> families = new ArrayList<>();
    for (Decl decl : named) {
      if (!seen.contains(decl) && names.add(decl.file() + "\n" + decl.qualifiedName())) {
        families.add(decl);
      }
      seen.addAll(counterparts(decl));
    }
    return families;
  }

  private boolean overridesAnother(Decl decl) {
    return Types.overridden(binder, decl).stream().anyMatch(named::contains);
  }

  private LookupFailure ambiguous(List<Decl> families) {
    return new LookupFailure(
        text + " names " + families.size() + " declarations; qualify it, or give a position",
        families.stream()
            .map(
                decl ->
                    new LookupFailure.Candidate(
                        Place.of(decl), decl.kind().id() + " " + decl.qualifiedName()))
            .toList());
  }

  private Answer<Decl> byName(List<Decl> found) {
    return Answer.exactly(found)
        .lacking(found.isEmpty() ? Gaps.all(binder.snapshot()) : List.of())
        .lacking(binder.budget().causes());
  }

  private List<Decl> counterparts(Decl decl) {
    return binder.rules(decl.unit()).uses().counterparts(decl);
  }

  /** Where a name first stands on a line, in a use or a declaration. */
  private static int columnOfName(Unit unit, int line, String name) {
    return IntStream.concat(
            IntStream.of(unit.references(name)).map(unit.exprs()::offset),
            unit.named(name).stream().mapToInt(Decl::nameAt))
        .filter(offset -> offset >= 0 && unit.lines().lineOf(offset) == line)
        .map(offset -> offset - unit.lines().offsetOf(line, 0))
        .min()
        .orElseThrow(() -> new LookupFailure("line " + (line + 1) + " has no name " + name));
  }

  /** The first symbol whose name is on a line; else, if wanted, the innermost around that line. */
  private static Decl symbolAt(Unit unit, int line, boolean around, String text) {
    Decl innermost = null;
    for (int id = 1; id < unit.decls().count(); id++) {
      if (unit.decls().has(id, Flag.SYMBOL)) {
        Decl decl = unit.decl(id);
        if (decl.nameRange().line() == line) {
          return decl;
        }
        if (around && decl.range().line() <= line && line <= decl.range().endLine()) {
          innermost = decl;
        }
      }
    }
    if (innermost == null) {
      throw new LookupFailure("no symbol is declared at " + text + "; give a column too");
    }
    return innermost;
  }
}

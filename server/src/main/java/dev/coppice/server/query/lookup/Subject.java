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
import dev.coppice.server.query.search.Hit;
import dev.coppice.server.query.search.SymbolSearch;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a person means by {@code FILE:LINE:COLUMN}, by {@code FILE:LINE}, or by a name with any of
 * its qualifiers. Lines and columns count from 1. Serves one query on one thread, as its binder
 * does.
 */
public final class Subject {
  private static final Pattern POSITION = Pattern.compile("(.+?):(\\d{1,9})(?::(\\d{1,9}))?:?");

  private final String text;
  private final Binder binder;
  private final @Nullable Cursor cursor;
  private final List<Decl> named;

  private Subject(String text, Binder binder, @Nullable Cursor cursor, List<Decl> named) {
    this.text = text;
    this.binder = binder;
    this.cursor = cursor;
    this.named = named;
  }

  /**
   * Takes a file as {@link FileLookup} does. A name that nothing has is no failure, and means
   * nothing.
   *
   * @throws LookupFailure where a position's file or line does not exist
   */
  public static Subject find(Snapshot snapshot, Budget budget, Path base, String text) {
    Matcher position = POSITION.matcher(text);
    if (!position.matches()) {
      Binder binder = Languages.binder(snapshot, budget);
      return new Subject(text, binder, null, named(binder, text));
    }
    SourceFile file = FileLookup.findAny(snapshot, budget, base, position.group(1));
    int line = Integer.parseInt(position.group(2)) - 1;
    Unit unit = FileLookup.unit(snapshot, file);
    if (line < 0 || line >= unit.lines().count()) {
      throw new LookupFailure(position.group(1) + " has no line " + (line + 1));
    }
    int column =
        position.group(3) == null
            ? columnOfDeclaration(unit, line, text)
            : Integer.parseInt(position.group(3)) - 1;
    if (column < 0) {
      throw new LookupFailure("columns count from 1");
    }
    Cursor cursor = Cursor.at(snapshot, budget, file, line, column);
    return new Subject(text, cursor.binder(), cursor, List.of());
  }

  public Binder binder() {
    return binder;
  }

  /** The name at the position; null where a name was given instead. */
  public @Nullable Cursor cursor() {
    return cursor;
  }

  /** Where it is defined. A name gives every declaration that has it, the best match first. */
  public Answer<Place> definitions() {
    if (cursor != null) {
      return Definitions.definitions(cursor);
    }
    Set<Decl> shown = new LinkedHashSet<>();
    for (Decl decl : named) {
      List<Decl> bodies = new ArrayList<>(counterparts(decl));
      bodies.removeIf(each -> each.has(Flag.BODILESS));
      shown.addAll(bodies.isEmpty() ? List.of(decl) : bodies);
    }
    return byName(List.copyOf(shown)).map(Place::of);
  }

  /**
   * The declarations whose uses are meant. A name means all its overloads.
   *
   * @throws LookupFailure where unrelated declarations share the name
   */
  public Answer<Decl> declarations() {
    if (cursor != null) {
      return cursor.qualify(cursor.subjects());
    }
    Set<Decl> seen = new HashSet<>();
    Set<String> families = new HashSet<>();
    List<LookupFailure.Candidate> candidates = new ArrayList<>();
    for (Decl decl : named) {
      if (!seen.contains(decl) && families.add(decl.file() + "\n" + decl.qualifiedName())) {
        String name = decl.kind().id() + " " + decl.qualifiedName();
        candidates.add(new LookupFailure.Candidate(Place.of(decl), name));
      }
      seen.addAll(counterparts(decl));
    }
    if (candidates.size() > 1) {
      throw new LookupFailure(
          text + " names " + candidates.size() + " declarations; qualify it, or give a position",
          candidates);
    }
    return byName(named);
  }

  private Answer<Decl> byName(List<Decl> found) {
    return Answer.exactly(found)
        .lacking(found.isEmpty() ? Gaps.all(binder.snapshot()) : List.of())
        .lacking(binder.budget().causes());
  }

  private List<Decl> counterparts(Decl decl) {
    return binder.rules(decl.unit()).uses().counterparts(decl);
  }

  private static List<Decl> named(Binder binder, String name) {
    List<Decl> found = new ArrayList<>();
    Set<String> types = new HashSet<>();
    for (Hit hit : exactHits(binder.snapshot(), name)) {
      Unit unit = binder.unit(hit.file());
      Decl decl =
          unit.declarationAt(unit.lines().offsetOf(hit.range().line(), hit.range().column()));
      if (decl != null) {
        found.add(decl);
        if (decl.kind().isType()) {
          types.add(decl.qualifiedName());
        }
      }
    }
    // A type's name means the type, not also the constructors that bear it.
    found.removeIf(
        decl -> decl.kind() == Kind.CONSTRUCTOR && types.contains(decl.owner().qualifiedName()));
    return found;
  }

  /** Exact hits come first, so the search is widened until it shows another, or runs dry. */
  private static List<Hit> exactHits(Snapshot snapshot, String name) {
    for (int limit = SymbolSearch.LIMIT; ; limit *= 10) {
      List<Hit> exact =
          SymbolSearch.find(snapshot, name, limit).stream().takeWhile(Hit::isExact).toList();
      if (exact.size() < limit) {
        return exact;
      }
    }
  }

  private static int columnOfDeclaration(Unit unit, int line, String text) {
    for (int id = 1; id < unit.decls().count(); id++) {
      if (unit.decls().has(id, Flag.SYMBOL) && unit.decl(id).nameRange().line() == line) {
        return unit.decl(id).nameRange().column();
      }
    }
    throw new LookupFailure("no symbol is declared at " + text + "; give a column too");
  }
}

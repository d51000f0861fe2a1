package dev.coppice.server.query.lookup;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.query.navigation.Mentions;
import dev.coppice.server.query.navigation.Types;
import dev.coppice.server.query.search.Hit;
import dev.coppice.server.query.search.SymbolSearch;
import dev.coppice.server.resolve.Preference;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the declarations that have an exact name, with any of its qualifiers. */
final class NameLookup {
  private static final Pattern SEPARATOR = Pattern.compile("[./\\\\]");

  /**
   * What a name means.
   *
   * @param heirs the types that it names, where it means a member that they only inherit
   */
  record Named(List<Decl> decls, List<Decl> heirs) {
    static Named of(List<Decl> decls) {
      return new Named(decls, List.of());
    }
  }

  private NameLookup() {}

  /**
   * The workspace's symbols, the best match first. Where there is none: a member that the named
   * type inherits or generates, else what the workspace uses of a library under that name.
   */
  static Named find(Binder binder, String text) {
    List<Decl> found = symbols(binder, text);
    List<String> words = SymbolSearch.words(text);
    List<String> qualifiers = words.subList(0, words.size() - 1);
    if (found.isEmpty() && !qualifiers.isEmpty()) {
      List<Decl> own = symbols(binder, String.join(".", qualifiers));
      List<Decl> owners =
          (own.isEmpty() ? inLibraries(binder, qualifiers) : own)
              .stream().filter(owner -> owner.kind().isClassLike()).toList();
      String name = words.get(words.size() - 1);
      List<Decl> members = members(binder, owners, name);
      if (!members.isEmpty()) {
        boolean inherited =
            owners.stream().allMatch(owner -> Types.declared(binder, owner, name).isEmpty());
        return new Named(members, inherited ? owners : List.of());
      }
    }
    return Named.of(withoutConstructors(found.isEmpty() ? inLibraries(binder, words) : found));
  }

  /** The symbols of one file, which may be a library's. */
  static List<Decl> findIn(Unit unit, String text) {
    List<String> words = SymbolSearch.words(text);
    List<Decl> found = new ArrayList<>(unit.named(words.get(words.size() - 1)));
    found.removeIf(decl -> !decl.kind().canBeSymbol());
    found = qualified(found, words);
    Preference.keep(found, decl -> decl.has(Flag.SYMBOL));
    return withoutConstructors(found);
  }

  private static List<Decl> symbols(Binder binder, String text) {
    List<Decl> found = new ArrayList<>();
    for (Hit hit : exactHits(binder.snapshot(), text)) {
      Unit unit = binder.unit(hit.file());
      Decl decl =
          unit.declarationAt(unit.lines().offsetOf(hit.range().line(), hit.range().column()));
      if (decl != null) {
        found.add(decl);
      }
    }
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

  /** Of each type, the members of its nearest ancestor that has the name. */
  private static List<Decl> members(Binder binder, List<Decl> owners, String name) {
    Set<Decl> found = new LinkedHashSet<>();
    for (Decl owner : owners) {
      List<Decl> holders = new ArrayList<>(List.of(owner));
      holders.addAll(Types.ancestors(binder, owner));
      holders.stream()
          .map(holder -> Types.declared(binder, holder, name))
          .filter(members -> !members.isEmpty())
          .findFirst()
          .ifPresent(found::addAll);
    }
    return List.copyOf(found);
  }

  private static List<Decl> inLibraries(Binder binder, List<String> words) {
    return qualified(Mentions.inLibraries(binder, words.get(words.size() - 1)), words);
  }

  /** Those that the qualifiers fit. The last is taken for an owner before a file or a folder. */
  private static List<Decl> qualified(List<Decl> all, List<String> words) {
    List<Decl> found = new ArrayList<>(all);
    found.removeIf(decl -> !fits(decl, words));
    if (words.size() > 1) {
      Preference.keep(found, decl -> decl.owner().name().equals(words.get(words.size() - 2)));
    }
    return found;
  }

  /** Whether the words stand, in their order, in its file's path and its qualified name. */
  private static boolean fits(Decl decl, List<String> words) {
    SourceFile file = decl.file();
    String path = file.folder() + "/" + file.stem() + "/" + decl.qualifiedName();
    List<String> rest = Arrays.asList(SEPARATOR.split(path, -1));
    for (String word : words.subList(0, words.size() - 1)) {
      int at = rest.indexOf(word);
      if (at < 0) {
        return false;
      }
      rest = rest.subList(at + 1, rest.size());
    }
    return true;
  }

  /** A type's name means the type, not also the constructors that bear it. */
  private static List<Decl> withoutConstructors(List<Decl> found) {
    Set<String> types = new HashSet<>();
    found.stream()
        .filter(decl -> decl.kind().isType())
        .forEach(decl -> types.add(decl.qualifiedName()));
    return found.stream()
        .filter(
            decl ->
                decl.kind() != Kind.CONSTRUCTOR || !types.contains(decl.owner().qualifiedName()))
        .toList();
  }
}

package dev.coppice.server.language.java;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.rename.WordIndex;
import dev.coppice.server.imports.Move;
import dev.coppice.server.imports.Rewrite;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.JvmFacts.JvmForm;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Symbols;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps the names in Java and Kotlin bound when files move to other packages. */
final class JvmMoves {
  private static final Pattern DIRECTIVE = Pattern.compile("\\b(?:exports|opens)\\s+([\\w.]+)");
  private static final Pattern QUOTED =
      Pattern.compile(
          "//.*+|/\\*(?s:.*?)(?:\\*/|\\z)|\"\"\"(?s:.*?)\"\"\"|\"(?:\\\\.|[^\"\\\\\\n]++)*+\"|'(?:\\\\.|[^'\\\\\\n])'");
  private static final Pattern FULL_NAME = Pattern.compile("(?<![\\w./])\\w++(?:\\.\\w++)++");

  private final Binder binder;
  private final Move move;
  private final MovedPackages packages;

  /** What the files that change their package declare at the top, each with the new package. */
  private final Map<String, Set<String>> movedNames = new HashMap<>();

  /** The same by full name. */
  private final Map<String, String> homes = new HashMap<>();

  private final Set<String> oldPackages = new HashSet<>();
  private final Set<SourceFile> users = new HashSet<>();
  private final boolean anyVanishes;

  JvmMoves(Binder binder, Move move) {
    this.binder = binder;
    this.move = move;
    this.packages = new MovedPackages(binder.snapshot(), move);
    this.anyVanishes = packages.anyVanishes();
    for (SourceFile file : move.files()) {
      for (String name : packages.changes(file) ? topLevelNames(file) : Set.<String>of()) {
        movedNames.computeIfAbsent(name, unused -> new HashSet<>()).add(packages.of(file));
        homes.put(file.summary().packageName() + "." + name, packages.of(file));
        oldPackages.add(file.summary().packageName());
        addUsers(name);
      }
    }
    oldPackages.remove("");
    oldPackages.stream().filter(old -> !packages.replacing(old).isEmpty()).forEach(this::addUsers);
  }

  boolean concerns(SourceFile file) {
    return users.contains(file)
        || !packages.namesPartedFrom(file).isEmpty()
        || (anyVanishes
            && (file.stem().equals("module-info")
                || file.summary().imports().get().stream()
                    .anyMatch(
                        each ->
                            each.is(JvmForm.ON_DEMAND)
                                && !packages.replacing(each.specifier()).isEmpty())));
  }

  void follow(Rewrite file) {
    JvmStatements statements = new JvmStatements(file);
    String home = packages.of(file.file());
    if (packages.changes(file.file())) {
      statements.setPackage(home);
    }
    Set<String> open = new HashSet<>(Set.of(home));
    for (JvmStatements.Statement each : statements.all()) {
      followImport(file, each, open);
    }
    SortedSet<String> needed = new TreeSet<>();
    Exprs exprs = file.unit().exprs();
    for (int expr = 0; expr < exprs.count(); expr++) {
      if (exprs.offset(expr) >= 0
          && exprs.op(expr) != Op.KEYWORD
          && !statements.holds(exprs.offset(expr))) {
        followReference(file, expr, open, needed);
      }
    }
    statements.add(needed);
    followQuoted(file, statements);
    if (file.file().stem().equals("module-info")) {
      for (Matcher each = DIRECTIVE.matcher(file.text()); each.find(); ) {
        Set<String> next = packages.replacing(each.group(1));
        if (next.size() == 1) {
          file.replace(each.start(1), each.end(1), next.iterator().next());
        }
      }
    }
  }

  /** Adds the files that hold a name anywhere, in a string or a comment too. */
  private void addUsers(String name) {
    users.addAll(WordIndex.holding(binder, Language.JAVA, name, false));
  }

  /** Frameworks take full names from strings, and documentation has them in comments. */
  private void followQuoted(Rewrite file, JvmStatements statements) {
    String text = file.text();
    TreeMap<Integer, Rewrite.Splice> found = new TreeMap<>();
    Matcher name = FULL_NAME.matcher(text).useTransparentBounds(true);
    for (String old : oldPackages) {
      for (int at = text.indexOf(old); at >= 0; at = text.indexOf(old, at + 1)) {
        String home =
            !statements.holds(at) && name.region(at, text.length()).lookingAt()
                ? quotedHome(text, at, name.group(), old)
                : "";
        if (!home.isEmpty()) {
          found.put(at, new Rewrite.Splice(at, at + old.length(), home));
        }
      }
    }
    // Telling comments and strings from code is slow, so that goes only as far as it must.
    Matcher quoted = QUOTED.matcher(text);
    for (int at = 0; found.ceilingKey(at) != null && quoted.find(); at = quoted.end()) {
      for (Rewrite.Splice each : found.subMap(quoted.start(), quoted.end()).values()) {
        file.replace(each.start(), each.end(), each.text());
      }
    }
  }

  /** The new package of a full name, or of a package that is a whole string; else empty. */
  private String quotedHome(String text, int at, String name, String old) {
    Set<String> next = packages.replacing(old);
    if (next.size() == 1 && text.startsWith('"' + old + '"', at - 1)) {
      return next.iterator().next();
    }
    int end = name.indexOf('.', old.length() + 1);
    return name.startsWith(old + ".")
        ? homes.getOrDefault(end < 0 ? name : name.substring(0, end), "")
        : "";
  }

  private void followImport(Rewrite file, JvmStatements.Statement statement, Set<String> open) {
    Import source = statement.source();
    String name = source.specifier();
    String own = packages.of(file.file());
    for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
      int end = name.indexOf('.', dot + 1);
      String top = end < 0 ? name : name.substring(0, end);
      String home = homeOf(file.file(), source, top);
      boolean plain =
          end < 0
              && !source.is(JvmForm.ON_DEMAND)
              && !statement.isStatic()
              && file.text().substring(file.end(source), statement.end()).matches("\\s*;?");
      if (plain
          && Objects.requireNonNullElse(home, name.substring(0, dot)).equals(own)
          && (home != null || packages.changes(file.file()))) {
        file.remove(statement.start(), statement.end());
        return;
      } else if (home != null) {
        if (home.isEmpty()) {
          move.warn(file.file(), "imports " + top + ", which will have no package");
        } else {
          file.replace(source, home + name.substring(dot));
        }
        return;
      }
    }
    if (source.is(JvmForm.ON_DEMAND)) {
      Set<String> next = packages.replacing(name);
      String replacement = next.size() == 1 ? next.iterator().next() : "";
      if (next.isEmpty()) {
        open.add(name);
      } else if (replacement.isEmpty() || !open.add(replacement)) {
        file.remove(statement.start(), statement.end());
      } else {
        file.replace(source, replacement);
      }
    }
  }

  /** The new package of an imported name, unless the import means a namesake that stays. */
  private @Nullable String homeOf(SourceFile from, Import source, String fullName) {
    String home = homes.get(fullName);
    Path target =
        home == null
            ? null
            : Move.targetOf(binder.snapshot(), binder.edges().resolve(from, source));
    return target != null && !move.moves(target) ? null : home;
  }

  private void followReference(Rewrite file, int reference, Set<String> open, Set<String> needed) {
    Unit unit = file.unit();
    SourceFile from = file.file();
    String name = unit.nameOf(reference);
    String home = packages.of(from);
    // Binding may read libraries, so the names that cannot be concerned are ruled out first.
    if (!(movedNames.containsKey(name)
        || packages.namesPartedFrom(from).contains(name)
        || (packages.changes(from) && isHidden(from, name, "", Set.of(home))))) {
      return;
    }
    boolean imported =
        unit.root().declared(name).stream().anyMatch(each -> each.kind() == Kind.ALIAS);
    if (imported && unit.exprs().is(reference, Op.NAME)) {
      return;
    }
    Binding binding = binder.bind(unit, reference);
    if (!binding.hasDecls() || binding.state() == Binding.State.POSSIBLE) {
      return;
    }
    Decl decl = binding.first();
    while (decl.kind() == Kind.CONSTRUCTOR && decl.name().equals(name) && !decl.scope().isFile()) {
      decl = decl.scope();
    }
    String target = decl.isStub() ? "" : packages.of(decl.file());
    checkAccess(from, binding.first());
    if (!decl.owner().isFile()
        || decl.isStub()
        || (decl.file().id() == from.id() && unit.exprs().is(reference, Op.NAME))) {
      return;
    }
    int qualifier = qualifierStart(unit, reference);
    if (qualifier >= 0) {
      if (packages.changes(decl.file())) {
        file.replace(
            qualifier, unit.exprs().offset(reference), target.isEmpty() ? "" : target + ".");
      }
      return;
    }
    boolean parts = packages.changes(from) || packages.changes(decl.file());
    boolean lost = !decl.isInLibrary() && parts && !open.contains(target);
    if (!imported && !target.equals(home) && (lost || isHidden(from, name, target, open))) {
      if (target.isEmpty()) {
        move.warn(from, "uses " + name + ", which has no package and so cannot be imported");
      } else {
        needed.add(target + "." + name);
      }
    }
  }

  /** Whether another type of a name will be in the file's package, or be imported on demand too. */
  private boolean isHidden(SourceFile from, String name, String target, Set<String> open) {
    for (String each : open) {
      int key = Keys.global(Keys.hash(each), Keys.hash(name));
      if (!each.equals(target)
          && (movedNames.getOrDefault(name, Set.of()).contains(each)
              || ((packages.changes(from) || movedNames.containsKey(name))
                  && binder.snapshot().declaring(key).stream()
                      .anyMatch(
                          file ->
                              packages.of(file).equals(each)
                                  && topLevelNames(file).contains(name))))) {
        return true;
      }
    }
    return false;
  }

  private void checkAccess(SourceFile from, Decl decl) {
    SourceFile owner = decl.file();
    if (!decl.isInLibrary()
        && owner.language() == Language.JAVA
        && owner.summary().packageName().equals(from.summary().packageName())
        && !packages.of(owner).equals(packages.of(from))
        && !decl.has(Flag.EXPORTED | Flag.GENERATED)
        && decl.scope().kind() != Kind.INTERFACE) {
      move.warn(from, "uses " + decl.qualifiedName() + ", which is not public");
    }
  }

  /** Where the package's name before a reference starts, or -1 if none stands there. */
  private int qualifierStart(Unit unit, int reference) {
    Exprs exprs = unit.exprs();
    if (!exprs.is(reference, Op.MEMBER)
        || !(binder.values().of(unit, exprs.first(reference)) instanceof Value.Namespace)) {
      return -1;
    }
    int first = reference;
    while (exprs.is(first, Op.MEMBER)) {
      first = exprs.first(first);
    }
    return exprs.offset(first);
  }

  private static Set<String> topLevelNames(SourceFile file) {
    Set<String> names = new HashSet<>();
    Symbols symbols = file.summary().symbols();
    for (int row = 0; row < symbols.count(); row++) {
      if (symbols.container(row) < 0) {
        names.add(symbols.names().get(row));
      }
    }
    if (file.language() == Language.KOTLIN) {
      names.add(JavaResolver.facadeOf(file));
    }
    return names;
  }
}

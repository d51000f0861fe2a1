package dev.coppice.server.language.python;

import com.google.common.base.Joiner;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Value;
import dev.coppice.server.imports.Move;
import dev.coppice.server.imports.NameList;
import dev.coppice.server.imports.Rewrite;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Form;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Mentions;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.PythonFacts.PythonForm;
import dev.coppice.worker.facts.Range;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Edits one Python file for a move: its imports, and the dotted names in its code and strings. */
final class PythonMove {
  private static final List<String> TAKE_DOTTED_NAMES =
      List.of("patch", "setattr", "import_module");
  private static final Pattern DOTTED_ARGUMENT =
      Pattern.compile(
          "\\b(?:patch(?:\\.dict)?|(?<=\\.)setattr|import_module)\\(\\s*[\"'](\\w[\\w.]*)[\"']");

  /** A module of the workspace. Its file is null for a namespace package. */
  private record Place(Path path, @Nullable Path file) {}

  private final Binder binder;
  private final PythonResolver resolver;
  private final Move move;
  private final Rewrite file;
  private final SourceFile from;
  private final ModuleNames after;
  private final List<ImportStatement> statements;

  /** The modules that plain imports will name, and those that the code will need so. */
  private final Set<String> imported = new HashSet<>();

  private final Set<String> needed = new TreeSet<>();

  PythonMove(Binder binder, PythonResolver resolver, Move move, Rewrite file) {
    this.binder = binder;
    this.resolver = resolver;
    this.move = move;
    this.file = file;
    this.from = file.file();
    this.after = new ModuleNames(move.after());
    this.statements = ImportStatement.in(file);
  }

  /** Whether a file may name a moved module in a string or after a dot, without importing it. */
  static boolean mayNameModules(Move move, SourceFile file) {
    Predicate<String> mentions =
        name -> Mentions.mayHold(file.summary().mentions().slots(), Keys.hash(name));
    return move.files().stream().anyMatch(each -> each.language() == Language.PYTHON)
        && (TAKE_DOTTED_NAMES.stream().anyMatch(mentions)
            || move.destinations().keySet().stream().anyMatch(each -> each.endsWith("__init__.py"))
            || move.destinations().keySet().stream()
                .map(each -> String.valueOf(ModuleNames.placeOf(each).getFileName()))
                .anyMatch(mentions));
  }

  /** Returns the modules for which plain imports must be added. */
  Set<String> follow() {
    for (ImportStatement each : statements) {
      NameList names = each.names();
      if (names == null) {
        followPlain(each);
      } else {
        followFrom(each, names);
      }
    }
    followDottedNames();
    for (Import each : file.unit().imports()) {
      if (each.implicit()
          && !each.is(PythonForm.REQUESTED)
          && file.written(each).equals(each.specifier())
          && !binder.edges().resolve(from, each).equals(Resolution.NOTHING)) {
        followString(file.start(each), each.specifier());
      }
    }
    Matcher call = DOTTED_ARGUMENT.matcher(file.text()).useTransparentBounds(true);
    for (String function : TAKE_DOTTED_NAMES) {
      // Trying the pattern at every offset would take longer than all the rest.
      for (int at = -1; (at = file.text().indexOf(function, at + 1)) >= 0; ) {
        if (call.region(at, file.text().length()).lookingAt()) {
          followString(call.start(1), call.group(1));
        }
      }
    }
    needed.removeIf(
        name -> imported.stream().anyMatch(each -> (each + ".").startsWith(name + ".")));
    return needed;
  }

  private void followPlain(ImportStatement statement) {
    Place old = find(statement.module());
    String name = old == null ? null : spell(statement.module(), old.path, moved(old));
    if (name != null) {
      file.replace(statement.source(), name);
    }
    if (!statement.aliased()) {
      imported.add(Objects.requireNonNullElse(name, statement.module()));
    }
  }

  private void followFrom(ImportStatement statement, NameList names) {
    String module = statement.module();
    Place old = find(module);
    if (old == null) {
      return;
    }
    List<NameList.Item> leaving = new ArrayList<>();
    Map<String, StringJoiner> byParent = new LinkedHashMap<>();
    for (NameList.Item item : names.items()) {
      Place submodule = find(module + (module.endsWith(".") ? "" : ".") + item.name());
      Path goal = submodule == null ? null : moved(submodule).path;
      if (submodule == null
          || goal == null
          || goal.equals(moved(old).path.resolve(item.name()))
          || !means(item, submodule)) {
        continue;
      }
      String full = spell(module, old.path, moved(submodule));
      if (full == null) {
        continue;
      }
      String name = String.valueOf(goal.getFileName());
      String taken = name + alias(item, name);
      String parent = ModuleNames.parentName(full, name);
      if (ModuleNames.parentOf(goal).equals(moved(old).path)) {
        file.replace(item.start(), item.end(), taken);
      } else {
        imported.add(parent.isEmpty() && taken.equals(name) ? name : "");
        leaving.add(item);
        String head = (parent.isEmpty() ? "" : "from " + parent + " ") + "import ";
        byParent.computeIfAbsent(head, unused -> new StringJoiner(", ", head, "")).add(taken);
      }
    }
    String gap =
        file.lineStart(statement.start()) + file.indent(statement.start()).length()
                    == statement.start()
                && file.after(statement.end()) == file.lineEnd(statement.end())
            ? "\n" + file.indent(statement.start())
            : "; ";
    if (!leaving.isEmpty() && leaving.size() == names.items().size()) {
      file.replace(statement.start(), statement.end(), Joiner.on(gap).join(byParent.values()));
      return;
    }
    String name = spell(module, old.path, moved(old));
    if (name != null) {
      file.replace(statement.source(), name);
    }
    if (!leaving.isEmpty()) {
      names.remove(leaving);
      int end = gap.startsWith(";") ? statement.end() : file.after(statement.end());
      file.insert(end, gap + Joiner.on(gap).join(byParent.values()));
    }
  }

  /**
   * What follows a module's new name in a list. Its uses are renamed instead where that is safe.
   */
  private String alias(NameList.Item item, String name) {
    String written = file.text().substring(item.start() + item.name().length(), item.end());
    if (!written.isEmpty() || name.equals(item.name())) {
      return written;
    }
    Unit unit = file.unit();
    if (file.mentions(name) || unit.named(item.name()).size() > 1 || PythonResolver.isInit(from)) {
      return " as " + item.name();
    }
    for (int reference : unit.references(item.name())) {
      if (unit.exprs().is(reference, Op.NAME)) {
        file.rename(reference, name);
      }
    }
    return "";
  }

  /** A package may hide its module behind something of the same name. */
  private boolean means(NameList.Item item, Place module) {
    int reference = file.unit().referenceAt(item.start());
    Binding binding = reference < 0 ? Binding.ABSENT : binder.bind(file.unit(), reference);
    return !binding.hasDecls()
        || (binding.first().isFile()
            && ModuleNames.placeOf(binding.first().file().path()).equals(module.path));
  }

  /** Rewrites {@code a.b.f()} where b leaves a, or where a plain import of a is rewritten. */
  private void followDottedNames() {
    Unit unit = file.unit();
    Exprs exprs = unit.exprs();
    Map<Integer, Integer> members = new HashMap<>();
    for (int expr = 0; expr < exprs.count(); expr++) {
      if (exprs.is(expr, Op.MEMBER) && exprs.offset(expr) >= 0) {
        members.put(exprs.first(expr), expr);
      }
    }
    Set<String> plain = new HashSet<>();
    statements.stream()
        .filter(each -> each.names() == null && !each.aliased())
        .forEach(each -> plain.add(each.module() + "."));
    for (int expr = 0; expr < exprs.count(); expr++) {
      if (!exprs.is(expr, Op.NAME)
          || exprs.offset(expr) < 0
          || unit.named(unit.nameOf(expr)).stream().noneMatch(each -> each.kind() == Kind.ALIAS)) {
        continue;
      }
      String first = unit.nameOf(expr) + ".";
      boolean absolute = plain.stream().anyMatch(each -> each.startsWith(first));
      // Binding may read libraries, so the names that need no edit are ruled out first.
      Place place = absolute || members.containsKey(expr) ? placeOf(expr) : null;
      if (place == null) {
        continue;
      }
      boolean holds = true;
      int last = expr;
      String dotted = unit.nameOf(expr);
      for (Integer next = members.get(last); next != null; next = members.get(last)) {
        Place inner = placeOf(next);
        if (inner == null || !inner.path.equals(place.path.resolve(unit.nameOf(next)))) {
          break;
        }
        holds &= moved(inner).path.equals(moved(place).path.resolve(unit.nameOf(next)));
        dotted += "." + unit.nameOf(next);
        place = inner;
        last = next;
      }
      String name =
          absolute || !holds ? spell(absolute ? dotted : "", place.path, moved(place)) : null;
      if (name != null) {
        file.replace(exprs.offset(expr), exprs.offset(last) + unit.nameOf(last).length(), name);
        String top = PythonResolver.topOf(name);
        String old = dotted + ".";
        boolean wasImported = plain.stream().anyMatch(each -> each.startsWith(old));
        if (!holds
            || wasImported
            || imported.stream().map(PythonResolver::topOf).noneMatch(top::equals)) {
          needed.add(name);
        }
      }
    }
  }

  private void followString(int start, String dotted) {
    for (int end = dotted.length(); end > 0; end = dotted.lastIndexOf('.', end - 1)) {
      String module = dotted.substring(0, end);
      Place old = find(module);
      if (old != null && old.file != null) {
        String name = move.moves(old.file) ? spell(module, old.path, moved(old)) : null;
        if (name != null) {
          file.replace(start, start + end, name);
        }
        return;
      }
    }
  }

  /**
   * A module's name after the move, in the style of a name that the file has for a place; null,
   * with a warning, if it has none.
   */
  private @Nullable String spell(String model, Path modelPlace, Place goal) {
    List<String> candidates = new ArrayList<>();
    Path root = after.rootOf(goal.path);
    if (model.startsWith(".")) {
      boolean same =
          move.folderAfter(from)
              .resolve(from.folder().relativize(modelPlace))
              .normalize()
              .equals(goal.path);
      String relative = after.relative(move.folderAfter(from), goal.path);
      candidates.add(same ? model : Objects.requireNonNullElse(relative, ""));
    } else if (!model.isEmpty()) {
      Path own = modelPlace;
      for (long left = model.chars().filter(c -> c == '.').count(); left >= 0; left--) {
        own = ModuleNames.parentOf(own);
      }
      own = move.to(own);
      boolean entersRoot = root.startsWith(own) && (root.endsWith("src") || after.isProject(root));
      if (goal.path.equals(modelPlace)) {
        candidates.add(model);
      } else if (goal.path.startsWith(own) && !entersRoot) {
        candidates.add(ModuleNames.below(own, goal.path));
      }
    }
    candidates.add(ModuleNames.below(root, goal.path));
    for (String name : candidates) {
      Import wanted = new Import(name, "", "", Form.bits(), EdgeKind.IMPORT, false, Range.START);
      Path target = goal.file == null ? null : move.targetAfter(from, wanted);
      if (ModuleNames.isValid(name)
          && (goal.file == null
              || (target != null && ModuleNames.placeOf(target).equals(goal.path)))) {
        return name;
      }
    }
    move.warn(
        from,
        "imports "
            + binder.snapshot().relative(modelPlace)
            + ", which no import there can reach after the move");
    return null;
  }

  /** A relative name has its place though no module is there. */
  private @Nullable Place find(String dotted) {
    PythonResolver.Module module = resolver.find(from, dotted);
    if (module != null && module.file() != null) {
      return new Place(ModuleNames.placeOf(module.file().path()), module.file().path());
    } else if (module != null && module.folder() != null) {
      boolean outside =
          !dotted.startsWith(".")
              && !move.moves(module.folder().path)
              && !move.isNamedIn(dotted)
              && move.files().stream()
                  .noneMatch(each -> each.path().startsWith(module.folder().path));
      return outside ? null : new Place(module.folder().path, null);
    }
    int dots = PythonResolver.leadingDots(dotted);
    Path place =
        dots == 0
            ? null
            : PathProbe.join(
                from.folder(), "../".repeat(dots - 1) + dotted.substring(dots).replace('.', '/'));
    return place == null ? null : new Place(place, null);
  }

  private @Nullable Place placeOf(int reference) {
    Binding binding = binder.bind(file.unit(), reference);
    if (binding.hasDecls()) {
      Path path = binding.first().file().path();
      return binding.first().isFile() && !binding.first().isInLibrary()
          ? new Place(ModuleNames.placeOf(path), path)
          : null;
    }
    return binding.value() instanceof Value.Namespace namespace
        ? namespace.folder() == null ? find(namespace.path()) : new Place(namespace.folder(), null)
        : null;
  }

  private Place moved(Place old) {
    Path path = old.file == null ? null : move.to(old.file);
    return new Place(path == null ? move.to(old.path) : ModuleNames.placeOf(path), path);
  }
}

package dev.coppice.server.language.python;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Site;
import dev.coppice.server.imports.ImportList;
import dev.coppice.server.imports.ImportRules;
import dev.coppice.server.imports.Importable;
import dev.coppice.server.imports.Move;
import dev.coppice.server.imports.NameList;
import dev.coppice.server.imports.Rewrite;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Standing;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Space;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spells Python's imports. New ones go where isort would put them, as far as the file shows. */
public final class PythonImports implements ImportRules {
  /** Comments and the docstring. */
  private static final Pattern HEAD =
      Pattern.compile(
          "(?:\\s*+#.*+)*+\\s*+[rRuU]?(?:(\"\"\"|''')(?s:.*?)\\1|\"[^\"\\n]*+\"(?=(?>\\R)))"
              + "|(?:#.*+(?>\\R))*#.*+(?=(?>\\R)[ \\t]*(?>\\R))|#!.*+(?:(?>\\R)#.*coding[:=].*+)?|#.*coding[:=].*+");

  private static final Pattern DEFINITION =
      Pattern.compile("^(?:def|class|async|@)", Pattern.MULTILINE);

  private final Binder binder;
  private final PythonResolver resolver;
  private final ModuleNames names;

  public PythonImports(Binder binder, PythonResolver resolver) {
    this.binder = binder;
    this.resolver = resolver;
    this.names = new ModuleNames(binder.snapshot());
  }

  @Override
  public @Nullable Importable importable(Site site, Decl decl) {
    if (decl.isFile()
        || (decl.name().startsWith("_") && !decl.has(Flag.EXPORTED))
        || decl.file().stem().equals("conftest")) {
      return null;
    }
    // From outside a package, a name is taken from the outermost __init__.py that passes it on.
    SourceFile source = decl.file();
    for (Path folder : PathProbe.upwards(binder.snapshot(), decl.file())) {
      SourceFile init = binder.snapshot().file(folder.resolve("__init__.py"));
      if (init != null && !site.file().path().startsWith(folder) && passesOn(init, decl)) {
        source = init;
      }
    }
    String module = nameOf(site.file(), source);
    return module == null ? null : Importable.member(decl.name(), decl.kind(), module);
  }

  @Override
  public List<Importable> modules(SourceFile from, Predicate<String> wanted) {
    List<Importable> found = new ArrayList<>();
    for (SourceFile file : binder.snapshot().files()) {
      String name =
          file.language() != Language.PYTHON
              ? ""
              : PythonResolver.isInit(file)
                  ? String.valueOf(file.folder().getFileName())
                  : file.stem();
      if (!name.isEmpty()
          && !name.startsWith("_")
          && file.id() != from.id()
          && binder.snapshot().standing(file) != Standing.TEST
          && wanted.test(name)) {
        found.add(
            new Importable(name, Kind.MODULE, file.path().toString(), Importable.Takes.WHOLE, 0));
      }
    }
    return found;
  }

  @Override
  public Object libraryKey(SourceFile from) {
    return new PythonModules(binder, resolver).installation(from);
  }

  @Override
  public List<Importable> libraryNames(SourceFile from) {
    return new InstalledNames(binder, resolver, from).all();
  }

  /**
   * A module of the workspace is listed under its path, as spelling all of them would take long.
   */
  @Override
  public @Nullable Importable confirmed(Site site, Importable listed) {
    SourceFile file =
        ModuleNames.isValid(listed.module())
            ? null
            : binder.snapshot().file(Path.of(listed.module()));
    if (file == null) {
      return listed;
    }
    String full = nameOf(site.file(), file);
    if (full == null || !(full.equals(listed.name()) || full.endsWith("." + listed.name()))) {
      return null;
    }
    String parent = ModuleNames.parentName(full, listed.name());
    return parent.isEmpty()
        ? new Importable(full, Kind.MODULE, full, Importable.Takes.WHOLE, 0)
        : Importable.member(listed.name(), Kind.MODULE, parent);
  }

  @Override
  public boolean add(Rewrite file, int offset, Importable wanted) {
    List<ImportStatement> leading = leading(file, offset);
    if (wanted.takes() != Importable.Takes.MEMBER) {
      String alias = wanted.name().equals(wanted.module()) ? "" : " as " + wanted.name();
      add(file, leading, wanted.module(), "import " + wanted.module() + alias);
      return true;
    }
    for (ImportStatement each : leading) {
      NameList taken = each.names();
      if (each.module().equals(wanted.module()) && taken != null && !taken.items().isEmpty()) {
        taken.add(wanted.name(), wanted.name());
        return true;
      }
    }
    add(file, leading, wanted.module(), "from " + wanted.module() + " import " + wanted.name());
    return true;
  }

  @Override
  public List<String> spellings(Rewrite file, Import broken, Path target) {
    Path place = ModuleNames.placeOf(target);
    String relative = names.relative(file.file().folder(), place);
    return Stream.of(
            broken.specifier().startsWith(".") ? relative : null,
            ModuleNames.below(names.rootOf(place), place))
        .filter(each -> each != null && ModuleNames.isValid(each))
        .toList();
  }

  @Override
  public boolean mayFollow(Move move, SourceFile file) {
    return move.concerns(file) || PythonMove.mayNameModules(move, file);
  }

  @Override
  public void follow(Move move, Rewrite file) {
    for (String module : new PythonMove(binder, resolver, move, file).follow()) {
      add(file, leading(file, file.text().length()), module, "import " + module);
    }
  }

  private void add(Rewrite file, List<ImportStatement> leading, String module, String statement) {
    ImportList list = new ImportList(file, true);
    for (ImportStatement each : leading) {
      list.note(
          each.start(), each.end(), orderOf(file.file(), each.module(), each.names() != null));
    }
    if (list.isEmpty()) {
      Matcher head = HEAD.matcher(file.text()).region(file.top(), file.text().length());
      ImportList.start(file, head.lookingAt() ? head.end() : 0, statement);
    } else {
      list.add(orderOf(file.file(), module, statement.startsWith("from")), statement);
    }
  }

  /** The imports that always run, before the first definition and before an offset. */
  private static List<ImportStatement> leading(Rewrite file, int offset) {
    List<ImportStatement> found = new ArrayList<>();
    for (ImportStatement each : ImportStatement.in(file)) {
      int from =
          found.isEmpty()
              ? each.start()
              : Math.min(found.get(found.size() - 1).end(), each.start());
      if (each.end() > offset
          || DEFINITION.matcher(file.text()).region(from, each.start()).find()) {
        break;
      } else if (file.lineStart(each.start()) == each.start()) {
        found.add(each);
      }
    }
    return found;
  }

  private ImportList.Order orderOf(SourceFile from, String module, boolean takesNames) {
    String top = PythonResolver.topOf(module);
    int section;
    if (module.startsWith(".")) {
      section = 4;
    } else if (StandardModules.has(top)) {
      section = top.equals("__future__") ? 0 : 1;
    } else {
      section = resolver.find(from, top) == null ? 2 : 3;
    }
    return new ImportList.Order(
        section, (takesNames ? "1" : "0") + module.toLowerCase(Locale.ROOT));
  }

  private boolean passesOn(SourceFile init, Decl decl) {
    return binder.unit(init).root().declared(decl.name()).stream()
        .anyMatch(
            each ->
                each.kind() == Kind.ALIAS && binder.target(each, Space.ANY).decls().contains(decl));
  }

  private @Nullable String nameOf(SourceFile from, SourceFile module) {
    for (String name : spellings(binder.unit(from), module.path())) {
      PythonResolver.Module found = resolver.find(from, name);
      if (found != null && found.file() != null && found.file().id() == module.id()) {
        return name;
      }
    }
    return null;
  }

  /** The names to try: relative first if the file imports its own package so, and else absolute. */
  private List<String> spellings(Unit unit, Path target) {
    Path place = ModuleNames.placeOf(target);
    String absolute = ModuleNames.below(names.rootOf(place), place);
    String relative = names.relative(unit.file().folder(), place);
    List<String> found = new ArrayList<>();
    int leadOfRelative = 0;
    for (Import each : unit.imports()) {
      String module = each.specifier();
      leadOfRelative +=
          module.startsWith(".")
              ? 1
              : PythonResolver.topOf(module).equals(PythonResolver.topOf(absolute)) ? -1 : 0;
      // The file may reach that folder from another root, as a script does its own.
      int top = ("." + absolute + ".").indexOf("." + PythonResolver.topOf(module) + ".");
      if (top > 0 && !each.implicit()) {
        found.add(absolute.substring(top));
      }
    }
    found.add(0, leadOfRelative > 0 && relative != null ? relative : "");
    found.addAll(
        List.of(
            absolute,
            Objects.requireNonNullElse(relative, ""),
            String.valueOf(place.getFileName())));
    found.removeIf(each -> !ModuleNames.isValid(each));
    return found;
  }
}

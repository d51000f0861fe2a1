package dev.coppice.server.language.script;

import com.google.common.base.Suppliers;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.imports.Importable;
import dev.coppice.server.imports.Move;
import dev.coppice.server.imports.Rewrite;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.language.web.WebImports;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Form;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Range;
import dev.coppice.worker.facts.ScriptFacts;
import dev.coppice.worker.facts.ScriptFacts.ScriptForm;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.facts.Symbols;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spells the imports of scripts. Pages and components have URLs and Sass's rules besides. */
public final class ScriptImports extends WebImports {
  /** What test runners take for a module's path, and a module that a declaration adds to. */
  private static final Pattern NAMED_MODULE =
      Pattern.compile(
          "\\b(?:(?:(?:jest|vi)\\s*\\.\\s*(?:(?:do|un|doUn|dont|set|unstable_)?[mM]ock(?:Module)?"
              + "|(?:require|import)(?:Actual|Mock))|require\\.resolve)\\s*(?:<[^\\n]{0,200}?>)?\\("
              + "|declare\\s+module)\\s*[\"']([^\"'\\n]+)[\"']");

  private static final List<String> NAMES_MODULES = List.of("jest", "vi", "resolve");

  private final ScriptResolver resolver;
  private final ScriptSpecifiers specifiers;
  private final Map<SourceFile, ScriptHabits> habits = new HashMap<>();
  private final Supplier<Set<SourceFile>> mayNameModules;

  public ScriptImports(Binder binder, ScriptResolver resolver) {
    super(binder);
    this.resolver = resolver;
    this.specifiers = new ScriptSpecifiers(resolver);
    this.mayNameModules =
        Suppliers.memoize(
            () ->
                NAMES_MODULES.stream()
                    .flatMap(name -> binder.snapshot().mentioning(name).stream())
                    .collect(Collectors.toSet()));
  }

  @Override
  public @Nullable Importable importable(Site site, Decl decl) {
    SourceFile from = site.file();
    String name = decl.isFile() ? decl.file().stem() : decl.name();
    if (!canImport(from, decl.kind()) || decl.file().language().family() != Language.TYPESCRIPT) {
      return null;
    }
    PackageJson foreign = specifiers.foreignPackage(from, decl.file().path());
    for (String specifier : candidates(from, decl.file().path(), foreign)) {
      Import wanted = importOf(specifier);
      Path target = Move.targetOf(binder.snapshot(), resolver.resolve(from, wanted));
      // A package's entry may pass the name on.
      boolean isEntry = foreign != null && specifier.equals(foreign.field("name"));
      SourceFile module = target == null ? null : binder.snapshot().file(target);
      if (module != null && (isEntry || module.id() == decl.file().id())) {
        Kind kind = decl.isFile() ? Kind.CLASS : decl.kind();
        if (exports(module, name, decl, site)) {
          return Importable.member(name, kind, specifier);
        } else if (exports(module, ScriptFacts.DEFAULT_EXPORT, decl, site)) {
          return new Importable(name, kind, specifier, Importable.Takes.DEFAULT, 0);
        } else if (!isEntry) {
          return null;
        }
      }
    }
    return null;
  }

  @Override
  public @Nullable Object libraryKey(SourceFile from) {
    Set<String> dependencies = new PackageExports(binder, from).dependencies();
    return from.language() == Language.HTML
        ? null
        : List.of(Packages.of(binder.snapshot()).home(from.folder()), dependencies);
  }

  @Override
  public List<Importable> libraryNames(SourceFile from) {
    return new PackageExports(binder, from).all();
  }

  @Override
  public @Nullable Importable confirmed(Site site, Importable listed) {
    return canImport(site.file(), listed.kind()) ? listed : null;
  }

  @Override
  public boolean add(Rewrite file, int offset, Importable wanted) {
    return new ScriptStatements(file, offset, resolver.configs().of(file.file())).add(wanted);
  }

  @Override
  protected List<String> spellings(Redirect redirect) {
    Import source = redirect.source();
    if (isAddress(source)) {
      return super.spellings(redirect);
    }
    // A bundler's loaders come before the path, and its query after it.
    String written = redirect.written();
    String loaders = written.substring(0, written.lastIndexOf('!') + 1);
    String path = written.substring(loaders.length()).split("\\?", 2)[0];
    String query = written.substring(loaders.length() + path.length());
    List<Path> goals = ScriptSpecifiers.styled(redirect.goal(), path);
    List<String> found = new ArrayList<>(List.of(path));
    Path place = Specifiers.resolve(redirect.from().folder(), path);
    boolean undotted = source.is(ScriptForm.BY_PATH) && place.equals(redirect.target());
    if (isDotted(path)) {
      String same = dotted(redirect.folder(), redirect.moved().apply(place));
      found.add(path.endsWith("/") ? same + "/" : same);
    } else if (undotted) {
      found.add(relative(redirect.folder(), redirect.goal()));
    } else {
      Path old = ScriptSpecifiers.styled(redirect.target(), path).get(0);
      goals.forEach(goal -> found.addAll(byAnalogy(path, old, redirect.moved(), goal)));
      found.addAll(specifiers.aliased(redirect.from(), redirect.goal(), goals, redirect.moved()));
      PackageJson foreign = specifiers.foreignPackage(redirect.from(), redirect.goal());
      if (foreign != null && !redirect.folder().startsWith(foreign.folder())) {
        // Where a package's entry moves, it is its manifest that must follow.
        String name = foreign.field("name");
        if (path.equals(name)) {
          return List.of(written);
        }
        found.addAll(ScriptSpecifiers.inPackage(foreign, goals));
      }
    }
    goals.forEach(goal -> found.add(dotted(redirect.folder(), goal)));
    found.add(dotted(redirect.folder(), redirect.goal()));
    return found.stream().map(each -> loaders + each + query).toList();
  }

  @Override
  protected void follow(Move move, Rewrite file, Import each) {
    if (!each.is(ScriptForm.GLOB)) {
      super.follow(move, file, each);
    } else if (each.member().isEmpty()) {
      rebase(move, file, each);
      for (String excluded : each.within().lines().toList()) {
        int at = file.text().indexOf("!" + excluded) + 1;
        Range range = file.unit().lines().range(at, at + excluded.length());
        if (at > 0
            && !file.unit().imports().stream().anyMatch(other -> isEarlierTwin(other, each))) {
          rebase(move, file, new Import(excluded, "", "", each.forms(), each.kind(), false, range));
        }
      }
    }
  }

  @Override
  protected void rebase(Move move, Rewrite file, Import each) {
    if (isAddress(each)) {
      super.rebase(move, file, each);
    } else if (!each.is(ScriptForm.BUNDLED)
        && !each.specifier().matches(".*/(\\$types|\\+types/).*")) {
      keepPlace(move, file, each);
    }
  }

  @Override
  protected boolean mayHaveOtherPaths(SourceFile file) {
    return super.mayHaveOtherPaths(file)
        || mayNameModules.get().contains(file)
        || declaresModule(file.summary().symbols());
  }

  @Override
  protected List<Import> otherPaths(Rewrite file) {
    List<Import> found = new ArrayList<>(super.otherPaths(file));
    found.addAll(matches(file, NAMED_MODULE));
    return found;
  }

  static Import importOf(String specifier) {
    return new Import(specifier, "", "", Form.bits(), EdgeKind.IMPORT, false, Range.START);
  }

  private static boolean isAddress(Import each) {
    return each.is(ScriptForm.URL)
        || each.is(ScriptForm.SASS_MODULE)
        || each.is(ScriptForm.SASS_IMPORT);
  }

  /** The patterns of one call share their exclusions. */
  private static boolean isEarlierTwin(Import other, Import glob) {
    return other.is(ScriptForm.GLOB)
        && other.within().equals(glob.within())
        && (other.range().line() < glob.range().line()
            || (other.range().line() == glob.range().line()
                && other.range().column() < glob.range().column()));
  }

  private static boolean declaresModule(Symbols symbols) {
    return IntStream.range(0, symbols.count()).anyMatch(row -> symbols.kind(row) == Kind.MODULE);
  }

  private static boolean canImport(SourceFile from, Kind kind) {
    return from.language() != Language.HTML
        && !(from.language() == Language.JAVASCRIPT && ScriptStatements.isOnlyType(kind));
  }

  private boolean exports(SourceFile module, String name, Decl decl, Site site) {
    Value root = new Value.Module(binder.unit(module).root());
    return binder.member(root, Site.hidden(name, Space.ANY, site.scope())).decls().contains(decl);
  }

  /** The ways to name a file: as the importer does already, and else as it names others. */
  private List<String> candidates(SourceFile from, Path target, @Nullable PackageJson foreign) {
    ScriptHabits own =
        habits.computeIfAbsent(from, unused -> new ScriptHabits(resolver, specifiers, from));
    List<String> found = new ArrayList<>(Stream.ofNullable(own.specifiers.get(target)).toList());
    List<Path> paths =
        ScriptSpecifiers.isScript(target)
            ? ScriptSpecifiers.styled(target, own.model)
            : List.of(target);
    if (foreign != null) {
      found.addAll(ScriptSpecifiers.inPackage(foreign, paths));
    }
    if (foreign != null || own.prefersAlias(target.startsWith(from.folder()))) {
      found.addAll(specifiers.aliased(from, target, paths, path -> path));
    }
    if (foreign == null) {
      paths.forEach(path -> found.add(dotted(from.folder(), path)));
    }
    return found;
  }
}

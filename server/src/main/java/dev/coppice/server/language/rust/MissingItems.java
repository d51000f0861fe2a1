package dev.coppice.server.language.rust;

import com.google.common.base.Splitter;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Context;
import dev.coppice.server.resolve.Edges;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.RustFacts.RustForm;
import dev.coppice.worker.facts.Space;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds each {@code use} of a name that a module of the workspace surely lacks. A macro or a glob
 * may bring any name, so a module with one is never sure. For one query.
 */
final class MissingItems {
  /** The attributes, derives and macros that declare no name of their own. */
  private static final Set<String> INERT =
      Set.of(
          ("allow warn deny forbid expect doc inline cold must_use deprecated repr non_exhaustive"
                  + " test should_panic ignore track_caller path macro_use macro_export no_mangle"
                  + " default serde error from source Clone Copy Debug Default Eq PartialEq Ord"
                  + " PartialOrd Hash Serialize Deserialize Error compile_error")
              .split(" "));

  private static final Pattern MACRO = Pattern.compile("macro_rules\\s*+!\\s*+(\\w++)");

  private final Map<Mod, Boolean> open = new HashMap<>();
  private final Map<SourceFile, Set<String>> words = new HashMap<>();
  private final Map<Path, Set<String>> macros = new HashMap<>();
  private final ModulePaths paths;
  private final Context context;

  MissingItems(ModulePaths paths, Context context) {
    this.paths = paths;
    this.context = context;
  }

  List<Edges.Link> in(SourceFile from) {
    List<Edges.Link> links = new ArrayList<>();
    List<Import> imports = from.summary().imports().get();
    for (Import each : imports) {
      Resolution lost = each.is(RustForm.USE) ? check(from, each) : null;
      if (lost != null && !paths.conditions.inactiveAmong(from, imports).test(each)) {
        links.add(new Edges.Link(each, lost));
      }
    }
    return links;
  }

  private @Nullable Resolution check(SourceFile from, Import use) {
    Mod home = paths.tree.at(from, use.within());
    List<String> names = Splitter.on("::").splitToList(use.specifier());
    Mod at =
        switch (names.get(0)) {
          case "crate" -> home.root;
          case "self" -> home;
          case "super" -> home.parent;
          default -> use.kind() == EdgeKind.IMPORT ? crate(home, names.get(0)) : null;
        };
    for (String name : names.subList(1, names.size())) {
      if (at == null) {
        return null;
      }
      Mod.Child child = at.children.get(name);
      if (child == null && !name.equals("super")) {
        return lacks(at, name, from) && isPlain(at) && isPlain(home) ? missing(at, name) : null;
      }
      at = child == null ? at.parent : child.module();
    }
    return null;
  }

  private @Nullable Mod crate(Mod home, String name) {
    Mod root = paths.crate(home, name).module();
    return root == null || !unit(home).named(name).isEmpty() ? null : root;
  }

  private Resolution missing(Mod module, String name) {
    String where = context.snapshot().relative(module.file.path());
    return Resolution.broken(
        where + " declares no " + name,
        Stream.ofNullable(PathProbe.join(module.folder, name)).toList());
  }

  private boolean lacks(Mod module, String name, SourceFile from) {
    Unit unit = unit(module);
    if (unit.named(name).stream()
            .anyMatch(each -> !each.has(Flag.LOCAL) || each.kind() == Kind.ALIAS)
        || open.computeIfAbsent(module, this::mayHaveAnyName)) {
      return false;
    }
    // The parser may have passed over a declaration in syntax that it does not know.
    if (unit.file().id() != from.id()
        && words.computeIfAbsent(unit.file(), this::wordsOf).contains(name)) {
      return false;
    }
    // A macro that is exported from any file belongs to the root.
    return module.parent != null
        || !macros.computeIfAbsent(module.folder, this::macrosBelow).contains(name);
  }

  private boolean mayHaveAnyName(Mod module) {
    Unit unit = unit(module);
    Exprs exprs = unit.exprs();
    for (int expr = 0; expr < exprs.count(); expr++) {
      if (exprs.op(expr).isReference()
          && exprs.spaces(expr) == Space.MACRO
          && unit.decl(exprs.scope(expr)).kind().isModule()
          && !INERT.contains(unit.nameOf(expr))) {
        return true;
      }
    }
    return !unit.named("*").isEmpty()
        || unit.isLost()
        || unit.file().summary().truncated()
        || unit.imports().stream()
            .anyMatch(each -> each.is(RustForm.EXTERN_CRATE) && each.is(RustForm.MACRO_USE));
  }

  private Set<String> wordsOf(SourceFile file) {
    return Set.copyOf(Splitter.onPattern("(?U)\\W").omitEmptyStrings().splitToList(textOf(file)));
  }

  private Set<String> macrosBelow(Path folder) {
    Set<String> names = new HashSet<>();
    for (SourceFile file : context.snapshot().files(Set.of(Language.RUST))) {
      if (file.path().startsWith(folder)) {
        MACRO.matcher(textOf(file)).results().forEach(each -> names.add(each.group(1)));
      }
    }
    return names;
  }

  private String textOf(SourceFile file) {
    return Objects.requireNonNullElse(context.snapshot().sources().text(file.path()), "");
  }

  /** Whether every build has this very module, at this place in a library or a program. */
  private static boolean isPlain(Mod module) {
    for (Mod at = module; at.parent != null; at = at.parent) {
      Mod inner = at;
      if (at.parent.children.values().stream().noneMatch(each -> isPlain(each, inner))) {
        return false;
      }
    }
    Path root = module.root.file.path();
    return root.endsWith("lib.rs")
        || root.endsWith("main.rs")
        || (module.parent == null && module.file.folder().endsWith("tests"));
  }

  private static boolean isPlain(Mod.Child child, Mod module) {
    Import declaration = child.declaration();
    return child.module() == module
        && !child.inactive()
        && declaration != null
        && declaration.member().isEmpty();
  }

  private Unit unit(Mod module) {
    return context.unit(Objects.requireNonNull(context.snapshot().file(module.file.id())));
  }
}

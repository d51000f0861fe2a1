package dev.coppice.server.language.rust;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Edges;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.RustFacts.RustOp;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What one file names by paths such as {@code crate::a::f}, and the macros that it takes from other
 * files by their bare names. A path is bound only as far as it runs through modules, so no type is
 * worked out.
 */
final class WrittenPaths {
  private final Binder binder;
  private final ModulePaths paths;
  private final RustModules modules;
  private final Unit unit;
  private final Exprs exprs;

  /** The modules of the workspace that qualifiers stand for, by their expressions. */
  private final Map<Integer, Decl> qualifiers = new HashMap<>();

  /** Likewise the crates outside it, with the path so far. */
  private final Map<Integer, Outside> outsiders = new HashMap<>();

  private final List<Edges.Link> links = new ArrayList<>();
  private final Set<SourceFile> files = new LinkedHashSet<>();

  private record Outside(String crate, String path) {}

  WrittenPaths(Binder binder, ModulePaths paths, SourceFile from) {
    this.binder = binder;
    this.paths = paths;
    this.modules = new RustModules(binder, paths);
    this.unit = binder.unit(from);
    this.exprs = unit.exprs();
    // A qualifier comes before what it qualifies.
    for (int expr = 0; expr < exprs.count(); expr++) {
      if (exprs.offset(expr) < 0) {
        continue;
      }
      if (exprs.is(expr, Op.MEMBER) && exprs.first(expr) >= 0) {
        segment(expr, exprs.first(expr));
      } else if (exprs.is(expr, Op.NAME) && exprs.spaces(expr) == Space.MACRO) {
        macro(expr);
      }
    }
  }

  /** As for a {@code use}, each leads to the deepest module that it names. */
  List<Edges.Link> links() {
    return links;
  }

  /** Those modules' files, and the files that declare what they re-export. */
  List<SourceFile> files() {
    return List.copyOf(files);
  }

  private void segment(int expr, int qualifier) {
    if (exprs.is(qualifier, Op.NAMESPACE)) {
      head(expr);
      return;
    }
    if (exprs.is(qualifier, Op.NAME) && exprs.spaces(qualifier) == Space.TYPE) {
      head(qualifier);
    } else if (isKeyword(qualifier)
        && binder.values().of(unit, qualifier) instanceof Value.Module module) {
      qualifiers.put(qualifier, module.scope());
    }
    Decl module = qualifiers.get(qualifier);
    Outside outside = outsiders.get(qualifier);
    if (module != null) {
      List<Decl> named = declarations(expr);
      if (!named.isEmpty() && named.get(0).kind().isModule()) {
        qualifiers.put(expr, named.get(0));
      } else {
        link(expr, module.file());
        named.forEach(each -> files.add(each.file()));
      }
    } else if (outside != null) {
      String path = outside.path + "::" + unit.nameOf(expr);
      outsiders.put(expr, new Outside(outside.crate, path));
      links.add(new Edges.Link(mention(expr, path), new Resolution.External(outside.crate)));
    }
  }

  /** One that a {@code use} brings is judged there, by the module that it is taken from. */
  private void macro(int expr) {
    boolean imported =
        unit.named(unit.nameOf(expr)).stream().anyMatch(each -> each.kind() == Kind.ALIAS);
    for (Decl macro : declarations(expr)) {
      if (imported) {
        files.add(macro.file());
      } else {
        link(expr, macro.file());
      }
    }
  }

  private boolean isKeyword(int expr) {
    return exprs.is(expr, RustOp.CRATE)
        || exprs.is(expr, RustOp.SELF_MODULE)
        || exprs.is(expr, RustOp.SUPER);
  }

  private void head(int expr) {
    List<Decl> named = declarations(expr);
    if (named.isEmpty()) {
      String name = unit.nameOf(expr);
      String crate = paths.crate(modules.moduleOf(unit.decl(exprs.scope(expr))), name).outside();
      if (!crate.isEmpty()) {
        outsiders.put(expr, new Outside(crate, name));
      }
    } else if (named.get(0).kind().isModule()) {
      qualifiers.put(expr, named.get(0));
    }
  }

  /** What a name surely means in the workspace. */
  private List<Decl> declarations(int reference) {
    Binding binding = binder.candidates(unit, reference, exprs.spaces(reference));
    List<Decl> found = binding.isExact() ? binding.decls() : new ArrayList<>();
    found.removeIf(Decl::isInLibrary);
    return found;
  }

  private void link(int reference, SourceFile target) {
    Import mention = mention(reference, unit.nameOf(reference));
    links.add(new Edges.Link(mention, Resolution.of(target, mention)));
    files.add(target);
  }

  /** Like a {@code use}, it is lazy inside a function. */
  private Import mention(int reference, String path) {
    Decl scope = unit.decl(exprs.scope(reference));
    while (!scope.kind().isModule() && !scope.kind().isFunction()) {
      scope = scope.scope();
    }
    EdgeKind kind = scope.kind().isModule() ? EdgeKind.IMPORT : EdgeKind.LAZY;
    return new Import(path, "", "", 0, kind, true, unit.rangeOf(reference));
  }
}

package dev.coppice.server.language.csharp;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.csharp.Surroundings.Meaning;
import dev.coppice.worker.facts.CSharpForms;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns what the resolver knows of namespaces and usings into declarations, for one binder. */
record TypeNames(Binder binder, CSharpResolver resolver) {
  /** The namespace that a declaration is or is in. */
  static String namespaceOf(Decl decl) {
    while (!decl.kind().isModule()) {
      decl = decl.scope();
    }
    return decl.qualifiedName();
  }

  Surroundings around(Site site) {
    Decl scope = site.scope();
    while (!scope.kind().isModule()) {
      scope = scope.scope();
    }
    Decl namespace = scope;
    List<Surroundings> found =
        binder.once(
            "surroundings",
            namespace,
            0,
            List.of(),
            () -> List.of(resolver.around(site.file(), namespace.qualifiedName())));
    return found.isEmpty() ? resolver.around(site.file(), namespace.qualifiedName()) : found.get(0);
  }

  /** A bare name, outside all types. */
  Binding find(Site site) {
    Surroundings around = around(site);
    Binding found = Binding.ABSENT;
    if ((site.spaces() & Space.TYPE) != 0) {
      found = binding(around.find(site.name(), arityAt(site)), site);
    }
    return found.isAbsent() ? importedStatically(site) : found;
  }

  Binding findIn(String namespace, Site site) {
    return binding(around(site).findIn(namespace, site.name(), arityAt(site)), site);
  }

  /** The types whose members {@code using static} brings to a site. */
  List<Value> staticImports(Site site) {
    List<Value> types = new ArrayList<>();
    for (Surroundings.Level level : around(site).levels) {
      for (Using using : level.usings()) {
        if (using.form() == CSharpForms.USING_STATIC) {
          types.add(binder.once("static", using, 0, Value.UNKNOWN, () -> target(using, site)));
        }
      }
    }
    return types;
  }

  /** All parts of a partial type, in one order whichever is asked. */
  List<Decl> parts(Decl type) {
    if (!type.has(CSharpForms.PARTIAL) || !type.kind().isClassLike()) {
      return List.of(type);
    }
    return binder.once("parts", type, 0, List.of(type), () -> findParts(type));
  }

  /** Whether a declaration takes as many type arguments as a site gives. */
  boolean fits(Decl decl, Site site) {
    boolean given = (site.spaces() & CSharpForms.GENERIC) != 0;
    if (!given && (!decl.kind().isType() || arityOf(decl) == 0)) {
      return true;
    }
    int arity = arityAt(site);
    return arity == TypeTable.ANY_ARITY || arity == arityOf(decl);
  }

  /** The reference that is written at a site, or -1, as where completion tries a name. */
  int referenceAt(Site site) {
    Unit unit = site.unit();
    Map<Integer, Integer> all = binder.once("written", unit, 0, Map.of(), () -> references(unit));
    int reference = all.getOrDefault(site.offset(), Exprs.NONE);
    boolean same = reference >= 0 && site.name().startsWith(unit.nameOf(reference));
    return same && site.spaces() != Space.ANY ? reference : Exprs.NONE;
  }

  private int arityAt(Site site) {
    if ((site.spaces() & CSharpForms.GENERIC) == 0) {
      return site.offset() < 0 ? TypeTable.ANY_ARITY : 0;
    }
    if (site.spaces() == Space.ANY) {
      return TypeTable.ANY_ARITY;
    }
    Unit unit = site.unit();
    return binder
        .once("arities", unit, 0, Map.<Integer, Integer>of(), () -> arities(unit.exprs()))
        .getOrDefault(site.offset(), TypeTable.ANY_ARITY);
  }

  private int arityOf(Decl decl) {
    return binder.values().typeParameters(decl).size();
  }

  private Binding importedStatically(Site site) {
    List<Found> found = new ArrayList<>();
    for (Value type : staticImports(site)) {
      found.addAll(binder.members().inherited(type, false, site).found());
    }
    found.removeIf(each -> each.decl().isInLibrary());
    return Binding.of(found);
  }

  private Binding binding(@Nullable Meaning meaning, Site site) {
    if (meaning instanceof Surroundings.Type type) {
      return Binding.ofDecls(decls(type));
    }
    if (meaning instanceof Surroundings.Namespace namespace) {
      return Binding.to(new Value.Namespace(namespace.path()));
    }
    return meaning instanceof Surroundings.Alias alias
        ? aliased(alias.using(), site)
        : Binding.ABSENT;
  }

  private Binding aliased(Using using, Site site) {
    Unit unit = current(using.file());
    if (unit == null) {
      return Binder.denoted(target(using, site).asType());
    }
    List<Decl> aliases = binder.scopes().inNamespace(unit, using.within(), using.alias());
    return binder.follow(Binding.ofDecls(aliases).found(), Space.TYPE);
  }

  /** An object of the type that a using names, which may be nested. */
  private Value target(Using using, Site site) {
    if (!(around(site).followTarget(using.target()) instanceof Surroundings.Type top)) {
      return Value.UNKNOWN;
    }
    Value type = binder.values().of(Binding.ofDecls(decls(top)));
    String target = "." + using.target() + ".";
    String own = "." + CSharpForms.withArity(top.name(), top.arity()) + ".";
    int at = target.lastIndexOf(own);
    for (String nested : target.substring(at < 0 ? 0 : at + own.length()).split("\\.", -1)) {
      if (at >= 0 && !nested.isEmpty()) {
        Binding member = binder.members().of(type, Site.hidden(nested, Space.TYPE, site.scope()));
        type = binder.values().of(member);
      }
    }
    return type.instance();
  }

  private List<Decl> decls(Surroundings.Type type) {
    List<Decl> found = new ArrayList<>();
    for (SourceFile file : type.files()) {
      Unit unit = current(file);
      if (unit != null) {
        found.addAll(binder.scopes().inNamespace(unit, type.namespace(), type.name()));
      }
    }
    found.removeIf(
        decl ->
            !decl.kind().isClassLike()
                || (type.arity() != TypeTable.ANY_ARITY && arityOf(decl) != type.arity()));
    return found;
  }

  private List<Decl> findParts(Decl type) {
    List<Decl> parts = new ArrayList<>();
    int arity = arityOf(type);
    if (type.scope().kind().isModule()) {
      String path = namespaceOf(type);
      List<SourceFile> files =
          resolver.table.find(path, type.name(), arity, type.file(), Projects.OWN);
      parts.addAll(decls(new Surroundings.Type(path, type.name(), arity, files)));
    } else {
      for (Decl outer : parts(type.scope())) {
        parts.addAll(outer.declared(type.name()));
      }
    }
    parts.removeIf(each -> each.kind() != type.kind() || arityOf(each) != arity);
    return parts.contains(type) ? parts : List.of(type);
  }

  /** The resolver's files may be older versions. */
  private @Nullable Unit current(@Nullable SourceFile file) {
    SourceFile now = file == null ? null : binder.snapshot().file(file.id());
    return now == null ? null : binder.unit(now);
  }

  private static Map<Integer, Integer> arities(Exprs exprs) {
    Map<Integer, Integer> arities = new HashMap<>();
    for (int expr = 0; expr < exprs.count(); expr++) {
      if (exprs.op(expr) == Op.APPLY) {
        arities.put(exprs.offset(exprs.first(expr)), exprs.operands(expr).length);
      }
    }
    return arities;
  }

  private static Map<Integer, Integer> references(Unit unit) {
    Map<Integer, Integer> references = new HashMap<>();
    for (int expr = 0; expr < unit.exprs().count(); expr++) {
      if (unit.exprs().offset(expr) >= 0) {
        references.put(unit.exprs().offset(expr), expr);
      }
    }
    return references;
  }
}

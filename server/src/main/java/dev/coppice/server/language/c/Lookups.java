package dev.coppice.server.language.c;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.CForms;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.List;

/** The order in which classes and namespaces are searched for a name. */
record Lookups(Globals globals) {
  private static final String STANDARD = "std";
  private static final int MAX_NESTING = 64;

  Binding bare(Site site) {
    if (site.name().equals(STANDARD) && site.file().language() != Language.C) {
      return Binding.to(new Value.Namespace(STANDARD)).from(STANDARD);
    }
    Binding found = binder().scopes().outwards(site);
    if (!found.isAbsent() || site.spaces() == CForms.LABEL) {
      return found.isAbsent() ? Binding.UNKNOWN : found;
    }
    found = globals.standard(site);
    Decl type = site.scope().enclosingType();
    if (found.isAbsent()
        && type != null
        && site.file().language() != Language.C
        && !binder().scopes().isInHead(type, site)) {
      // Only a member that a macro seems to declare is left.
      found = binder().members().inherited(binder().hierarchy().inside(type), true, site);
    }
    found = found.isAbsent() ? byArguments(site) : found;
    for (Decl scope = site.scope(); found.isAbsent(); scope = scope.scope()) {
      if (scope.kind().isModule() && !site.scope().isInLibrary()) {
        found = globals.elsewhere(pathOf(scope), site);
      }
      if (scope.isFile()) {
        break;
      }
    }
    if (found.isAbsent() && site.scope().kind() == Kind.MACRO) {
      return Binding.UNKNOWN; // It may be a variable at the place of use.
    }
    return found.isAbsent() ? Binding.external(site.name(), "") : found;
  }

  /** What a bare name finds in a class, a definition outside its class, or a namespace. */
  Binding in(Decl scope, Site site) {
    if (scope.kind().isModule()) {
      boolean transparent = !scope.isFile() && scope.has(Flag.TRANSPARENT);
      return transparent ? Binding.ABSENT : inNamespace(scope.qualifiedName(), site);
    }
    Binding parameter = binder().scopes().typeParameterOf(scope, site);
    if (!parameter.isAbsent() || site.file().language() == Language.C) {
      return parameter;
    }
    if (scope.kind() != Kind.EXTENSION) {
      return binder().scopes().isInHead(scope, site) ? parameter : inClass(scope, site);
    }
    int headEnd = scope.unit().decls().headEnd(scope.id());
    return site.offset() < headEnd ? parameter : around(scope, site, 0);
  }

  Binding qualified(String path, Site site) {
    if (site.name().equals(STANDARD) && path.isEmpty()) {
      return bare(site);
    }
    Binding found = inNamespace(path, site);
    if (found.isAbsent() && (path.equals(STANDARD) || path.isEmpty())) {
      Unit library = binder().rules(site.unit()).stubs();
      List<Decl> known =
          library == null ? List.of() : binder().scopes().inNamespace(library, path, site.name());
      return known.isEmpty()
          ? Binding.external(site.name(), path)
          : Binding.ofDecls(known).from(path);
    }
    found = found.isAbsent() ? globals.elsewhere(path, site) : found;
    if (found.isAbsent() && isOpenedByMacro(path)) {
      int dot = path.indexOf('.');
      return qualified(dot < 0 ? "" : path.substring(dot + 1), site);
    }
    return found.isAbsent() ? Binding.external(site.name(), "") : found;
  }

  /** A class's own name, and those of its bases, are among its members. */
  Binding injected(Value object, Site site) {
    if ((site.spaces() & Space.TYPE) != 0) {
      for (Hierarchy.Layer layer : binder().hierarchy().of(object, site.unit()).layers()) {
        if (layer.holder().name().equals(site.name())) {
          return Binding.of(List.of(new Found(layer.holder(), layer.with(), false)));
        }
      }
    }
    return Binding.ABSENT;
  }

  private Binding inClass(Decl type, Site site) {
    Value object = binder().hierarchy().inside(type);
    Binding found = binder().members().inherited(object, true, site);
    if (found.hasDecls()
        && found.first().has(CForms.PRESUMED)
        && !found.first().kind().isFunction()) {
      return Binding.ABSENT;
    }
    boolean ownTemplate = Globals.isSpecialization(type) && type.name().equals(site.name());
    return found.isAbsent() && !(ownTemplate && hasArguments(site))
        ? injected(object, site)
        : found;
  }

  /** Whether template arguments follow the name. They are made right after it, and then applied. */
  private static boolean hasArguments(Site site) {
    Exprs exprs = site.unit().exprs();
    int reference = site.unit().referenceAt(site.offset());
    for (int expr = reference + 1;
        reference >= 0 && expr < Math.min(exprs.count(), reference + MAX_NESTING);
        expr++) {
      if (exprs.op(expr) == Op.APPLY && exprs.first(expr) == reference) {
        return true;
      }
    }
    return false;
  }

  /** Searches the class or namespace that qualifies a definition, and those around it. */
  private Binding around(Decl extension, Site site, int depth) {
    Value home = binder().hierarchy().inside(extension);
    String path = home instanceof Value.Namespace namespace ? namespace.path() : "";
    if (home instanceof Value.Instance object && depth < MAX_NESTING) {
      Decl scope = object.type();
      for (; !scope.kind().isModule(); scope = scope.scope()) {
        Binding found =
            scope.kind() == Kind.EXTENSION ? around(scope, site, depth + 1) : inClass(scope, site);
        if (!found.isAbsent()) {
          return found;
        }
      }
      path = pathOf(scope);
    }
    for (; !path.isEmpty(); path = path.substring(0, Math.max(0, path.lastIndexOf('.')))) {
      Binding found = inNamespace(path, site);
      if (!found.isAbsent()) {
        return found;
      }
    }
    return Binding.ABSENT;
  }

  private Binding inNamespace(String path, Site site) {
    if (site.spaces() == CForms.LABEL) {
      return Binding.ABSENT;
    }
    Binding found = globals.included(path, site);
    if (!found.isAbsent() || site.file().language() == Language.C) {
      return found;
    }
    return binder()
        .scopes()
        .through(
            globals.wildcards(path, site.unit()),
            site,
            wildcard ->
                !wildcard.unit().equals(site.unit())
                    || wildcard.unit().decls().end(wildcard.id()) <= site.offset());
  }

  /** A function in the namespace of one of its arguments' types. */
  private Binding byArguments(Site site) {
    Unit unit = site.unit();
    boolean possible =
        site.file().language() != Language.C
            && site.spaces() == CForms.ORDINARY
            && site.offset() >= 0;
    int reference = possible ? unit.referenceAt(site.offset()) : -1;
    int call =
        reference < 0 || !unit.nameOf(reference).equals(site.name())
            ? -1
            : unit.exprs().second(reference);
    for (int argument : call < 0 ? new int[0] : unit.exprs().operands(call)) {
      Value value = binder().values().of(unit, argument);
      Value target = Conversions.target(binder(), value);
      if ((target == null ? value : target) instanceof Value.Instance object
          && !object.type().isInLibrary()) {
        Decl scope = object.type();
        Binding found =
            binder().scopes().declaredIn(scope, site, decl -> decl.kind() == Kind.FUNCTION);
        while (!scope.kind().isModule()) {
          scope = scope.scope();
        }
        found = found.isAbsent() ? globals.included(pathOf(scope), site) : found;
        if (!found.isAbsent()) {
          return found;
        }
      }
    }
    return Binding.ABSENT;
  }

  private boolean isOpenedByMacro(String path) {
    String outermost = path.contains(".") ? path.substring(0, path.indexOf('.')) : path;
    return binder()
        .once(
            "c opened",
            outermost,
            0,
            false,
            () -> {
              for (var file : globals.declaring("", outermost)) {
                if (Globals.isHeader(file)
                    && file.summary().mentions().mayHold(Keys.hash(outermost))
                    && binder().unit(file).named(outermost).stream()
                        .anyMatch(
                            decl ->
                                decl.kind() == Kind.NAMESPACE
                                    && decl.has(CForms.OPENED_BY_MACRO))) {
                  return true;
                }
              }
              return false;
            });
  }

  private static String pathOf(Decl namespace) {
    return (namespace.has(Flag.TRANSPARENT) ? namespace.owner() : namespace).qualifiedName();
  }

  private Binder binder() {
    return globals.binder();
  }
}

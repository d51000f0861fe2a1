package dev.coppice.server.language.csharp;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.NameRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.csharp.Surroundings.Meaning;
import dev.coppice.worker.facts.CSharpFacts;
import dev.coppice.worker.facts.CSharpFacts.CSharpForm;
import dev.coppice.worker.facts.CSharpFacts.CSharpMark;
import dev.coppice.worker.facts.CSharpFacts.CSharpOperation;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** C#'s names. It turns what the resolver knows of namespaces and usings into declarations. */
final class CSharpNames extends RuleSet implements NameRules {
  private final CSharpResolver resolver;
  private final Map<Decl, Surroundings> surroundings = new HashMap<>();
  private final Cache<Using, Value> targets = binder.cache(Value.UNKNOWN);
  private final Cache<Decl, List<Decl>> parts = binder.cache(List.of());

  CSharpNames(Binder binder, CSharpResolver resolver) {
    super(binder);
    this.resolver = resolver;
  }

  /** The file or namespace that a declaration is or is in. */
  static Decl namespaceOf(Decl decl) {
    return decl.kind().isModule() ? decl : namespaceOf(decl.scope());
  }

  /** {@code [Foo]} means FooAttribute, where there is one. */
  static Binding withAttributeEnding(Site site, Function<Site, Binding> search) {
    if (!site.has(CSharpMark.ATTRIBUTE) || isOpenEnded(site)) {
      return search.apply(site);
    }
    Binding found =
        search.apply(site.asking(site.name() + CSharpFacts.ATTRIBUTE_ENDING, site.spaces()));
    if (found.hasDecls()) {
      return found;
    }
    // A class of the short name counts only if it is an attribute, and so derives from something.
    found = search.apply(site);
    boolean plain = found.hasDecls() && found.first().supertypeExprs().length == 0;
    return plain ? Binding.external(site.name(), "") : found;
  }

  @Override
  public Binding lookup(Site site) {
    Binding found = withAttributeEnding(site, each -> NameRules.super.lookup(each));
    if (!found.hasDecls() && site.name().equals("field")) {
      return backingField(site).or(() -> found);
    }
    boolean qualifies = site.spaces() == (Space.VALUE | Space.TYPE);
    return qualifies && found.hasDecls() ? valueOrItsType(found, site) : found;
  }

  @Override
  public Binding inScope(Decl scope, Site site) {
    if (scope.kind().isModule()) {
      // The surroundings search all the namespaces at once, when the file is reached.
      return scope.isFile() && !scope.isInLibrary() ? outsideTypes(site) : Binding.ABSENT;
    }
    if (scope.kind() == Kind.EXTENSION) {
      // Its members are not in scope, and neither are those of the extended type.
      return scopes.declaredIn(scope, site, each -> !each.kind().canBeSymbol());
    }
    Binding found = NameRules.super.inScope(scope, site).or(() -> inBlocksOf(scope, site));
    return scope.kind().holdsMembers() && cannotBeCalled(found, site) ? Binding.ABSENT : found;
  }

  @Override
  public Binding builtin(Site site) {
    if (site.name().equals("System")) {
      return Binding.to(new Value.Namespace(site.name()));
    }
    if (site.isWritten() && List.of(CSharpFacts.ARRAY, CSharpFacts.NULL).contains(site.name())) {
      return Binding.ABSENT;
    }
    return Binding.ofDecls(
        scopes.inStubs(site).decls().stream().filter(each -> hasArity(each, site)).toList());
  }

  @Override
  public Binding memberOfNamespace(Value.Namespace namespace, Site site) {
    String path = namespace.path();
    return binding(around(site).findIn(path, site.name(), arityAt(site)), site)
        .or(() -> inLibrary(path, path.isEmpty() || CSharpResolver.isStandard(path), site));
  }

  @Override
  public Binding memberOfExternal(Value.External outside, Site site) {
    String origin = outside.origin();
    return inLibrary(origin, site.wants(Space.TYPE) && CSharpResolver.isStandard(origin), site);
  }

  /** The methods of a class's extension blocks, which may be called as its static methods too. */
  Binding inBlocksOf(Decl type, Site site) {
    if (type.kind() != Kind.CLASS || !type.has(Flag.STATIC) || !site.isWritten()) {
      return Binding.ABSENT;
    }
    List<Decl> found = new ArrayList<>();
    for (Decl part : site.wants(Space.CALLABLE) ? parts(type) : List.<Decl>of()) {
      for (Decl each : part.unit().named(site.name())) {
        Decl block = each.scope();
        if (each.kind() == Kind.METHOD
            && block.kind() == Kind.EXTENSION
            && block.scope().equals(part)) {
          found.add(each);
        }
      }
    }
    // Such a call passes the receiver too, so its arguments do not choose among them.
    return found.size() > 1 ? Binding.ofDecls(found).asPossible() : Binding.ofDecls(found);
  }

  /** In a property, {@code field} holds its value. Before C# 14 it was a name like any other. */
  private Binding backingField(Site site) {
    for (Decl scope = site.scope(); !scope.isFile(); scope = scope.scope()) {
      if (scope.kind() == Kind.PROPERTY) {
        return Binding.to(values.writtenType(scope));
      }
    }
    return Binding.ABSENT;
  }

  Surroundings around(Site site) {
    return surroundings.computeIfAbsent(
        namespaceOf(site.scope()), scope -> resolver.around(site.file(), scope.qualifiedName()));
  }

  /** The types whose members {@code using static} brings to a site. */
  List<Value> staticImports(Site site) {
    List<Value> types = new ArrayList<>();
    for (Surroundings.Level level : around(site).levels) {
      for (Using using : level.usings()) {
        if (using.form() == CSharpForm.USING_STATIC) {
          types.add(targets.get(using, () -> target(using, site)));
        }
      }
    }
    return types;
  }

  /** All parts of a partial type, in one order whichever is asked. */
  List<Decl> parts(Decl type) {
    return type.has(CSharpMark.PARTIAL) && type.kind().isClassLike()
        ? parts.get(type, 0, List.of(type), () -> findParts(type))
        : List.of(type);
  }

  /**
   * Whether a declaration takes as many type arguments as a site gives. A method may infer them.
   */
  boolean hasArity(Decl decl, Site site) {
    return (!site.has(CSharpMark.GENERIC) && !decl.kind().isType())
        || hasArity(decl, arityAt(site));
  }

  /** Whether a call found a field or a property that holds no delegate. That hides no method. */
  boolean cannotBeCalled(Binding found, Site site) {
    return site.spaces() == Space.CALLABLE
        && found.hasDecls()
        && !found.first().kind().isFunction()
        && values.of(found) instanceof Value.Instance held
        && calls.signature(held, site.unit()) == null;
  }

  /** Whether a site says no more than a name, as a hidden one or one that completion tries. */
  private static boolean isOpenEnded(Site site) {
    return !site.isWritten() || site.spaces() == Space.ANY;
  }

  private static int arityAt(Site site) {
    if (isOpenEnded(site)) {
      return TypeTable.ANY_ARITY;
    }
    Exprs exprs = site.unit().exprs();
    for (int expr = site.reference();
        site.has(CSharpMark.GENERIC) && expr < exprs.count();
        expr++) {
      if (exprs.is(expr, Op.APPLY) && exprs.first(expr) == site.reference()) {
        return exprs.operands(expr).length;
      }
    }
    return 0;
  }

  private boolean hasArity(Decl decl, int arity) {
    return arity == TypeTable.ANY_ARITY || arity == values.typeParameters(decl).size();
  }

  private Binding inLibrary(String namespace, boolean stubbed, Site site) {
    Binding found = stubbed ? builtin(site).from(namespace) : Binding.ABSENT;
    return found.or(() -> Binding.external(site.name(), namespace));
  }

  /**
   * In {@code Color.Red}, a value named like its type gives way to the type for a static member.
   */
  private Binding valueOrItsType(Binding value, Site site) {
    Unit home = value.first().unit();
    int type = value.first().typeExpr();
    type = home.exprs().is(type, CSharpOperation.NULLABLE) ? home.exprs().operands(type)[0] : type;
    Exprs exprs = site.unit().exprs();
    int next = site.reference() + 1;
    boolean followed =
        next < exprs.count() && exprs.is(next, Op.MEMBER) && exprs.first(next) == site.reference();
    if (type < 0 || !followed || !home.nameOf(type).equals(site.name())) {
      return value;
    }
    Binding named = NameRules.super.lookup(site.asking(site.name(), Space.TYPE));
    List<Decl> found = members.of(values.of(named), Site.of(site.unit(), next)).decls();
    boolean isStatic =
        found.stream().allMatch(each -> each.has(Flag.STATIC) || each.kind().isType());
    return isStatic && !found.isEmpty() ? named : value;
  }

  private Binding outsideTypes(Site site) {
    Meaning meaning = site.wants(Space.TYPE) ? around(site).find(site.name(), arityAt(site)) : null;
    return binding(meaning, site).or(() -> importedStatically(site));
  }

  private Binding importedStatically(Site site) {
    List<Found> found = new ArrayList<>();
    for (Value type : staticImports(site)) {
      found.addAll(members.inherited(type, false, site).found());
    }
    found.removeIf(each -> each.decl().isInLibrary());
    return Binding.of(found);
  }

  private Binding binding(@Nullable Meaning meaning, Site site) {
    if (meaning instanceof Surroundings.Type type) {
      List<Decl> found = decls(type);
      found.removeIf(each -> !type.sure() && !binder.guesses().canLoad(site.file(), each.file()));
      return type.sure() ? Binding.ofDecls(found) : Binding.ofDecls(found).asPossible();
    }
    if (meaning instanceof Surroundings.Namespace namespace) {
      return Binding.to(new Value.Namespace(namespace.path()));
    }
    return meaning instanceof Using alias ? aliased(alias, site) : Binding.ABSENT;
  }

  private Binding aliased(Using using, Site site) {
    Unit unit = current(using.file());
    if (unit == null) {
      return Binder.denoted(target(using, site).asType());
    }
    List<Decl> aliases = scopes.inNamespace(unit, using.within(), using.alias());
    return binder.follow(Binding.ofDecls(aliases).found(), Space.TYPE);
  }

  /** An object of the type that a using names, which may be nested. */
  private Value target(Using using, Site site) {
    Iterator<String> rest = Surroundings.partsOf(using.target());
    Value type = values.of(binding(around(site).follow(rest, false), site));
    while (rest.hasNext()) {
      type = values.of(members.of(type, Site.hidden(rest.next(), Space.TYPE, site.scope())));
    }
    return type.instance();
  }

  private List<Decl> decls(Surroundings.Type type) {
    List<Decl> found = new ArrayList<>();
    for (SourceFile file : type.files()) {
      Unit unit = current(file);
      found.addAll(
          unit == null ? List.of() : scopes.inNamespace(unit, type.namespace(), type.name()));
    }
    found.removeIf(decl -> !decl.kind().isClassLike() || !hasArity(decl, type.arity()));
    return found;
  }

  private List<Decl> findParts(Decl type) {
    List<Decl> found = new ArrayList<>();
    int arity = values.typeParameters(type).size();
    if (type.scope().kind().isModule()) {
      String path = type.scope().qualifiedName();
      var whole = resolver.table.find(path, type.name(), arity, type.file(), Projects.OWN);
      found.addAll(whole == null ? List.of() : decls(whole));
    } else {
      parts(type.scope()).forEach(outer -> found.addAll(outer.declared(type.name())));
    }
    found.removeIf(each -> each.kind() != type.kind() || !hasArity(each, arity));
    return found.contains(type) ? found : List.of(type);
  }

  /** The facts of a file as it is now. The resolver holds the version in which the layout began. */
  private @Nullable Unit current(@Nullable SourceFile file) {
    SourceFile now = file == null ? null : binder.snapshot().file(file.id());
    return now == null ? null : binder.unit(now);
  }
}

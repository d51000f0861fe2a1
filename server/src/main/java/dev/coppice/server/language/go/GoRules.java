package dev.coppice.server.language.go;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.CallRules;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.MemberRules;
import dev.coppice.server.bind.NameRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Scopes;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.bind.UseRules;
import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.ValueRules;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.GoForms;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How Go binds: packages by folder, embedding, composite literals and {@code range}. */
public final class GoRules extends RuleSet
    implements NameRules, MemberRules, ValueRules, CallRules, UseRules {
  private final GoResolver resolver;

  public static Rules of(Binder binder, GoResolver resolver) {
    return new Rules(
        binder,
        Language.GO,
        "go",
        EnumSet.of(Trait.EXTENSIONS, Trait.STATIC_TYPES, Trait.STRUCTURAL_INTERFACES),
        new GoRules(binder, resolver));
  }

  private GoRules(Binder binder, GoResolver resolver) {
    super(binder);
    this.resolver = resolver;
  }

  /** The library's names with an underscore are not in scope in a file. */
  @Override
  public Binding builtin(Site site) {
    return site.offset() >= 0 && site.name().contains("_")
        ? Binding.ABSENT
        : NameRules.super.builtin(site);
  }

  @Override
  public Binding inScope(Decl scope, Site site) {
    Scopes scopes = binder.scopes();
    if (scope.kind().isFunction() && (scope.has(Flag.BODILESS) || scopes.isInHead(scope, site))) {
      return scopes.typeParameterOf(scope, site);
    }
    if (!scope.isFile()) {
      return NameRules.super.inScope(scope, site);
    }
    Unit unit = scope.unit();
    Binding found = scopes.declaredIn(scope, site, decl -> !isMisnamed(decl));
    if (found.isAbsent()) {
      Value.Namespace own = new Value.Namespace(scope.qualifiedName(), unit.file().folder());
      found = memberOfNamespace(own, site);
    }
    for (int i = 0; found.isAbsent() && i < unit.imports().size(); i++) {
      Import each = unit.imports().get(i);
      if (each.form() == GoForms.UNNAMED && site.name().equals(packageName(unit, each))) {
        found = binder.imported(unit, i);
      }
    }
    return found.isAbsent() ? scopes.throughWildcards(scope, site) : found;
  }

  @Override
  public Binding member(Value receiver, Site site) {
    if (site.spaces() == GoForms.KEY) {
      // The fields of another package's struct have capitals, so any other key there is a value.
      boolean isValue =
          receiver instanceof Value.External
              ? !isExported(site.name())
              : container(binder, receiver, site.unit()) != null;
      Site plain = site.asking(site.name(), Space.VALUE);
      return isValue ? lookup(plain) : member(receiver, plain);
    }
    boolean bound = !(receiver instanceof Value.Type);
    Binding found =
        (bound ? receiver : receiver.instance()) instanceof Value.Instance object
            ? new GoMembers(binder).find(object, bound, site)
            : Binding.ABSENT;
    return ofOneBuild(
        binder, found.isAbsent() ? MemberRules.super.member(receiver, site) : found, site);
  }

  @Override
  public Binding memberOfNamespace(Value.Namespace namespace, Site site) {
    List<Decl> found = binder.scopes().globals(namespace, site);
    found.removeIf(decl -> !isAccessible(decl, site));
    return ofOneBuild(binder, Binding.ofDecls(found), site);
  }

  /** The library has {@code slices.Clone} as {@code slices_Clone}. */
  @Override
  public Binding memberOfExternal(Value.External outside, Site site) {
    String stubbed = GoForms.likelyName(outside.name()) + "_" + site.name();
    Binding found = binder.scopes().inStubs(site.asking(stubbed, site.spaces()));
    return found.isAbsent()
        ? NameRules.super.memberOfExternal(outside, site)
        : found.from(outside.origin());
  }

  @Override
  public boolean isAccessible(Decl member, Site site) {
    boolean exported = isExported(member.name());
    if (exported && !GoResolver.isTest(member.file())) {
      return true;
    }
    boolean beside = member.file().folder().equals(site.file().folder());
    return beside && (GoResolver.isTest(site.file()) || !GoResolver.isTest(member.file()));
  }

  @Override
  public List<SourceFile> filesThatSee(List<Decl> subjects, List<SourceFile> files) {
    Decl subject = subjects.get(0);
    if (!isExported(subject.name())) {
      files.removeIf(file -> !file.folder().equals(subject.file().folder()));
    }
    return files;
  }

  @Override
  public Binding imported(Unit unit, Import wanted) {
    GoResolver.GoPackage found = resolver.find(unit.file(), wanted.specifier());
    return found == null
        ? Binding.external(wanted.specifier(), wanted.specifier())
        : Binding.to(new Value.Namespace(found.name(), found.folder()));
  }

  @Override
  public boolean isExtensionOf(Decl extension, Decl type) {
    return type.scope().isFile()
        && extension.file().folder().equals(type.file().folder())
        && extension.unit().root().qualifiedName().equals(type.unit().root().qualifiedName());
  }

  /** A receiver's type parameters have the constraints of its type's. */
  @Override
  public List<Value> supertypes(Decl decl) {
    Decl extension = decl.scope();
    if (decl.kind() == Kind.TYPE_PARAMETER
        && extension.kind() == Kind.EXTENSION
        && binder.hierarchy().inside(extension) instanceof Value.Instance extended) {
      List<Decl> declared = binder.values().typeParameters(extended.type());
      int index = extension.children(Kind.TYPE_PARAMETER).indexOf(decl);
      List<Value> bounds = new ArrayList<>();
      if (index < declared.size()) {
        bounds.addAll(binder.hierarchy().supertypes(declared.get(index)));
      }
      bounds.replaceAll(bound -> extended.with().apply(binder, bound));
      return bounds;
    }
    return MemberRules.super.supertypes(decl);
  }

  /** Whether a type has all the methods of an interface, with signatures that agree. */
  @Override
  public boolean satisfies(Decl type, Decl wantedInterface) {
    return new GoMembers(binder).satisfies(type, wantedInterface);
  }

  @Override
  public Value gathered(Value item, Decl parameter) {
    return binder.values().builtin(GoForms.SLICE, parameter.unit(), item);
  }

  @Override
  public Value nth(Value whole, int index, Unit asker) {
    return whole instanceof Value.External ? whole : Value.UNKNOWN;
  }

  @Override
  public Value special(Unit unit, int expr) {
    int[] operands = unit.exprs().operands(expr);
    if (operands.length == 0) {
      return Value.UNKNOWN;
    }
    Value operand = binder.values().of(unit, operands[0]);
    String name = unit.nameOf(expr);
    if (name.equals(GoForms.INDEX)
        && (operand instanceof Value.Type || operand instanceof Value.Callable)) {
      List<Value> types = binder.values().ofAll(unit, unit.exprs().operands(operands[1]));
      types.replaceAll(Value::instance);
      return binder.values().applied(operand, types);
    }
    return element(binder, operand, name.equals(GoForms.RANGE_KEY) ? 0 : 1, unit);
  }

  /** The first or second value that a loop over a container or an iterator function gives. */
  private static Value element(Binder binder, Value whole, int index, Unit asker) {
    Value.Instance container = container(binder, whole, asker);
    if (container != null) {
      List<Value> held = binder.values().typeArguments(container);
      boolean isPosition = index == 0 && container.type().name().equals(GoForms.SLICE);
      return isPosition ? Value.UNKNOWN : held.get(Math.min(index, held.size() - 1));
    }
    Value callback = parameter(binder, whole, 0, asker);
    if (callback.isKnown()) {
      return parameter(binder, callback, index, asker);
    }
    for (Value other : binder.hierarchy().of(whole, asker).others()) {
      if (other instanceof Value.External outside && outside.arguments().isEmpty()) {
        return other;
      }
    }
    return Value.UNKNOWN;
  }

  private static Value parameter(Binder binder, Value function, int index, Unit asker) {
    Found signature = binder.calls().signature(function, asker);
    List<Decl> parameters = signature == null ? List.of() : binder.calls().parameters(signature);
    return signature == null || index >= parameters.size()
        ? Value.UNKNOWN
        : signature.with().apply(binder, binder.values().of(parameters.get(index)));
  }

  /** The slice, map or channel that a value is underneath, if it is one. */
  private static Value.@Nullable Instance container(Binder binder, Value value, Unit asker) {
    if (value instanceof Value.Instance object
        && object.type().kind() == Kind.STRUCT
        && !object.type().isInLibrary()) {
      return null;
    }
    for (Hierarchy.Layer layer : binder.hierarchy().of(value, asker).layers()) {
      if (layer.holder().isInLibrary() && layer.holder().name().startsWith("_")) {
        return new Value.Instance(layer.holder(), layer.with());
      }
    }
    return null;
  }

  /** Of namesakes in files for different builds, those that are built together with the site. */
  private static Binding ofOneBuild(Binder binder, Binding all, Site site) {
    if (all.found().size() < 2) {
      return all;
    }
    Unit asker = site.unit();
    Build build = binder.once("build", asker, 0, new Build("", "", ""), () -> Build.of(asker));
    List<Found> built = new ArrayList<>(all.found());
    built.removeIf(each -> !each.decl().unit().equals(asker));
    if (built.isEmpty()) {
      built.addAll(all.found());
      built.removeIf(each -> !build.includes(each.decl().unit()));
    }
    return built.isEmpty() ? all : all.narrowedTo(built);
  }

  /** Whether an import's alias bears a guessed name that its package does not have. */
  private boolean isMisnamed(Decl decl) {
    if (decl.kind() != Kind.ALIAS || !decl.has(GoForms.GUESSED)) {
      return false;
    }
    Unit unit = decl.unit();
    String real = packageName(unit, unit.imports().get(unit.exprs().first(decl.valueExpr())));
    return real != null && !real.equals(decl.name());
  }

  private @Nullable String packageName(Unit unit, Import wanted) {
    GoResolver.GoPackage found = resolver.find(unit.file(), wanted.specifier());
    return found == null ? null : found.name();
  }

  private static boolean isExported(String name) {
    return !name.isEmpty() && Character.isUpperCase(name.codePointAt(0));
  }
}

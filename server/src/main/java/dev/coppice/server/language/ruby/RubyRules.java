package dev.coppice.server.language.ruby;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.CompletionRules;
import dev.coppice.server.bind.NameRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.ruby.Constants.Side;
import dev.coppice.server.resolve.Edges;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.RubyFacts.RubyMark;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * How Ruby binds a bare name: local variables, then the receiver's methods; constants by their
 * nesting.
 */
public final class RubyRules extends RuleSet implements NameRules, CompletionRules {
  private final RubyResolver resolver;
  private final RubyMembers methods;

  public static Rules of(Binder binder, RubyResolver resolver) {
    RubyMembers methods = new RubyMembers(binder, resolver);
    return new Rules(
        binder,
        Language.RUBY,
        "",
        Set.of(Trait.NAMED_ARGUMENTS),
        new RubyRules(binder, resolver, methods),
        methods,
        new ViewRules(binder, resolver, methods),
        new RubyValues(binder, methods, resolver.constants()));
  }

  private RubyRules(Binder binder, RubyResolver resolver, RubyMembers methods) {
    super(binder);
    this.resolver = resolver;
    this.methods = methods;
  }

  @Override
  public int nameStart(String text, int wordStart) {
    return wordStart
        - (text.startsWith("@@", wordStart - 2) ? 2 : text.startsWith("@", wordStart - 1) ? 1 : 0);
  }

  @Override
  public int completedSpaces(Site typed, boolean member) {
    return member ? Space.CALLABLE | Space.TYPE : Space.ANY;
  }

  /** The ancestors that no supertype names, such as a concern's class methods. */
  @Override
  public List<Value> impliedReceivers(Decl scope, Site site) {

    List<Value> holders = new ArrayList<>();
    if (scope.kind().isClassLike()) {
      GemMembers gems = methods.gems();
      String path = methods.pathOf(scope);
      holders.add(new Value.Namespace(path));
      for (Side side : gems.chain(new Side(path, true), site.file())) {
        gems.parts(side.path(), site.file()).forEach(part -> holders.add(new Value.Variable(part)));
      }
    }
    return holders;
  }

  @Override
  public List<String> libraryNames(Value.Namespace namespace, Site site, Predicate<String> wanted) {
    return site.wants(Space.TYPE)
        ? List.copyOf(methods.gems().namesIn(namespace.path(), site.file(), wanted))
        : List.of();
  }

  @Override
  public List<String> globalNames(Site site, Predicate<String> wanted) {
    return libraryNames(new Value.Namespace(""), site, wanted);
  }

  @Override
  public Binding imported(Unit unit, Import wanted) {
    List<SourceFile> files = methods.gems().required(unit.file(), wanted);
    return files.isEmpty()
        ? NameRules.super.imported(unit, wanted)
        : Binding.of(binder.unit(files.get(0)).root());
  }

  @Override
  public Binding lookup(Site site) {
    if (RubyMembers.isConstant(site)) {
      return methods.constant(
          table -> table.lookup(methods.nesting(site.scope()), site.name()), site);
    }
    Decl scope = site.scope();
    for (; !scope.isFile() && !scope.kind().isClassLike(); scope = scope.scope()) {
      Binding local = scopes.visibleIn(scope, site);
      if (!local.isAbsent()) {
        return local;
      }
    }
    return scopes.declaredIn(scope, site, decl -> isVariableAt(decl, site)).or(() -> ofSelf(site));
  }

  private Binding ofSelf(Site site) {
    Value self = binder.rules(site.unit()).values().self(site.scope());
    Side side = methods.sideOf(self);
    if (side == null) {
      return topLevel(site).or(() -> methods.ofGems(self, new Side("", false), site));
    }
    Decl method = RubyValues.methodAround(site.scope());
    if (site.name().equals("super")) {
      return methods
          .overridden(self, side, site.asking(method.name(), Space.ANY))
          .or(() -> methods.ofLibrary(side, site));
    }
    boolean inBody = method.kind().isClassLike();
    // A symbol or a block in a class's body is more likely about its objects than about a library's
    // class methods.
    boolean direct = !inBody || (method.equals(site.scope()) && !site.has(RubyMark.BY_SYMBOL));
    Supplier<Binding> ofGems = () -> methods.ofGems(self, side, site);
    return methods
        .methodOf(self, side, site)
        .or(() -> direct ? ofGems.get() : Binding.ABSENT)
        .or(() -> inBody ? ofObjects(self.instance(), side.path(), site) : Binding.ABSENT)
        .or(() -> direct ? Binding.ABSENT : ofGems.get())
        .or(() -> methods.ofHeirs(side, false, site))
        .or(() -> topLevel(site))
        .or(() -> methods.ofLibrary(side, site));
  }

  /**
   * In a class's body, a symbol names a method of its objects. A block may be run on one of them,
   * or in a mixin on a class that includes it.
   */
  private Binding ofObjects(Value object, String path, Site site) {
    Side objects = new Side(path, false);
    Binding found = methods.inherited(object, objects, site);
    boolean sure = site.has(RubyMark.BY_SYMBOL) || site.spaces() == Space.VALUE;
    if (found.isAbsent()
        && (sure || methods.ofGems(object.asType(), new Side(path, true), site).isAbsent())) {
      found = methods.gems().inherited(object, objects, site);
    }
    return (sure ? found : found.asPossible()).or(() -> methods.ofHeirs(objects, true, site));
  }

  /**
   * Methods and variables of the top level. Another file's method is sure only where that is
   * required.
   */
  private Binding topLevel(Site site) {
    Binding own = scopes.declaredIn(site.unit().root(), site, decl -> !decl.has(Flag.LOCAL));
    if (!own.isAbsent()) {
      return own;
    }
    List<Decl> found = scopes.globals(new Value.Namespace(""), site);
    found.removeIf(decl -> !resolver.canLoad(site.file(), decl.file()));
    int[] edges = found.isEmpty() ? new int[0] : binder.edges().of(site.file());
    List<Decl> required = new ArrayList<>(found);
    required.removeIf(
        decl -> Arrays.stream(edges).noneMatch(edge -> Edges.target(edge) == decl.file().id()));
    Binding all = Binding.ofDecls(found);
    return Binding.ofDecls(required)
        .or(() -> site.spaces() == Space.VALUE ? all : all.asPossible());
  }

  private static boolean isVariableAt(Decl decl, Site site) {
    return decl.has(Flag.LOCAL)
        && decl.nameAt() < site.offset()
        && (site.spaces() == Space.VALUE
            || RubyValues.methodAround(site.scope()).equals(decl.scope()));
  }
}

package dev.coppice.server.language.ruby;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.CallRules;
import dev.coppice.server.bind.CompletionRules;
import dev.coppice.server.bind.MemberRules;
import dev.coppice.server.bind.NameRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.bind.UseRules;
import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.ValueRules;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Edges;
import dev.coppice.server.resolve.Preference;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** How Ruby binds: local variables, then the receiver's methods; constants by their nesting. */
public final class RubyRules extends RuleSet
    implements NameRules, MemberRules, ValueRules, CallRules, UseRules, CompletionRules {
  /** Of a module that more files than this reopen, only the main declaration is shown. */
  private static final int MAX_PARTS = 40;

  private final RubyResolver resolver;

  public static Rules of(Binder binder, RubyResolver resolver) {
    return new Rules(
        binder,
        Language.RUBY,
        "",
        EnumSet.of(Trait.NAMED_ARGUMENTS),
        new RubyRules(binder, resolver));
  }

  private RubyRules(Binder binder, RubyResolver resolver) {
    super(binder);
    this.resolver = resolver;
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

  @Override
  public Binding lookup(Site site) {
    RubyMembers members = new RubyMembers(binder, resolver);
    if (isConstant(site)) {
      List<String> nesting = members.nesting(site.scope());
      return members.constant(resolver.constants().lookup(nesting, site.name()), site);
    }
    Decl method = site.scope();
    for (; !method.isFile() && !method.kind().isClassLike(); method = method.scope()) {
      Binding local = binder.scopes().visibleIn(method, site);
      if (!local.isAbsent()) {
        return local;
      }
    }
    boolean overrides = site.name().equals("super");
    Site asked = overrides ? site.asking(methodAround(site.scope()).name(), Space.ANY) : site;
    Binding found = binder.scopes().declaredIn(method, site, decl -> isVariableAt(decl, site));
    found = found.isAbsent() ? ofSelf(members, asked, overrides) : found;
    return found.isAbsent() && !overrides ? topLevel(site) : found;
  }

  @Override
  public Binding member(Value receiver, Site site) {
    RubyMembers members = new RubyMembers(binder, resolver);
    Constants.Side side = members.sideOf(receiver);
    if (side == null) {
      return Binding.UNKNOWN;
    }
    if (isConstant(site)) {
      boolean outside = side.path().isEmpty() && !(receiver instanceof Value.Namespace);
      return members.constant(
          outside ? null : resolver.constants().member(side.path(), site.name()), site);
    }
    Binding found = methodOf(members, receiver, side, site);
    if (found.isAbsent() && !Core.METHODS.contains(site.name())) {
      found = members.ofHeirs(receiver, side, false, site);
    }
    if (found.isAbsent() && side.singleton() && receiver.instance() instanceof Value.Variable) {
      // In a mixin, self.class is a class that includes it.
      found = members.ofHeirs(receiver, new Constants.Side(side.path(), false), true, site);
    }
    return found;
  }

  @Override
  public List<Decl> guess(Unit unit, int reference) {
    return new RubyGuesses(binder, resolver).of(unit, reference).decls();
  }

  @Override
  public Value self(Decl scope) {
    Decl type = scope.enclosingType();
    if (type == null) {
      return Value.UNKNOWN;
    }
    Decl method = methodAround(scope);
    Value object = new Value.Variable(type);
    return method.equals(type) || method.has(Flag.STATIC) ? object.asType() : object;
  }

  @Override
  public Value result(Unit unit, int call) {
    Exprs exprs = unit.exprs();
    int callee = exprs.first(call);
    if (callee < 0 || !exprs.op(callee).isReference()) {
      return CallRules.super.result(unit, call);
    }
    String name = unit.nameOf(callee);
    if (name.equals("new") || name.equals("class") || Core.SAME.contains(name)) {
      Value receiver =
          exprs.op(callee) == Op.MEMBER
              ? binder.values().of(unit, exprs.first(callee))
              : self(unit.decl(exprs.scope(callee)));
      return switch (name) {
        case "new" -> receiver instanceof Value.Type ? receiver.instance() : Value.UNKNOWN;
        case "class" -> receiver instanceof Value.Type ? Value.UNKNOWN : receiver.asType();
        default -> receiver;
      };
    }
    Binding binding = binder.bind(unit, callee);
    return binding.hasDecls() && !binding.first().kind().isFunction()
        ? binder.values().of(binding)
        : CallRules.super.result(unit, call);
  }

  @Override
  public List<Decl> otherParts(Decl type) {
    List<Decl> parts = new ArrayList<>(counterparts(type));
    parts.remove(type);
    return parts;
  }

  @Override
  public List<Decl> counterparts(Decl decl) {
    if (!decl.kind().isClassLike()) {
      return List.of(decl);
    }
    RubyMembers members = new RubyMembers(binder, resolver);
    String path = members.pathOf(decl);
    SourceFile home = resolver.home(path, decl.file());
    Set<Decl> parts =
        new LinkedHashSet<>(home == null ? List.of() : members.declarations(home, path));
    parts.add(decl);
    List<SourceFile> files = resolver.constants().files(path);
    for (SourceFile file : files.size() > MAX_PARTS ? List.<SourceFile>of() : files) {
      parts.addAll(members.declarations(file, path));
    }
    return List.copyOf(parts);
  }

  @Override
  public List<String> otherNames(Decl decl) {
    String name = decl.name();
    if (decl.kind() == Kind.CONSTRUCTOR) {
      return List.of("new");
    }
    return name.endsWith("=") ? List.of(name.substring(0, name.length() - 1)) : List.of();
  }

  @Override
  public Value special(Unit unit, int expr) {
    return new Value.Namespace("");
  }

  private Binding ofSelf(RubyMembers members, Site site, boolean overrides) {
    Value self = self(site.scope());
    Constants.Side side = members.sideOf(self);
    if (side == null) {
      return Binding.ABSENT;
    }
    if (overrides) {
      return members.inherited(self, side, site, true);
    }
    Binding found = methodOf(members, self, side, site);
    // In a class's body, a symbol or a block is as a rule meant for its objects.
    boolean inBody = methodAround(site.scope()).kind().isClassLike();
    Constants.Side objects = new Constants.Side(side.path(), false);
    if (found.isAbsent() && inBody) {
      found = members.inherited(self.instance(), objects, site, false);
      found = found.isAbsent() ? members.ofHeirs(self, objects, true, site) : found;
    }
    return found.isAbsent() ? members.ofHeirs(self, side, false, site) : found;
  }

  private static Binding methodOf(
      RubyMembers members, Value receiver, Constants.Side side, Site site) {
    Binding found = members.inherited(receiver, side, site, false);
    if (found.isAbsent() && side.singleton() && site.name().equals("new")) {
      Site constructor = site.asking("initialize", Space.CALLABLE);
      return members.inherited(
          receiver, new Constants.Side(side.path(), false), constructor, false);
    }
    return found;
  }

  /** Methods and global variables of the top level: the file's own, else those that it requires. */
  private Binding topLevel(Site site) {
    Binding own =
        binder.scopes().declaredIn(site.unit().root(), site, decl -> !decl.has(Flag.LOCAL));
    if (!own.isAbsent()) {
      return own;
    }
    List<Decl> found = binder.scopes().globals(new Value.Namespace(""), site);
    int[] edges = found.size() < 2 ? new int[0] : binder.edges().of(site.file());
    Preference.keep(
        found,
        decl -> Arrays.stream(edges).anyMatch(edge -> Edges.target(edge) == decl.file().id()));
    return Binding.ofDecls(found);
  }

  private static boolean isVariableAt(Decl decl, Site site) {
    return decl.has(Flag.LOCAL)
        && decl.nameAt() < site.offset()
        && (site.spaces() == Space.VALUE || methodAround(site.scope()).equals(decl.scope()));
  }

  /** The method, else the class or the file, that a scope is in. */
  private static Decl methodAround(Decl scope) {
    Decl at = scope;
    while (at.kind() == Kind.FUNCTION && at.name().isEmpty()) {
      at = at.scope();
    }
    return at;
  }

  private static boolean isConstant(Site site) {
    return (site.spaces() & Space.TYPE) != 0 && Character.isUpperCase(site.name().charAt(0));
  }
}

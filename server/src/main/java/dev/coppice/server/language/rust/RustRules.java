package dev.coppice.server.language.rust;

import com.google.common.primitives.Ints;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.CallRules;
import dev.coppice.server.bind.MemberRules;
import dev.coppice.server.bind.NameRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.ValueRules;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.RustForms;
import dev.coppice.worker.facts.Space;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How Rust binds. */
public final class RustRules extends RuleSet
    implements NameRules, MemberRules, ValueRules, CallRules {
  /** Crates whose types have the names and shapes of those in the library. */
  private static final Set<String> LIKE_STANDARD =
      Set.of(
          "std",
          "core",
          "alloc",
          "anyhow",
          "eyre",
          "arrayvec",
          "futures",
          "futures-core",
          "futures-util",
          "hashbrown",
          "indexmap",
          "loom",
          "once_cell",
          "parking_lot",
          "rustc-hash",
          "smallvec");

  private final RustScopes names;

  public static Rules of(Binder binder, RustResolver resolver) {
    return new Rules(
        binder,
        Language.RUST,
        "rust",
        Set.of(Trait.EXTENSIONS, Trait.STATIC_TYPES),
        new RustRules(binder, resolver));
  }

  private RustRules(Binder binder, RustResolver resolver) {
    super(binder);
    names = new RustScopes(resolver);
  }

  @Override
  public Binding lookup(Site site) {
    Binding found = names.lookup(binder, site);
    found = found.isAbsent() ? builtin(site) : found;
    return found.isAbsent() ? Binding.external(site.name(), "") : found;
  }

  @Override
  public Binding builtin(Site site) {
    Unit library = binder.rules(site.unit()).stubs();
    return library == null
        ? Binding.ABSENT
        : binder.scopes().declaredIn(library.root(), site, decl -> decl.kind() != Kind.MODULE);
  }

  @Override
  public Binding member(Value receiver, Site site) {
    if (!receiver.isKnown()) {
      return Binding.UNKNOWN;
    }
    if (receiver instanceof Value.Namespace) {
      return names.global(binder, site);
    }
    if (receiver instanceof Value.Module || receiver instanceof Value.Union) {
      return binder.members().of(receiver, site);
    }
    // Imports must not wait on implementations, whose own heads wait on imports.
    if (receiver instanceof Value.External outside && isPathInto(outside, site)) {
      return memberOfExternal(outside, site);
    }
    Binding variant = RustMembers.variant(receiver, site);
    if (variant.hasDecls()) {
      return variant;
    }
    Integer index = Ints.tryParse(site.name());
    return index == null
        ? RustMembers.find(binder, receiver, site)
        : RustMembers.positional(binder, receiver, index, site.scope());
  }

  @Override
  public Binding memberOfModule(Decl module, Site site) {
    return names.inScope(binder, module, site);
  }

  @Override
  public Binding memberOfExternal(Value.External outside, Site site) {
    Unit library = binder.rules(site.unit()).stubs();
    if (library != null
        && isModule(outside)
        && isPathInto(outside, site)
        && LIKE_STANDARD.contains(outside.origin())) {
      // The library has a module for each crate or module that differs from its top level.
      for (String name : List.of(outside.origin(), outside.name())) {
        for (Decl module : library.root().declared(name)) {
          Binding found =
              binder.scopes().declaredIn(module, site, decl -> module.kind() == Kind.MODULE);
          if (found.hasDecls()) {
            return found.from(outside.origin());
          }
        }
      }
      Binding found = builtin(site);
      if (found.hasDecls()) {
        return found.from(outside.origin());
      }
    }
    return NameRules.super.memberOfExternal(outside, site);
  }

  @Override
  public boolean isAccessible(Decl member, Site site) {
    return member.isInLibrary() || names.isVisible(member, site);
  }

  @Override
  public @Nullable Value delegate(Value receiver, Site site) {
    return RustMembers.target(binder, receiver, site.scope());
  }

  @Override
  public Value result(Unit unit, int call) {
    return RustValues.result(binder, unit, call);
  }

  @Override
  public Value nth(Value whole, int index, Unit asker) {
    return binder.values().of(RustMembers.positional(binder, whole, index, asker.root()));
  }

  @Override
  public Value special(Unit unit, int expr) {
    int[] operands = unit.exprs().operands(expr);
    Decl scope = unit.decl(unit.exprs().scope(expr));
    return switch (unit.nameOf(expr)) {
      case RustForms.CRATE -> module(binder, names.moduleOf(scope).root);
      case RustForms.SELF_MODULE -> new Value.Module(RustScopes.moduleAround(scope));
      case RustForms.SUPER -> parent(binder.values().of(unit, operands[0]));
      case RustForms.GLOBAL -> new Value.Namespace("");
      case RustForms.FIELDS ->
          RustValues.fields(
              binder, unit, operands[0], binder.values().of(unit, operands[1]), scope);
      case RustForms.LITERAL ->
          RustValues.literal(binder, unit, operands[0], unit.exprs().operands(operands[1]));
      case RustForms.FILL -> RustValues.fill(binder, unit, operands[0], operands[1], scope);
      case RustForms.DEREFERENCE -> pointee(binder, binder.values().of(unit, operands[0]), scope);
      default -> Value.UNKNOWN;
    };
  }

  private static boolean isPathInto(Value.External outside, Site site) {
    return site.offset() >= 0
        && ((site.spaces() & (Space.TYPE | Space.MACRO)) != 0
            || ((site.spaces() & Space.VALUE) != 0 && isModule(outside)));
  }

  private static boolean isModule(Value.External outside) {
    return !outside.origin().isEmpty()
        && !outside.name().isEmpty()
        && Character.isLowerCase(outside.name().charAt(0));
  }

  /** References are erased, so a star may only have undone one; members are found either way. */
  private static Value pointee(Binder binder, Value value, Decl asker) {
    Binding field =
        binder.members().inherited(value, true, Site.hidden("__pointee", Space.ANY, asker));
    return field.hasDecls() ? binder.values().of(field) : value;
  }

  private Value parent(Value child) {
    if (!(child instanceof Value.Module module)) {
      return Value.UNKNOWN;
    }
    return module.scope().isFile()
        ? module(binder, names.moduleOf(module.scope()).parent)
        : new Value.Module(RustScopes.moduleAround(module.scope().scope()));
  }

  private static Value module(Binder binder, @Nullable Mod module) {
    Decl decl = RustScopes.declarationOf(binder, module);
    return decl == null ? Value.UNKNOWN : new Value.Module(decl);
  }
}

package dev.coppice.server.language.rust;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.List;

/** The members that macros declare in inherent {@code impl}s, as with those of the integers. */
final class MacroMembers extends RuleSet {
  private final RustTraits traits;
  private final Cache<Decl, List<Decl>> invoked = binder.cache(List.of());

  MacroMembers(Binder binder, RustTraits traits) {
    super(binder);
    this.traits = traits;
  }

  Binding find(Value object, boolean bound, Site site) {
    for (Decl macro : macrosOf(object, site.unit())) {
      List<Decl> named = macro.declared(site.name());
      if (!named.isEmpty()) {
        Decl self = macro.children(Kind.TYPE_PARAMETER).get(0);
        return Binding.of(
            List.of(new Found(named.get(0), Substitution.EMPTY.plus(self, object), bound)));
      }
    }
    return Binding.ABSENT;
  }

  /** The macros that an object's inherent implementations invoke. */
  List<Decl> macrosOf(Value object, Unit asker) {
    List<Decl> macros = new ArrayList<>();
    List<Decl> impls =
        object instanceof Value.Instance instance
            ? hierarchy.extensionsOf(instance.type(), asker)
            : object instanceof Value.External outside && Prelude.isPrimitive(outside.name())
                ? hierarchy.extensionsNamed(outside.name(), asker)
                : List.of();
    for (Decl impl : impls) {
      if (impl.supertypeExprs().length == 0 && traits.applies(impl, object)) {
        macros.addAll(invoked.get(impl, () -> invokedIn(impl)));
      }
    }
    return macros;
  }

  private List<Decl> invokedIn(Decl impl) {
    List<Decl> macros = new ArrayList<>();
    Exprs exprs = impl.unit().exprs();
    for (int expr = 0; expr < exprs.count(); expr++) {
      if (exprs.scope(expr) == impl.id()
          && exprs.op(expr).isReference()
          && exprs.spaces(expr) == Space.MACRO) {
        macros.addAll(binder.bind(impl.unit(), expr).decls());
      }
    }
    macros.removeIf(decl -> decl.kind() != Kind.MACRO);
    return macros;
  }
}

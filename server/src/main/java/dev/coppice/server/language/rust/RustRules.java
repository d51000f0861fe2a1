package dev.coppice.server.language.rust;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Trait;
import dev.coppice.worker.facts.Language;
import java.util.Set;

/** How Rust binds. */
public final class RustRules {
  /** The stubs that stand in for the standard library. */
  static final String STAND_INS = "rust";

  /** The stubs that go with its sources, for what those do not say in so many words. */
  static final String BUILT_IN = "rust-built-in";

  private RustRules() {}

  public static Rules of(Binder binder, RustResolver resolver) {
    RustModules modules = new RustModules(binder, resolver.paths());
    Prelude prelude = new Prelude(binder, modules);
    RustTraits traits = new RustTraits(binder, modules, prelude);
    RustMembers members = new RustMembers(binder, modules, prelude, traits);
    RustValues values = new RustValues(binder, modules, prelude, members, traits);
    return new Rules(
        binder,
        Language.RUST,
        modules.libraries.hasStandard() ? BUILT_IN : STAND_INS,
        Set.of(Trait.EXTENSIONS, Trait.STATIC_TYPES),
        new RustScopes(binder, modules, prelude, traits),
        members,
        values,
        new RustCalls(binder, values, members, traits));
  }
}

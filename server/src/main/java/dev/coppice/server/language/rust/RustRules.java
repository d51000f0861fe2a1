package dev.coppice.server.language.rust;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Trait;
import dev.coppice.worker.facts.Language;
import java.util.Set;

/** How Rust binds. */
public final class RustRules {
  private RustRules() {}

  public static Rules of(Binder binder, RustResolver resolver) {
    RustScopes names = new RustScopes(binder, resolver.paths());
    RustMembers members = new RustMembers(binder, names);
    return new Rules(
        binder,
        Language.RUST,
        "rust",
        Set.of(Trait.EXTENSIONS, Trait.STATIC_TYPES),
        names,
        members,
        new RustValues(binder, names, members));
  }
}

package dev.coppice.server.language.rust;

import dev.coppice.server.bind.Rules;
import dev.coppice.worker.facts.Language;
import java.util.List;
import java.util.Set;

public final class RustRules extends Rules {
  public RustRules(RustResolver resolver) {
    super(List.of(Language.RUST), "", Set.of());
  }
}

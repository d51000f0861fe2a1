package dev.coppice.server.language.go;

import dev.coppice.server.bind.Rules;
import dev.coppice.worker.facts.Language;
import java.util.List;
import java.util.Set;

public final class GoRules extends Rules {
  public GoRules(GoResolver resolver) {
    super(List.of(Language.GO), "", Set.of());
  }
}

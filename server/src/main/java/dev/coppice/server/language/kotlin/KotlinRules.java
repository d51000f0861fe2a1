package dev.coppice.server.language.kotlin;

import dev.coppice.server.bind.Rules;
import dev.coppice.worker.facts.Language;
import java.util.List;
import java.util.Set;

public final class KotlinRules extends Rules {
  public KotlinRules(KotlinResolver resolver) {
    super(List.of(Language.KOTLIN), "", Set.of());
  }
}

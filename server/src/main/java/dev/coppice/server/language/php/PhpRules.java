package dev.coppice.server.language.php;

import dev.coppice.server.bind.Rules;
import dev.coppice.worker.facts.Language;
import java.util.List;
import java.util.Set;

public final class PhpRules extends Rules {
  public PhpRules(PhpResolver resolver) {
    super(List.of(Language.PHP), "", Set.of());
  }
}

package dev.coppice.server.language.script;

import dev.coppice.server.bind.Rules;
import dev.coppice.worker.facts.Language;
import java.util.List;
import java.util.Set;

public final class ScriptRules extends Rules {
  public ScriptRules(ScriptResolver resolver) {
    super(List.of(Language.TYPESCRIPT), "", Set.of());
  }
}

package dev.coppice.server.language.csharp;

import dev.coppice.server.bind.Rules;
import dev.coppice.worker.facts.Language;
import java.util.List;
import java.util.Set;

public final class CSharpRules extends Rules {
  public CSharpRules(CSharpResolver resolver) {
    super(List.of(Language.C_SHARP), "", Set.of());
  }
}

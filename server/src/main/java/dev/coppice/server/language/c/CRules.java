package dev.coppice.server.language.c;

import dev.coppice.server.bind.Rules;
import dev.coppice.worker.facts.Language;
import java.util.List;
import java.util.Set;

public final class CRules extends Rules {
  public CRules(CResolver resolver) {
    super(List.of(Language.CPP), "", Set.of());
  }
}

package dev.coppice.server.language.python;

import dev.coppice.server.bind.Rules;
import dev.coppice.worker.facts.Language;
import java.util.List;
import java.util.Set;

public final class PythonRules extends Rules {
  public PythonRules(PythonResolver resolver) {
    super(List.of(Language.PYTHON), "", Set.of());
  }
}

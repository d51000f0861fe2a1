package dev.coppice.server.language.ruby;

import dev.coppice.server.bind.Rules;
import dev.coppice.worker.facts.Language;
import java.util.List;
import java.util.Set;

public final class RubyRules extends Rules {
  public RubyRules(RubyResolver resolver) {
    super(List.of(Language.RUBY), "", Set.of());
  }
}

package dev.coppice.server.language.web;

import dev.coppice.server.bind.Rules;
import dev.coppice.worker.facts.Language;
import java.util.List;
import java.util.Set;

public final class WebRules extends Rules {
  public WebRules(WebResolver resolver) {
    super(List.of(Language.HTML), "", Set.of());
  }
}

package dev.coppice.server.language.c;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Trait;
import dev.coppice.worker.facts.Language;
import java.util.EnumSet;

/** Puts together how C and C++ bind. */
public final class CRules {
  private CRules() {}

  public static Rules of(Binder binder, CResolver resolver) {
    Likelihoods likelihoods = new Likelihoods(binder, resolver);
    Includes includes = new Includes(binder, resolver, likelihoods);
    Counterparts counterparts = new Counterparts(binder, includes, likelihoods);
    CValues values = new CValues(binder, counterparts);
    Conversions conversions = new Conversions(binder, values);
    Globals globals = new Globals(binder, includes, likelihoods, counterparts, values);
    return new Rules(
        binder,
        Language.CPP,
        "cpp",
        EnumSet.of(Trait.IMPLICIT_SELF, Trait.STATIC_TYPES),
        new Lookups(binder, globals, values),
        new CMembers(binder, includes, likelihoods, conversions),
        values,
        conversions,
        counterparts);
  }
}

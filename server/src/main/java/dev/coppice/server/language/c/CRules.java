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
    SystemIncludes headers = new SystemIncludes(binder, resolver);
    Likelihoods likelihoods = new Likelihoods(binder, resolver, headers);
    Includes includes = new Includes(binder, resolver, likelihoods);
    SystemNames system = new SystemNames(binder, headers, includes, likelihoods);
    StubTypes stubs = new StubTypes(binder, system);
    Counterparts counterparts = new Counterparts(binder, includes, likelihoods, system);
    CValues values = new CValues(binder, counterparts, stubs);
    Conversions conversions = new Conversions(binder, values, stubs);
    Globals globals = new Globals(binder, includes, likelihoods, counterparts, values, system);
    return new Rules(
        binder,
        Language.CPP,
        "cpp",
        EnumSet.of(Trait.IMPLICIT_SELF, Trait.STATIC_TYPES),
        new Lookups(binder, globals, values, system),
        new CMembers(binder, includes, likelihoods, conversions, system, stubs),
        values,
        conversions,
        counterparts,
        system);
  }
}

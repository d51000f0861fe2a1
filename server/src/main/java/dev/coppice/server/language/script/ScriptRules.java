package dev.coppice.server.language.script;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Trait;
import dev.coppice.worker.facts.Language;
import java.util.Set;

/**
 * How JavaScript and TypeScript bind: modules export what they mark, scripts share the globals,
 * declarations of one name merge, and functions and objects gain members by assignment.
 */
public final class ScriptRules {
  private ScriptRules() {}

  public static Rules of(Binder binder, ScriptResolver resolver) {
    LibraryModules libraries = new LibraryModules(binder, resolver);
    Globals globals = new Globals(binder, libraries);
    Merging merging = new Merging(binder, globals);
    ScriptNames names = new ScriptNames(binder, merging, libraries, globals);
    TypeSystem types = new TypeSystem(binder, merging, names);
    return new Rules(
        binder,
        Language.TYPESCRIPT,
        "script",
        Set.of(Trait.EXTENSIONS),
        merging,
        names,
        new ScriptMembers(
            binder, types, names, globals, new Augmentations(types, names, libraries, globals)),
        new AutoImports(binder, names, resolver),
        types.operations,
        types.calling,
        new ScriptCompletion(types, names, globals));
  }
}

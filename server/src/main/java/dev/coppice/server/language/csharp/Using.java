package dev.coppice.server.language.csharp;

import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.CSharpFacts.CSharpForm;
import dev.coppice.worker.facts.Import;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A using directive. As the meaning of a name, it is an alias.
 *
 * @param within the namespace in which it stands
 * @param file the source file that holds it; null where a project file does
 */
record Using(CSharpForm form, String target, String alias, String within, @Nullable SourceFile file)
    implements Surroundings.Meaning {
  /** A file's global usings, or all its others. */
  static List<Using> in(SourceFile file, boolean global) {
    List<Using> usings = new ArrayList<>();
    for (Import each : file.summary().imports().get()) {
      if (!each.implicit() && each.is(CSharpForm.GLOBAL) == global) {
        usings.add(
            new Using(
                each.form(CSharpForm.class), each.specifier(), each.member(), each.within(), file));
      }
    }
    return usings;
  }
}

package dev.coppice.server.language.python;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Context;
import dev.coppice.server.resolve.Convention;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.PythonFacts.PythonForm;
import dev.coppice.worker.facts.PythonFacts.PythonMark;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes a file depend on those of its {@link PytestFixtures}, and on the plugins that it names. */
final class Pytest implements Convention {
  private final PythonResolver resolver;
  private final Function<Context, Binder> binders;

  Pytest(PythonResolver resolver, Function<Context, Binder> binders) {
    this.resolver = resolver;
    this.binders = binders;
  }

  @Override
  public @Nullable Resolution resolve(SourceFile from, Import wanted, Context context) {
    if (wanted.is(PythonForm.PLUGIN)) {
      return resolver.loaded(from, wanted.specifier(), wanted);
    }
    if (!wanted.is(PythonForm.REQUESTED)) {
      return null;
    }
    Binder binder = binders.apply(context);
    Unit unit = binder.unit(from);
    Set<SourceFile> files = new LinkedHashSet<>();
    for (int reference : unit.references(wanted.specifier())) {
      if (unit.exprs().has(reference, PythonMark.REQUEST)) {
        binder.bind(unit, reference).decls().forEach(fixture -> files.add(fixture.file()));
      }
    }
    files.remove(from);
    return Resolution.of(List.copyOf(files), wanted);
  }
}

package dev.coppice.server.language.python;

import com.google.common.base.Suppliers;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.Context;
import dev.coppice.server.resolve.Convention;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.PythonFacts;
import dev.coppice.worker.facts.PythonFacts.PythonForm;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the dotted strings that Django imports edges, in a workspace that uses Django. */
final class Django implements Convention {
  private final Snapshot layout;
  private final PythonResolver resolver;
  private final Supplier<Boolean> imported;
  private final Map<Path, Boolean> required = new ConcurrentHashMap<>();

  Django(Snapshot layout, PythonResolver resolver) {
    this.layout = layout;
    this.resolver = resolver;
    this.imported =
        Suppliers.memoize(
            () -> layout.mentioning(PythonFacts.DJANGO).stream().anyMatch(Django::importsDjango));
  }

  @Override
  public @Nullable Resolution resolve(SourceFile from, Import wanted, Context context) {
    boolean isObject = wanted.is(PythonForm.DJANGO_OBJECT);
    if (!isObject
        && !wanted.is(PythonForm.DJANGO_MODULE)
        && !wanted.is(PythonForm.DJANGO_SETTINGS)) {
      return null;
    }
    String path = wanted.specifier();
    return isUsedBy(from)
        ? resolver.loaded(from, isObject ? path.substring(0, path.lastIndexOf('.')) : path, wanted)
        : Resolution.NOTHING;
  }

  /** Some file imports Django, or a folder above this one has a manage.py or requires Django. */
  boolean isUsedBy(SourceFile file) {
    return imported.get()
        || PathProbe.upwards(layout, file).stream()
            .anyMatch(
                folder ->
                    layout.file(folder.resolve("manage.py")) != null || requiresDjango(folder));
  }

  private boolean requiresDjango(Path folder) {
    return required.computeIfAbsent(
        folder,
        unused ->
            Requirements.of(layout.environment(), folder).stream()
                .anyMatch(PythonFacts.DJANGO::equalsIgnoreCase));
  }

  static boolean importsDjango(SourceFile file) {
    return file.language() == Language.PYTHON
        && file.summary().imports().get().stream()
            .anyMatch(
                each ->
                    !each.implicit()
                        && PythonResolver.topOf(each.specifier()).equals(PythonFacts.DJANGO));
  }
}

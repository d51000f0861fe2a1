package dev.coppice.server.language.outline;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.Feature;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Symbols;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The types and modules that one language can see, by their full names. Lasts for a layout. */
final class DeclaredNames {
  private static final class Known {
    final Map<Language, DeclaredNames> byLanguage = new ConcurrentHashMap<>();
  }

  private final SetMultimap<String, Path> files = LinkedHashMultimap.create();
  private final SetMultimap<String, Path> boundTypes = LinkedHashMultimap.create();
  private final Language language;
  private boolean hasBoundFiles;

  private DeclaredNames(Snapshot layout, Language language) {
    this.language = language;
    for (SourceFile file : layout.files()) {
      if (language.sees(file.language())) {
        add(file);
      }
    }
  }

  static DeclaredNames of(Snapshot layout, Language language) {
    Known known = layout.layoutMemo().get(Known.class, Known::new);
    return known.byLanguage.computeIfAbsent(language, each -> new DeclaredNames(layout, each));
  }

  Set<Path> declaring(String fullName) {
    return files.get(fullName);
  }

  /** Whether it sees any file of a bound language, as Scala sees Java. */
  boolean hasBoundFiles() {
    return hasBoundFiles;
  }

  /** Those of them that may declare a type or a global with a simple name. */
  List<SourceFile> boundFiles(Snapshot snapshot, String name) {
    List<SourceFile> found = snapshot.declaring(Keys.global(Keys.hash(""), Keys.hash(name)));
    found.removeIf(file -> !language.sees(file.language()));
    boundTypes.get(name).stream().map(snapshot::file).filter(Objects::nonNull).forEach(found::add);
    return found;
  }

  private void add(SourceFile file) {
    String packageName = file.summary().packageName();
    boolean isBound = !file.language().has(Feature.OUTLINE);
    hasBoundFiles |= isBound;
    Symbols symbols = file.summary().symbols();
    for (int row = 0; row < symbols.count(); row++) {
      if (symbols.kind(row).isType() || symbols.kind(row).isModule()) {
        String name = symbols.names().get(row);
        if (isBound) {
          boundTypes.put(name, file.path());
        }
        for (int at = symbols.container(row); at >= 0; at = symbols.container(at)) {
          name = symbols.names().get(at) + "." + name;
        }
        files.put(packageName.isEmpty() ? name : packageName + "." + name, file.path());
      }
    }
  }
}

package dev.coppice.server.language.c;

import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.Nearness;
import dev.coppice.worker.facts.CFacts;
import dev.coppice.worker.facts.CFacts.IncludeForm;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The files that are units of C++20 modules, whatever they are called. Immutable once made. */
final class ModuleUnits {
  private final Map<String, List<SourceFile>> importable = new HashMap<>();

  /** The module of each unit, without its partition, by the file's id. */
  private final Map<Integer, String> modules = new HashMap<>();

  ModuleUnits(Snapshot layout) {
    int key = Keys.global(Keys.hash(""), Keys.hash(CFacts.MODULE_UNIT));
    for (SourceFile file : layout.declaring(key)) {
      for (Import each : file.summary().imports().get()) {
        if (each.implicit()) {
          modules.put(file.id(), each.specifier().split(":", -1)[0]);
        }
        if (each.is(IncludeForm.IMPORTABLE_UNIT)) {
          importable.computeIfAbsent(each.specifier(), unused -> new ArrayList<>()).add(file);
        }
      }
    }
  }

  /** The unit that an import names. Of several programs' namesakes, it is the nearest. */
  @Nullable SourceFile find(String name, SourceFile from) {
    return importable.getOrDefault(name, List.of()).stream()
        .min(
            Comparator.comparingInt((SourceFile file) -> -Nearness.shared(file.path(), from.path()))
                .thenComparing(Snapshot.BY_PATH))
        .orElse(null);
  }

  boolean isUnit(SourceFile file) {
    return !modules.isEmpty() && modules.containsKey(file.id());
  }

  /** Whether a file is a unit of a module that another file is no unit of. */
  boolean isForeign(SourceFile unit, SourceFile other) {
    String module = modules.isEmpty() ? null : modules.get(unit.id());
    return module != null && !module.equals(modules.get(other.id()));
  }

  /** Whether a module keeps a declaration from a file. No macro leaves its unit. */
  boolean hides(Decl decl, SourceFile from) {
    if (!isUnit(decl.file()) || decl.file().id() == from.id() || decl.kind() == Kind.NAMESPACE) {
      return false;
    }
    return decl.kind() == Kind.MACRO || (isForeign(decl.file(), from) && !decl.has(Flag.EXPORTED));
  }
}

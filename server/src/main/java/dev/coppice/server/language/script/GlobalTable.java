package dev.coppice.server.language.script;

import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The globals and the ambient modules of some library files, and of all that their directives bring
 * in. The files are read at the first question. Safe for all threads.
 */
final class GlobalTable {
  private record Contents(
      List<Unit> units, Map<String, List<Decl>> byName, List<String> failures) {}

  private final List<Path> entries;
  private @Nullable Contents contents;

  GlobalTable(List<Path> entries) {
    this.entries = entries;
  }

  /** Whether a declaration stands in {@code declare global}, or at the top of what is no module. */
  static boolean isGlobal(Decl decl) {
    Decl scope = decl.scope();
    return scope.isFile()
        ? !decl.isFile() && !decl.has(Flag.PRIVATE | Flag.EXPORTED)
        : scope.kind() == Kind.MODULE && scope.has(Flag.TRANSPARENT);
  }

  /** The declarations of a name, in the order of the files. */
  List<Decl> named(String name, LibraryModules reader) {
    Contents read = contents(reader);
    List<Decl> found = read.byName.getOrDefault(name, List.of());
    if (found.isEmpty()) {
      read.failures.forEach(reader.binder().budget()::note);
    }
    return found;
  }

  Set<String> names(LibraryModules reader) {
    return contents(reader).byName.keySet();
  }

  List<Unit> units(LibraryModules reader) {
    return contents(reader).units;
  }

  private synchronized Contents contents(LibraryModules reader) {
    if (contents == null) {
      Budget own = new Budget(reader.binder().budget());
      List<Unit> units = new ArrayList<>();
      Map<String, List<Decl>> byName = new LinkedHashMap<>();
      Set<SourceFile> seen = new HashSet<>();
      for (List<Path> wave = entries; !wave.isEmpty(); ) {
        List<Path> next = new ArrayList<>();
        for (SourceFile file : reader.read(wave, own)) {
          if (seen.add(file)) {
            Unit unit = reader.binder().snapshot().unit(file, own);
            units.add(unit);
            collect(unit.root(), byName);
            next.addAll(reader.referredToBy(unit));
          }
        }
        wave = next;
      }
      contents = new Contents(units, byName, own.causes());
    }
    return contents;
  }

  private static void collect(Decl scope, Map<String, List<Decl>> byName) {
    for (Decl decl : scope.children()) {
      if (!decl.name().isEmpty() && decl.has(Space.ANY) && isGlobal(decl)) {
        byName.computeIfAbsent(decl.name(), unused -> new ArrayList<>(2)).add(decl);
      }
      if (decl.kind() == Kind.MODULE && decl.has(Space.MODULE | Flag.TRANSPARENT)) {
        collect(decl, byName);
      }
    }
  }
}

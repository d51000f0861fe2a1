package dev.coppice.server.language.kotlin;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.java.JavaResolver;
import dev.coppice.server.resolve.Nearness;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.server.resolve.Resolver;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.KotlinForms;
import dev.coppice.worker.facts.Symbols;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Finds top-level functions and properties, and leaves types to Java's table of packages. */
public final class KotlinResolver implements Resolver {
  /** Of the uses of one name in a file, no more than these are bound to find its edges. */
  private static final int MAX_USES = 32;

  private final JavaResolver types;
  private final Supplier<Binder> binders;

  /** The files that declare a top-level function or property, by its name. */
  private final Map<String, List<SourceFile>> callables = new HashMap<>();

  public KotlinResolver(JavaResolver types, Supplier<Binder> binders) {
    this.types = types;
    this.binders = binders;
    for (SourceFile file : types.kotlinFiles()) {
      for (String name : callablesOf(file)) {
        callables.computeIfAbsent(name, unused -> new ArrayList<>(1)).add(file);
      }
    }
  }

  /** The names of a file's top-level functions and properties. */
  static Set<String> callablesOf(SourceFile file) {
    Set<String> names = new LinkedHashSet<>();
    Symbols symbols = file.summary().symbols();
    for (int row = 0; row < symbols.count(); row++) {
      if (symbols.container(row) < 0 && !symbols.kind(row).isType()) {
        names.add(symbols.names().get(row));
      }
    }
    return names;
  }

  @Override
  public Resolution resolve(SourceFile from, Import wanted) {
    return switch (wanted.form()) {
      case KotlinForms.FACADE -> Resolution.NOTHING;
      case KotlinForms.CALLABLE -> mentioned(from, wanted);
      default -> wanted.implicit() ? types.resolve(from, wanted) : imported(from, wanted);
    };
  }

  /** Of the files with overloads, those that the importer uses; if it uses none, the nearest. */
  private Resolution imported(SourceFile from, Import wanted) {
    Resolution type = types.resolve(from, wanted);
    int dot = wanted.specifier().lastIndexOf('.');
    String name = wanted.specifier().substring(dot + 1);
    String packageName = wanted.specifier().substring(0, Math.max(dot, 0));
    List<SourceFile> files = new ArrayList<>(callables.getOrDefault(name, List.of()));
    files.removeIf(file -> !file.summary().packageName().equals(packageName));
    if (files.isEmpty() || type instanceof Resolution.Files) {
      return type;
    }
    files.sort(Snapshot.BY_PATH);
    List<SourceFile> used = files.size() == 1 ? files : used(from, name);
    return Resolution.of(used.isEmpty() ? List.of(Nearness.nearest(files, from)) : used, wanted);
  }

  private Resolution mentioned(SourceFile from, Import wanted) {
    List<SourceFile> files = callables.get(wanted.specifier());
    if (files == null) {
      return Resolution.NOTHING;
    }
    Set<String> visible = new HashSet<>(types.onDemand(from));
    visible.add(from.summary().packageName());
    for (SourceFile file : files) {
      if (file.id() != from.id() && visible.contains(file.summary().packageName())) {
        return Resolution.of(used(from, wanted.specifier()), wanted);
      }
    }
    return Resolution.NOTHING;
  }

  /** Only the binder can tell an extension from a member, and so this takes the facts. */
  private List<SourceFile> used(SourceFile from, String name) {
    Binder binder = binders.get();
    Unit unit = binder.unit(from);
    List<SourceFile> files = new ArrayList<>();
    int[] uses = unit.references(name);
    for (int i = 0; i < Math.min(uses.length, MAX_USES); i++) {
      boolean inImport = unit.decls().kind(unit.exprs().scope(uses[i])) == Kind.ALIAS;
      Binding use = inImport ? Binding.ABSENT : binder.bind(unit, uses[i]);
      if (use.hasDecls() && use.first().scope().isFile() && !use.first().isInLibrary()) {
        if (!files.contains(use.first().file())) {
          files.add(use.first().file());
        }
      }
    }
    return files;
  }
}

package dev.coppice.server.language.java;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Standing;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Nearness;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.server.resolve.Resolver;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.JavaForms;
import dev.coppice.worker.facts.KotlinForms;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.facts.Symbols;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds Java's and Kotlin's types by the package that their files declare, wherever those lie. */
public final class JavaResolver implements Resolver {
  private record OnDemand(SourceFile file, List<String> packages) {}

  private final Snapshot layout;
  private final Supplier<Binder> binders;
  private final Map<String, Map<String, List<SourceFile>>> packages = new HashMap<>();
  private final Set<String> packageRoots = new HashSet<>();
  private final Set<String> memberTypes = new HashSet<>();

  private final List<SourceFile> kotlinFiles = new ArrayList<>();

  /** Of the file asked about last, since its mentions are resolved one after another. */
  private volatile @Nullable OnDemand recent;

  public JavaResolver(Snapshot layout, Supplier<Binder> binders) {
    this.layout = layout;
    this.binders = binders;
    for (SourceFile file : layout.files()) {
      if (file.language() == Language.JAVA) {
        add(file);
      } else if (file.language() == Language.KOTLIN) {
        add(file);
        kotlinFiles.add(file);
        typesOf(file).computeIfAbsent(facadeOf(file), unused -> new ArrayList<>(1)).add(file);
      }
    }
    for (String name : packages.keySet()) {
      packageRoots.add(name.substring(0, (name + ".").indexOf('.')));
    }
  }

  @Override
  public Resolution resolve(SourceFile from, Import wanted) {
    String name = wanted.specifier();
    if (wanted.implicit() && name.indexOf('.') < 0) {
      SourceFile file = mentioned(from, wanted);
      return file == null ? Resolution.NOTHING : Resolution.of(file, wanted);
    }
    // The type may be any part but the first: those after it are its members.
    for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
      int end = name.indexOf('.', dot + 1);
      String type = name.substring(dot + 1, end < 0 ? name.length() : end);
      SourceFile file = find(name.substring(0, dot), type, from);
      if (file != null) {
        return Resolution.of(file, wanted);
      }
    }
    String outer = packageOf(name, wanted.form() == JavaForms.ON_DEMAND);
    if (!packages.containsKey(outer)) {
      boolean mayBeField = wanted.implicit() && outer.indexOf('.') < 0;
      return mayBeField ? Resolution.NOTHING : new Resolution.External(outer);
    }
    return outer.equals(name)
        ? Resolution.NOTHING
        : new Resolution.Unresolved("no file of package " + outer + " declares it", false);
  }

  /** The file that declares a top-level type; of several, that of the nearest source set. */
  @Nullable SourceFile find(String packageName, String type, SourceFile from) {
    List<SourceFile> files = packages.getOrDefault(packageName, Map.of()).get(type);
    if (files == null || files.size() == 1) {
      return files == null ? null : files.get(0);
    }
    List<SourceFile> visible = new ArrayList<>(files);
    if (layout.standing(from) != Standing.TEST) {
      visible.removeIf(file -> layout.standing(file) == Standing.TEST);
    }
    visible = visible.isEmpty() ? new ArrayList<>(files) : visible;
    visible.sort(Snapshot.BY_PATH);
    return Nearness.nearest(visible, from);
  }

  /** In no particular order. */
  public List<SourceFile> kotlinFiles() {
    return kotlinFiles;
  }

  /** The class in which Java finds a Kotlin file's top-level functions and properties. */
  static String facadeOf(SourceFile file) {
    for (Import each : file.summary().imports().get()) {
      if (each.form() == KotlinForms.FACADE) {
        return each.specifier();
      }
    }
    return Accessors.capitalized(file.stem().replaceAll("[^\\p{L}\\p{N}_]", "_")) + "Kt";
  }

  boolean startsAPackage(String name) {
    return packageRoots.contains(name);
  }

  private @Nullable SourceFile mentioned(SourceFile from, Import wanted) {
    String name = wanted.specifier();
    SourceFile file = find(from.summary().packageName(), name, from);
    for (String each : file == null ? onDemand(from) : List.<String>of()) {
      file = file == null ? find(each, name, from) : file;
    }
    return file == null && memberTypes.contains(name) ? inherited(from, wanted) : file;
  }

  /** A member type that is inherited or imported on demand takes the binder, and so the facts. */
  private @Nullable SourceFile inherited(SourceFile from, Import wanted) {
    Binder binder = binders.get();
    Unit unit = binder.unit(from);
    int offset = unit.lines().offsetOf(wanted.range().line(), wanted.range().column());
    for (int reference : unit.references(wanted.specifier())) {
      if (unit.exprs().offset(reference) == offset) {
        Binding type = binder.candidates(unit, reference, Space.TYPE);
        return type.hasDecls() && !type.first().isInLibrary() ? type.first().file() : null;
      }
    }
    return null;
  }

  /** The packages and types that a file imports whole. Leave the list unchanged. */
  public List<String> onDemand(SourceFile from) {
    OnDemand known = recent;
    if (known == null || known.file != from) {
      known = new OnDemand(from, new ArrayList<>());
      for (Import each : from.summary().imports().get()) {
        if (each.form() == JavaForms.ON_DEMAND) {
          known.packages.add(each.specifier());
        }
      }
      known.packages.add("java.lang");
      recent = known;
    }
    return known.packages;
  }

  private Map<String, List<SourceFile>> typesOf(SourceFile file) {
    return packages.computeIfAbsent(file.summary().packageName(), unused -> new HashMap<>());
  }

  private void add(SourceFile file) {
    Map<String, List<SourceFile>> types = typesOf(file);
    Symbols symbols = file.summary().symbols();
    for (int row = 0; row < symbols.count(); row++) {
      if (symbols.kind(row).isType()) {
        String name = symbols.names().get(row);
        if (symbols.container(row) < 0) {
          types.computeIfAbsent(name, unused -> new ArrayList<>(1)).add(file);
        } else {
          memberTypes.add(name);
        }
      }
    }
  }

  /** The parts of a dotted name before the first that looks like a type's. */
  private static String packageOf(String name, boolean mayBeWhole) {
    for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
      if (dot + 1 < name.length() && Character.isUpperCase(name.charAt(dot + 1))) {
        return name.substring(0, dot);
      }
    }
    return mayBeWhole || name.indexOf('.') < 0 ? name : name.substring(0, name.lastIndexOf('.'));
  }
}

package dev.coppice.server.language.csharp;

import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.Nearness;
import dev.coppice.worker.facts.CSharpForms;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Symbols;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The files that declare each type of each namespace, from summaries alone. Safe for all threads.
 */
final class TypeTable {
  static final int ANY_ARITY = -1;

  private final Projects projects;
  private final Map<String, Map<String, List<SourceFile>>> namespaces = new HashMap<>();

  /** For each namespace, a file from each project that has it or one within it. */
  private final Map<String, List<SourceFile>> witnesses = new HashMap<>();

  private final Set<String> nestedTypes = new HashSet<>();

  /** For each file, the form in which it declares each of its types. */
  private final Map<Integer, Map<String, Integer>> forms = new ConcurrentHashMap<>();

  TypeTable(Snapshot layout, Projects projects) {
    this.projects = projects;
    for (SourceFile file : layout.files(Set.of(Language.C_SHARP))) {
      add(file);
    }
  }

  static String join(String outer, String name) {
    return outer.isEmpty() ? name : outer + "." + name;
  }

  static String outerOf(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('.')));
  }

  boolean isNamespace(String path) {
    return witnesses.containsKey(path);
  }

  /** Whether a project within reach has it. Another's namespace must not hide a type. */
  boolean isNamespace(String path, SourceFile from, int reach) {
    for (SourceFile file : witnesses.getOrDefault(path, List.of())) {
      if (projects.distance(from, file) <= reach) {
        return true;
      }
    }
    return false;
  }

  boolean isNestedType(String name) {
    return nestedTypes.contains(name);
  }

  /**
   * The files of a type's parts, the one named after it first. Of namesakes, it is the nearest
   * within a project distance.
   */
  List<SourceFile> find(String namespace, String name, int arity, SourceFile from, int reach) {
    List<SourceFile> all = namespaces.getOrDefault(namespace, Map.of()).get(name);
    if (all == null) {
      return List.of();
    }
    String type = join(namespace, CSharpForms.withArity(name, arity));
    List<SourceFile> nearest = new ArrayList<>();
    for (SourceFile file : all) {
      int form = arity == ANY_ARITY ? CSharpForms.WHOLE_TYPE : formOf(file, type);
      if (form == CSharpForms.FILE_TYPE && file.id() == from.id()) {
        return List.of(file);
      }
      if (form == CSharpForms.WHOLE_TYPE || form == CSharpForms.PARTIAL_TYPE) {
        int distance = projects.distance(from, file);
        if (distance < reach) {
          reach = distance;
          nearest.clear();
        }
        if (distance == reach) {
          nearest.add(file);
        }
      }
    }
    if (nearest.size() < 2) {
      return nearest;
    }
    SourceFile best = Nearness.nearest(nearest, from);
    if (formOf(best, type) != CSharpForms.PARTIAL_TYPE) {
      return List.of(best);
    }
    nearest.removeIf(
        file ->
            formOf(file, type) != CSharpForms.PARTIAL_TYPE
                || projects.distance(best, file) != Projects.OWN);
    nearest.sort((a, b) -> Boolean.compare(b.stem().equals(name), a.stem().equals(name)));
    return nearest;
  }

  private int formOf(SourceFile file, String type) {
    return forms.computeIfAbsent(file.id(), unused -> formsIn(file)).getOrDefault(type, -1);
  }

  private static Map<String, Integer> formsIn(SourceFile file) {
    Map<String, Integer> found = new HashMap<>(2);
    for (Import each : file.summary().imports().get()) {
      if (each.form() >= CSharpForms.WHOLE_TYPE) {
        found.put(join(each.within(), each.specifier()), each.form());
      }
    }
    return found;
  }

  private void add(SourceFile file) {
    Symbols symbols = file.summary().symbols();
    Map<Integer, String> paths = new HashMap<>(Map.of(-1, ""));
    for (int row = 0; row < symbols.count(); row++) {
      Kind kind = symbols.kind(row);
      if (kind != Kind.NAMESPACE && !kind.isType()) {
        continue;
      }
      String name = symbols.names().get(row);
      String outer = paths.get(symbols.container(row));
      if (outer == null) {
        nestedTypes.add(name);
      } else if (kind == Kind.NAMESPACE) {
        paths.put(row, join(outer, name));
        for (String path = join(outer, name); !path.isEmpty(); path = outerOf(path)) {
          List<SourceFile> files = witnesses.computeIfAbsent(path, unused -> new ArrayList<>());
          if (files.isEmpty()
              || projects.distance(files.get(files.size() - 1), file) != Projects.OWN) {
            files.add(file);
          }
        }
      } else {
        List<SourceFile> files =
            namespaces
                .computeIfAbsent(outer, unused -> new HashMap<>())
                .computeIfAbsent(name, unused -> new ArrayList<>(1));
        if (files.isEmpty() || files.get(files.size() - 1) != file) {
          files.add(file);
        }
      }
    }
  }
}

package dev.coppice.server.language.csharp;

import com.google.common.primitives.Ints;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.CSharpForms;
import dev.coppice.worker.facts.Import;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The namespaces and usings around a place in a file, in the order in which C# searches them. Edges
 * and bindings both ask it, so they agree. Immutable.
 */
final class Surroundings {
  /** What a name stands for. */
  sealed interface Meaning {}

  record Type(String namespace, String name, int arity, List<SourceFile> files)
      implements Meaning {}

  record Namespace(String path) implements Meaning {}

  record Alias(Using using) implements Meaning {}

  /** A namespace, and the usings that stand in it with the namespaces that they open. */
  record Level(String namespace, List<Using> usings, List<String> opened) {}

  final SourceFile file;
  final String within;
  final List<Level> levels = new ArrayList<>();
  private final TypeTable table;

  Surroundings(TypeTable table, SourceFile file, String within, List<Using> globalUsings) {
    this.table = table;
    this.file = file;
    this.within = within;
    List<Using> usings = new ArrayList<>();
    for (Import each : file.summary().imports().get()) {
      if (!each.implicit()) {
        usings.add(new Using(each.form(), each.specifier(), each.member(), each.within(), file));
      }
    }
    usings.addAll(globalUsings);
    for (String path = within; ; path = TypeTable.outerOf(path)) {
      levels.add(level(path, usings));
      if (path.isEmpty()) {
        break;
      }
    }
  }

  /** A project that is not referenced comes last, as references may be hidden from Coppice. */
  @Nullable Meaning find(String name, int arity) {
    Meaning found = find(name, arity, Projects.REFERENCED);
    return found != null ? found : find(name, arity, Projects.UNRELATED);
  }

  @Nullable Meaning findIn(String namespace, String name, int arity) {
    return findIn(namespace, name, arity, Projects.UNRELATED);
  }

  /** Follows a name, spelt as in a mention, up to its first type. */
  @Nullable Meaning follow(String dotted) {
    return follow(dotted, true);
  }

  /** The same for the target of a using, which no alias beside it can start. */
  @Nullable Meaning followTarget(String dotted) {
    return follow(dotted, false);
  }

  /** The namespace that a plain using opens, if the workspace has it. */
  @Nullable String opened(String target, String from) {
    while (!from.isEmpty() && !table.isNamespace(TypeTable.join(from, target))) {
      from = TypeTable.outerOf(from);
    }
    String path = TypeTable.join(from, target);
    return table.isNamespace(path) ? path : null;
  }

  private @Nullable Meaning follow(String dotted, boolean aliases) {
    Meaning found = null;
    for (String part : dotted.split("\\.", -1)) {
      int tick = part.indexOf('`');
      String name = tick < 0 ? part : part.substring(0, tick);
      int arity = tick < 0 ? 0 : arityIn(part.substring(tick + 1));
      found =
          found instanceof Namespace outer ? findIn(outer.path, name, arity) : find(name, arity);
      if (found instanceof Alias alias) {
        found = aliases ? followTarget(alias.using.target()) : findIn("", name, arity);
      }
      if (!(found instanceof Namespace)) {
        break;
      }
    }
    return found;
  }

  private static int arityIn(String digits) {
    Integer arity = Ints.tryParse(digits);
    return arity == null ? 0 : arity;
  }

  private @Nullable Meaning find(String name, int arity, int reach) {
    for (Level level : levels) {
      Meaning found = findIn(level.namespace, name, arity, reach);
      for (Using using : level.usings) {
        if (found == null && arity <= 0 && using.alias().equals(name)) {
          found = new Alias(using);
        }
      }
      for (String opened : level.opened) {
        found = found == null ? typeIn(opened, name, arity, reach) : found;
      }
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  private @Nullable Meaning findIn(String namespace, String name, int arity, int reach) {
    Meaning type = typeIn(namespace, name, arity, reach);
    if (type != null || arity > 0) {
      return type;
    }
    String path = TypeTable.join(namespace, name);
    return table.isNamespace(path, file, reach) ? new Namespace(path) : null;
  }

  private @Nullable Meaning typeIn(String namespace, String name, int arity, int reach) {
    List<SourceFile> files = table.find(namespace, name, arity, file, reach);
    return files.isEmpty() ? null : new Type(namespace, name, arity, files);
  }

  private Level level(String namespace, List<Using> all) {
    Level level = new Level(namespace, new ArrayList<>(), new ArrayList<>());
    for (Using using : all) {
      if (using.within().equals(namespace)) {
        String opened =
            using.form() == CSharpForms.USING ? opened(using.target(), namespace) : null;
        if (opened != null) {
          level.opened.add(opened);
        } else if (using.form() != CSharpForms.USING) {
          level.usings.add(using);
        }
      }
    }
    return level;
  }
}

package dev.coppice.server.language.csharp;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.CSharpFacts.CSharpForm;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The namespaces and usings around a place in a file, in the order in which C# searches them. Edges
 * and bindings both ask it, so they agree. Immutable.
 */
final class Surroundings {
  /** What a name stands for. */
  sealed interface Meaning permits Type, Namespace, Using {}

  /**
   * A type that stands directly in a namespace.
   *
   * @param sure false where the project files do not say that this is the one meant
   */
  record Type(String namespace, String name, int arity, List<SourceFile> files, boolean sure)
      implements Meaning {}

  record Namespace(String path) implements Meaning {}

  /** A namespace, the aliases and static usings in it, and what its plain usings open. */
  record Level(String namespace, List<Using> usings, List<String> opened) {}

  final SourceFile file;
  final String within;
  final List<Level> levels = new ArrayList<>();
  private final TypeTable table;

  Surroundings(TypeTable table, SourceFile file, String within, List<Using> globalUsings) {
    this.table = table;
    this.file = file;
    this.within = within;
    List<Using> usings = Using.in(file, false);
    usings.addAll(globalUsings);
    for (String path = within; ; path = TypeTable.outerOf(path)) {
      levels.add(level(path, usings));
      if (path.isEmpty()) {
        break;
      }
    }
  }

  static Iterator<String> partsOf(String dotted) {
    return Splitter.on('.').split(dotted).iterator();
  }

  /** A project that is not referenced comes last. A build script may add the reference. */
  @Nullable Meaning find(String name, int arity) {
    Meaning found = find(name, arity, Projects.REFERENCED);
    return found != null ? found : find(name, arity, Projects.UNRELATED);
  }

  @Nullable Meaning findIn(String namespace, String name, int arity) {
    return findIn(namespace, name, arity, Projects.UNRELATED);
  }

  /**
   * Follows the parts of a dotted name up to its first type, and leaves the rest.
   *
   * @param aliases false for the target of a using, which no alias beside it can start
   */
  @Nullable Meaning follow(Iterator<String> parts, boolean aliases) {
    Meaning found = null;
    do {
      String part = parts.next();
      int tick = part.indexOf('`');
      String name = tick < 0 ? part : part.substring(0, tick);
      int arity =
          tick < 0 ? 0 : Objects.requireNonNullElse(Ints.tryParse(part.substring(tick + 1)), 0);
      found =
          found instanceof Namespace outer ? findIn(outer.path, name, arity) : find(name, arity);
      if (found instanceof Using alias) {
        found = aliases ? follow(partsOf(alias.target()), false) : findIn("", name, arity);
      }
    } while (found instanceof Namespace && parts.hasNext());
    return found;
  }

  /** The namespace that a plain using opens, if the workspace has it. */
  @Nullable String opened(String target, String from) {
    while (!from.isEmpty() && !table.isNamespace(TypeTable.join(from, target))) {
      from = TypeTable.outerOf(from);
    }
    String path = TypeTable.join(from, target);
    return table.isNamespace(path) ? path : null;
  }

  private @Nullable Meaning find(String name, int arity, int reach) {
    for (Level level : levels) {
      Meaning found = findIn(level.namespace, name, arity, reach);
      for (Using using : level.usings) {
        if (found == null && arity <= 0 && using.alias().equals(name)) {
          found = using;
        }
      }
      for (String opened : level.opened) {
        found = found == null ? table.find(opened, name, arity, file, reach) : found;
      }
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  private @Nullable Meaning findIn(String namespace, String name, int arity, int reach) {
    Meaning type = table.find(namespace, name, arity, file, reach);
    if (type != null || arity > 0) {
      return type;
    }
    String path = TypeTable.join(namespace, name);
    return table.isNamespace(path, file, reach) ? new Namespace(path) : null;
  }

  private Level level(String namespace, List<Using> all) {
    Level level = new Level(namespace, new ArrayList<>(), new ArrayList<>());
    for (Using using : all) {
      if (!using.within().equals(namespace)) {
        continue;
      }
      if (using.form() == CSharpForm.USING) {
        Optional.ofNullable(opened(using.target(), namespace)).ifPresent(level.opened::add);
      } else {
        level.usings.add(using);
      }
    }
    return level;
  }
}

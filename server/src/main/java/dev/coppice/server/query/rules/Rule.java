package dev.coppice.server.query.rules;

import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Feature;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Language;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One of a project's rules, for one layout.
 *
 * @param reason what to append to a message: the project's own words, or nothing
 * @param except the files whose imports it lets pass
 * @param kinds the edges that it is about
 */
record Rule(String name, String reason, Selection except, Set<EdgeKind> kinds, Demand demand) {
  boolean governs(SourceFile file) {
    return demand.governs(file) && !except.has(file);
  }

  /**
   * Whether it is about an edge. What a rule says of a declaration file holds for the script behind
   * it too, which is judged for itself only where the rule is silent on that.
   */
  boolean judges(Dependency edge) {
    SourceFile declaration = edge.declaration();
    return kinds.contains(edge.step().kind())
        && (declaration == null || !demand.decides(declaration));
  }

  /** What a rule asks for. */
  sealed interface Demand {
    /** Whether any import of this file could break it. */
    boolean governs(SourceFile file);

    /** Whether its patterns settle all that there is to say of an import of a file. */
    boolean decides(SourceFile target);

    /** What is wrong with one edge of a governed file, taken by itself. */
    default @Nullable String objection(SourceFile from, SourceFile to) {
      return null;
    }
  }

  /** The highest first. A file lies in the first layer that selects it. */
  record Layers(List<Selection> layers) implements Demand {
    @Override
    public boolean governs(SourceFile file) {
      return layerOf(file) > 0;
    }

    @Override
    public boolean decides(SourceFile target) {
      return layers.stream().anyMatch(layer -> layer.mentions(target));
    }

    @Override
    public @Nullable String objection(SourceFile from, SourceFile to) {
      int own = layerOf(from);
      int other = layerOf(to);
      return other < 0 || other >= own
          ? null
          : layers.get(own).module(from) + " lies below " + layers.get(other).module(to);
    }

    int layerOf(SourceFile file) {
      for (int i = 0; i < layers.size(); i++) {
        if (layers.get(i).has(file)) {
          return i;
        }
      }
      return -1;
    }
  }

  record Forbidden(Selection importers, Selection files, List<Glob> packages) implements Demand {
    @Override
    public boolean governs(SourceFile file) {
      return importers.has(file);
    }

    @Override
    public boolean decides(SourceFile target) {
      return files.mentions(target);
    }

    @Override
    public @Nullable String objection(SourceFile from, SourceFile to) {
      return files.has(to) ? "it is forbidden in " + importers : null;
    }

    /** A package's name forbids all that lies in it, as its language spells that. */
    boolean forbids(Language language, String name, Import wanted) {
      String full = wanted.specifier();
      boolean dotted = !language.has(Feature.PATH_IMPORTS);
      // A scheme, as in node:fs, may be left out. An imported member may be a module itself.
      List<String> names = new ArrayList<>(List.of(name, full, name.replaceFirst("^node:", "")));
      if (dotted && !wanted.member().isEmpty()) {
        names.add(full + "." + wanted.member());
      }
      for (int end = 1; dotted && end < full.length(); end++) {
        if (".:\\".indexOf(full.charAt(end)) >= 0) {
          names.add(full.substring(0, end));
        }
      }
      boolean forbidden = false;
      for (Glob glob : packages) {
        for (String each : names) {
          forbidden = glob.match(each) == null ? forbidden : !glob.excludes();
        }
      }
      return forbidden;
    }
  }

  record Independent(Selection modules) implements Demand {
    @Override
    public boolean decides(SourceFile target) {
      return modules.mentions(target);
    }

    @Override
    public boolean governs(SourceFile file) {
      return modules.has(file);
    }

    @Override
    public @Nullable String objection(SourceFile from, SourceFile to) {
      String other = modules.module(to);
      return other == null || other.equals(modules.module(from))
          ? null
          : modules.module(from) + " must be independent of " + other;
    }
  }

  /** Takes the whole graph to judge; see {@link ModuleCycles}. */
  record Acyclic(Selection modules) implements Demand {
    /** A script may close a cycle that its declaration file does not, so only an exclusion does. */
    @Override
    public boolean decides(SourceFile target) {
      return modules.mentions(target) && !modules.has(target);
    }

    @Override
    public boolean governs(SourceFile file) {
      return modules.has(file);
    }
  }
}

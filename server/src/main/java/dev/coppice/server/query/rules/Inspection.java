package dev.coppice.server.query.rules;

import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.language.Languages;
import dev.coppice.server.query.graph.FileGraph;
import dev.coppice.server.query.graph.Step;
import dev.coppice.server.resolve.Edges;
import dev.coppice.server.resolve.PackedEdges;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.worker.facts.Feature;
import dev.coppice.worker.facts.Import;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds what is wrong with the imports of some files: the open ones for an editor, or all for
 * {@code check}. It resolves only what the checks in force need. The snapshot must be of a complete
 * index, as a missing file changes where imports lead. For one thread.
 */
public final class Inspection {
  private static final Pattern TEST_DATA =
      Pattern.compile("(^|/)(_*(test)?[fF]ixtures?_*|test[-_]?data|tests?/(cases|\\w+Cases))/");
  private static final Pattern TEST_NAME = Pattern.compile("test_.*|.*[._](test|spec)");

  private final Snapshot snapshot;
  private final Budget budget;
  private final Config config;
  private final Edges edges;
  private final Absences absences;
  private final FileCycles cycles;
  private final Map<Integer, Tangle> tangles = new HashMap<>();
  private final Map<Rule, ModuleCycles> moduleCycles = new HashMap<>();

  /** The ids of the project's own files and of all that they use, once needed. */
  private @Nullable BitSet used;

  private Inspection(Snapshot snapshot, List<SourceFile> files, Budget budget) {
    this.snapshot = snapshot;
    this.budget = budget;
    this.config = Config.of(snapshot);
    this.edges = Languages.edges(snapshot, budget);
    this.absences = new Absences(snapshot);
    List<SourceFile> starts = new ArrayList<>(files);
    starts.removeIf(file -> !config.applies(Finding.CYCLE, file));
    this.cycles = FileCycles.around(snapshot, starts, budget);
  }

  /** The findings in some distinct files, in their order and then by place. */
  public static List<Finding> of(Snapshot snapshot, List<SourceFile> files, Budget budget) {
    Inspection inspection = new Inspection(snapshot, files, budget);
    List<Finding> findings = new ArrayList<>();
    for (SourceFile file : files) {
      budget.check();
      findings.addAll(inspection.inspect(file));
    }
    return findings;
  }

  private Set<Finding> inspect(SourceFile file) {
    Set<Finding> findings = new TreeSet<>(Finding.BY_PLACE);
    if (config.applies(Finding.CYCLE, file) && cycles.holds(file)) {
      for (Dependency edge : Dependency.in(snapshot, file, edges.packed(file))) {
        Step step = edge.step();
        if (cycles.closes(step)) {
          Tangle tangle = cycles.tangle(snapshot, step, tangles);
          findings.add(finding(Finding.CYCLE, edge, tangle, () -> cycles.explain(snapshot, step)));
        }
      }
    }
    List<Rule> rules = new ArrayList<>(config.rules());
    rules.removeIf(rule -> !rule.governs(file));
    if (!rules.isEmpty()) {
      PackedEdges packed = edges.packedWithMentions(file);
      for (Dependency edge : Dependency.in(snapshot, file, packed)) {
        for (Rule rule : rules) {
          judge(rule, edge, findings);
        }
      }
      for (Rule rule : packed.external().isEmpty() ? List.<Rule>of() : rules) {
        if (rule.demand() instanceof Rule.Forbidden forbidden && !forbidden.packages().isEmpty()) {
          judgePackages(rule, forbidden, file, findings);
        }
      }
    }
    if (config.applies(Finding.BROKEN_IMPORT, file)) {
      findBroken(file, findings);
    }
    return findings;
  }

  private void judge(Rule rule, Dependency edge, Set<Finding> findings) {
    if (!rule.judges(edge)) {
      return;
    }
    Step step = edge.step();
    if (rule.demand() instanceof Rule.Acyclic acyclic) {
      ModuleCycles graph =
          moduleCycles.computeIfAbsent(
              rule, unused -> new ModuleCycles(snapshot, rule, acyclic.modules(), edges, budget));
      if (graph.closes(step)) {
        findings.add(finding(rule.name(), edge, graph.tangle(step), () -> graph.explain(step)));
      }
    }
    String objection = rule.demand().objection(step.from(), step.to());
    if (objection != null) {
      String message = refusal(rule, target(step), objection);
      findings.add(
          finding(rule.name(), edge, null, () -> new Finding.Explanation(message, List.of())));
    }
  }

  private void judgePackages(
      Rule rule, Rule.Forbidden forbidden, SourceFile file, Set<Finding> findings) {
    Set<String> reported = new HashSet<>();
    for (Edges.Link link : edges.linksWithMentions(file)) {
      Import wanted = link.source();
      if (link.resolution() instanceof Resolution.External outside
          && rule.kinds().contains(wanted.kind())
          && forbidden.forbids(file.language(), outside.name(), wanted)
          && (reported.add(outside.name()) || !wanted.implicit())) {
        String objection = "it is forbidden in " + forbidden.importers();
        findings.add(
            new Finding(
                rule.name(),
                file,
                wanted.range(),
                outside.name(),
                refusal(rule, wanted.specifier(), objection)));
      }
    }
  }

  private void findBroken(SourceFile file, Set<Finding> findings) {
    for (Edges.Link link : edges.broken(file)) {
      Import wanted = link.source();
      if (link.resolution() instanceof Resolution.Unresolved lost
          && !absences.areExplained(file, lost.sought())
          && !isMereData(file)) {
        String message = "Cannot find " + wanted.specifier() + ": " + lost.reason();
        findings.add(
            new Finding(Finding.BROKEN_IMPORT, file, wanted.range(), wanted.specifier(), message));
      }
    }
  }

  /** Test data is often broken on purpose, and vendored code pruned. Neither matters until used. */
  private boolean isMereData(SourceFile file) {
    if (!isSetAside(file)) {
      return false;
    }
    if (used == null) {
      FileGraph graph = FileGraph.of(snapshot, budget);
      int[] own =
          IntStream.range(0, graph.size()).filter(at -> !isSetAside(graph.file(at))).toArray();
      used = new BitSet();
      for (int node : graph.edges().reach(own).order()) {
        used.set(graph.file(node).id());
      }
    }
    return !used.get(file.id());
  }

  private boolean isSetAside(SourceFile file) {
    String path = snapshot.relative(file.path());
    return (TEST_DATA.matcher(path).find() || Unchecked.OF_OTHERS.matcher(path).find())
        && !TEST_NAME.matcher(file.stem()).matches();
  }

  private static String refusal(Rule rule, String target, String objection) {
    return "May not import " + target + ": " + objection + rule.reason();
  }

  private Finding finding(
      String rule, Dependency edge, @Nullable Tangle tangle, Supplier<Finding.Explanation> why) {
    Step step = edge.step();
    SourceFile declared = edge.declaration();
    String declaration = declared == null ? "" : snapshot.relative(declared.path());
    return new Finding(rule, step.from(), step.range(), target(step), declaration, tangle, why);
  }

  /** An import of a folder names it, whichever files that has today. */
  private String target(Step step) {
    SourceFile to = step.to();
    String name =
        snapshot.relative(to.language().has(Feature.FOLDER_PACKAGES) ? to.folder() : to.path());
    return name.isEmpty() ? "." : name;
  }
}

package dev.coppice.server.query.rules;

import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.language.Languages;
import dev.coppice.server.query.graph.Step;
import dev.coppice.server.resolve.Edges;
import dev.coppice.server.resolve.PackedEdges;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.worker.facts.Feature;
import dev.coppice.worker.facts.Import;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/**
 * Finds what is wrong with the imports of some files: the open ones for an editor, or all for
 * {@code check}. It resolves only what the checks in force need. The snapshot must be of a complete
 * index, as a missing file changes where imports lead. For one thread.
 */
public final class Inspection {
  private final Snapshot snapshot;
  private final Budget budget;
  private final Config config;
  private final Edges edges;
  private final FileCycles cycles;
  private final Map<Rule, ModuleCycles> moduleCycles = new HashMap<>();

  private Inspection(Snapshot snapshot, List<SourceFile> files, Budget budget) {
    this.snapshot = snapshot;
    this.budget = budget;
    this.config = Config.of(snapshot);
    this.edges = Languages.edges(snapshot, budget);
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

  static Step step(Snapshot snapshot, SourceFile file, PackedEdges packed, int edge) {
    SourceFile target = Objects.requireNonNull(snapshot.file(packed.target(edge)));
    return new Step(file, target, packed.kind(edge), packed.range(edge));
  }

  private Set<Finding> inspect(SourceFile file) {
    Set<Finding> findings = new TreeSet<>(Finding.BY_PLACE);
    List<Rule> rules = new ArrayList<>(config.rules());
    rules.removeIf(rule -> !rule.governs(file));
    boolean watchesCycles = config.applies(Finding.CYCLE, file);
    boolean mayBeBroken = true;
    if (watchesCycles || !rules.isEmpty()) {
      PackedEdges packed = edges.packed(file);
      mayBeBroken = packed.hasBroken();
      for (Step step : steps(file, packed)) {
        if (watchesCycles && cycles.closes(step)) {
          findings.add(finding(Finding.CYCLE, step, () -> cycles.explain(snapshot, step)));
        }
        for (Rule rule : rules) {
          judge(rule, step, findings);
        }
      }
      for (Rule rule : packed.external().isEmpty() ? List.<Rule>of() : rules) {
        if (rule.demand() instanceof Rule.Forbidden forbidden && !forbidden.packages().isEmpty()) {
          judgePackages(rule, forbidden, file, findings);
        }
      }
    }
    if (mayBeBroken && config.applies(Finding.BROKEN_IMPORT, file)) {
      findBroken(file, findings);
    }
    return findings;
  }

  /** By path, so that the edge which speaks for a Go package is always the same. */
  private List<Step> steps(SourceFile file, PackedEdges packed) {
    List<Step> steps = new ArrayList<>();
    for (int edge = 0; edge < packed.count(); edge++) {
      steps.add(step(snapshot, file, packed, edge));
    }
    steps.sort(Comparator.comparing(Step::to, Snapshot.BY_PATH));
    return steps;
  }

  private void judge(Rule rule, Step step, Set<Finding> findings) {
    if (!rule.kinds().contains(step.kind())) {
      return;
    }
    if (rule.demand() instanceof Rule.Acyclic acyclic) {
      ModuleCycles graph =
          moduleCycles.computeIfAbsent(
              rule, unused -> new ModuleCycles(snapshot, rule, acyclic.modules(), budget));
      if (graph.closes(step)) {
        findings.add(finding(rule.name(), step, () -> graph.explain(step)));
      }
    }
    String objection = rule.demand().objection(step.from(), step.to());
    if (objection != null) {
      findings.add(finding(rule.name(), step, refusal(rule, target(step), objection)));
    }
  }

  private void judgePackages(
      Rule rule, Rule.Forbidden forbidden, SourceFile file, Set<Finding> findings) {
    Set<String> reported = new HashSet<>();
    for (Edges.Link link : edges.links(file)) {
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
    for (Import wanted : file.summary().imports().get()) {
      if (!wanted.implicit()
          && edges.resolve(file, wanted) instanceof Resolution.Unresolved lost
          && lost.broken()) {
        String message = "Cannot find " + wanted.specifier() + ": " + lost.reason();
        findings.add(
            new Finding(
                Finding.BROKEN_IMPORT,
                file,
                wanted.range(),
                wanted.specifier(),
                Finding.Explanation.of(message)));
      }
    }
  }

  private static Supplier<Finding.Explanation> refusal(Rule rule, String target, String objection) {
    return Finding.Explanation.of("May not import " + target + ": " + objection + rule.reason());
  }

  private Finding finding(String rule, Step step, Supplier<Finding.Explanation> explanation) {
    return new Finding(rule, step.from(), step.range(), target(step), explanation);
  }

  /** An import of a folder names it, whichever files that has today. */
  private String target(Step step) {
    SourceFile to = step.to();
    String name =
        snapshot.relative(to.language().has(Feature.FOLDER_PACKAGES) ? to.folder() : to.path());
    return name.isEmpty() ? "." : name;
  }
}

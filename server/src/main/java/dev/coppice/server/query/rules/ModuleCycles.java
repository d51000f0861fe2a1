package dev.coppice.server.query.rules;

import com.google.common.primitives.Ints;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.language.Languages;
import dev.coppice.server.query.graph.Digraph;
import dev.coppice.server.query.graph.Step;
import dev.coppice.server.resolve.PackedEdges;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;

/** The cycles among the modules of one {@code noCycles} rule, in one snapshot. Immutable. */
final class ModuleCycles {
  private final Rule rule;
  private final List<String> names;

  /** For each file's id, the node of its module, or -1. */
  private final int[] nodeOfId;

  /** For each node, the first import by path that leads to each other node. */
  private final List<Map<Integer, Step>> steps = new ArrayList<>();

  private final Rings rings;

  ModuleCycles(Snapshot snapshot, Rule rule, Selection modules, Cancellation cancellation) {
    this.rule = rule;
    Map<String, List<SourceFile>> members = new HashMap<>();
    for (SourceFile file : snapshot.files()) {
      String module = modules.module(file);
      if (module != null) {
        members.computeIfAbsent(module, unused -> new ArrayList<>()).add(file);
      }
    }
    names = List.copyOf(new TreeSet<>(members.keySet()));
    nodeOfId = new int[snapshot.idLimit()];
    Arrays.fill(nodeOfId, -1);
    members.forEach(
        (name, files) -> {
          int node = Collections.binarySearch(names, name);
          files.forEach(file -> nodeOfId[file.id()] = node);
        });
    int[][] targets = new int[names.size()][];
    for (int node = 0; node < targets.length; node++) {
      Map<Integer, Step> out = new TreeMap<>();
      for (SourceFile file : members.getOrDefault(names.get(node), List.of())) {
        cancellation.check();
        if (rule.governs(file)) {
          addSteps(snapshot, file, out);
        }
      }
      steps.add(out);
      targets[node] = Ints.toArray(out.keySet());
    }
    rings = new Rings(new Digraph(targets));
  }

  boolean closes(Step step) {
    int to = nodeOfId[step.to().id()];
    return to >= 0 && rings.closes(nodeOfId[step.from().id()], to);
  }

  Finding.Explanation explain(Step step) {
    return Finding.Explanation.ofLoop(
        "Cycle between modules",
        rings.loop(nodeOfId[step.from().id()], nodeOfId[step.to().id()]),
        names::get,
        (from, to) -> Objects.requireNonNull(steps.get(from).get(to)),
        rule.reason());
  }

  private void addSteps(Snapshot snapshot, SourceFile file, Map<Integer, Step> out) {
    PackedEdges packed = Languages.edges(snapshot).packed(file);
    for (int edge = 0; edge < packed.count(); edge++) {
      int node = nodeOfId[packed.target(edge)];
      if (node >= 0 && node != nodeOfId[file.id()] && rule.kinds().contains(packed.kind(edge))) {
        out.merge(node, Inspection.step(snapshot, file, packed, edge), ModuleCycles::first);
      }
    }
  }

  private static Step first(Step one, Step other) {
    int order =
        one.from() == other.from()
            ? Snapshot.BY_PATH.compare(one.to(), other.to())
            : Snapshot.BY_PATH.compare(one.from(), other.from());
    return order <= 0 ? one : other;
  }
}

package dev.coppice.server.query.rules;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.primitives.Ints;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.query.graph.Digraph;
import dev.coppice.server.query.graph.Step;
import dev.coppice.server.resolve.Edges;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;

/** The cycles among the modules of one {@code noCycles} rule, in one snapshot. For one thread. */
final class ModuleCycles implements Rings.Nodes {
  private final Rule rule;
  private final List<String> names;

  /** For each file's id, the node of its module, or -1. */
  private final int[] nodeOfId;

  /** For each node, the first import by path that leads to each other node. */
  private final List<Map<Integer, Step>> steps = new ArrayList<>();

  private final Multiset<List<Integer>> weights = HashMultiset.create();
  private final Map<Integer, Tangle> tangles = new HashMap<>();
  private final Rings rings;

  ModuleCycles(
      Snapshot snapshot, Rule rule, Selection modules, Edges edges, Cancellation cancellation) {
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
          addSteps(snapshot, edges, file, out);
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
        this::step,
        rule.reason());
  }

  Tangle tangle(Step step) {
    return rings.tangle(nodeOfId[step.from().id()], this, tangles);
  }

  @Override
  public String noun() {
    return "module";
  }

  @Override
  public Step step(int from, int to) {
    return Objects.requireNonNull(steps.get(from).get(to));
  }

  @Override
  public int weight(int from, int to) {
    return weights.count(List.of(from, to));
  }

  private void addSteps(Snapshot snapshot, Edges edges, SourceFile file, Map<Integer, Step> out) {
    int own = nodeOfId[file.id()];
    for (Dependency edge : Dependency.in(snapshot, file, edges.packedWithMentions(file))) {
      int node = nodeOfId[edge.step().to().id()];
      if (node >= 0 && node != own && rule.judges(edge)) {
        out.merge(node, edge.step(), ModuleCycles::first);
        weights.add(List.of(own, node));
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

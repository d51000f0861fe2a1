package dev.coppice.server.cli;

import dev.coppice.server.query.graph.GraphExport;
import dev.coppice.server.query.report.Words;
import dev.coppice.worker.facts.EdgeKind;
import java.util.StringJoiner;

/**
 * Writes a graph for Graphviz and for Mermaid. Nodes go by number, so a name is only ever a label.
 * Edges that do not load a file are dashed, and those of a cycle are red.
 */
final class Diagrams {
  private Diagrams() {}

  static void dot(GraphExport graph, boolean external, Terminal out) {
    out.line("digraph coppice {");
    out.line("  rankdir=LR;");
    out.line("  node [shape=box];");
    for (int node = 0; node < graph.nodes().size(); node++) {
      out.line("  n", node, " [label=", dotLabel(graph.nodes().get(node).path()), "];");
    }
    int[] cycleOf = cycleOf(graph);
    for (int[] edge : graph.edges()) {
      StringJoiner traits = new StringJoiner(", ", " [", "]").setEmptyValue("");
      if (!loads(edge)) {
        traits.add("style=dashed");
      } else if (inCycle(edge, cycleOf)) {
        traits.add("color=red");
      }
      if (edge.length > 3) {
        traits.add("label=" + edge[3]);
      }
      out.line("  n", edge[0], " -> n", edge[1], traits, ";");
    }
    for (int i = 0; external && i < graph.external().size(); i++) {
      GraphExport.External used = graph.external().get(i);
      out.line("  x", i, " [shape=ellipse, label=", dotLabel(used.name()), "];");
      for (int importer : used.importers()) {
        out.line("  n", importer, " -> x", i, ";");
      }
    }
    out.line("}");
  }

  static void mermaid(GraphExport graph, boolean external, Terminal out) {
    out.line("flowchart LR");
    for (int node = 0; node < graph.nodes().size(); node++) {
      out.line("  n", node, "[", mermaidLabel(graph.nodes().get(node).path()), "]");
    }
    int[] cycleOf = cycleOf(graph);
    StringJoiner red = new StringJoiner(",");
    for (int i = 0; i < graph.edges().size(); i++) {
      int[] edge = graph.edges().get(i);
      String count = edge.length > 3 ? "|" + edge[3] + "|" : "";
      out.line("  n", edge[0], loads(edge) ? " -->" : " -.->", count, " n", edge[1]);
      if (loads(edge) && inCycle(edge, cycleOf)) {
        red.add(Integer.toString(i));
      }
    }
    for (int i = 0; external && i < graph.external().size(); i++) {
      GraphExport.External used = graph.external().get(i);
      out.line("  x", i, "([", mermaidLabel(used.name()), "])");
      for (int importer : used.importers()) {
        out.line("  n", importer, " --> x", i);
      }
    }
    if (red.length() > 0) {
      out.line("  linkStyle ", red, " stroke:red");
    }
  }

  private static boolean loads(int[] edge) {
    return edge[2] == EdgeKind.IMPORT.ordinal();
  }

  private static boolean inCycle(int[] edge, int[] cycleOf) {
    return cycleOf[edge[0]] != 0 && cycleOf[edge[0]] == cycleOf[edge[1]];
  }

  /** Each node's cycle, counted from 1. */
  private static int[] cycleOf(GraphExport graph) {
    int[] cycleOf = new int[graph.nodes().size()];
    for (int i = 0; i < graph.cycles().size(); i++) {
      for (int member : graph.cycles().get(i)) {
        cycleOf[member] = i + 1;
      }
    }
    return cycleOf;
  }

  /** Graphviz reads both backslashes and HTML's entities in a label. */
  private static String dotLabel(String name) {
    String escaped = Words.inert(name).replace("\\", "\\\\").replace("\"", "\\\"");
    return "\"" + escaped.replace("&", "&amp;") + "\"";
  }

  /**
   * Mermaid reads HTML and Markdown in a label, so all but the plainest characters go by number.
   */
  private static String mermaidLabel(String name) {
    StringBuilder label = new StringBuilder("\"");
    for (int c : Words.inert(name).codePoints().toArray()) {
      if (Character.isLetterOrDigit(c) || c == '/' || c == '.' || c == '-') {
        label.appendCodePoint(c);
      } else {
        label.append('#').append(c).append(';');
      }
    }
    return label.append('"').toString();
  }
}

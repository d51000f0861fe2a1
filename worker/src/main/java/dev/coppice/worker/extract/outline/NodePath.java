package dev.coppice.worker.extract.outline;

import static dev.coppice.worker.syntax.FlatTree.NONE;

import dev.coppice.worker.syntax.FlatTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * A way from one node to others, such as {@code name:/identifier}. Slashes part its steps, and
 * commas part routes, of which the first that leads anywhere counts. Immutable.
 */
final class NodePath {
  /** Where a step looks, by the sign that starts it. */
  private enum Axis {
    SELF("."),
    PARENT("^"),
    NEXT("+"),
    FIRST("@"),
    LAST("$"),
    /** The node and all that is in it. */
    WITHIN("**"),
    CHILDREN("");

    private final String sign;

    Axis(String sign) {
      this.sign = sign;
    }
  }

  /** An empty field stands for any, and no kinds for any named node. */
  private record Step(Axis axis, String field, Set<String> kinds) {
    static Step parse(String text) {
      Axis axis = Axis.CHILDREN;
      for (Axis each : Axis.values()) {
        if (axis == Axis.CHILDREN && text.startsWith(each.sign)) {
          axis = each;
        }
      }
      String filter = text.substring(axis.sign.length());
      int colon = filter.indexOf(':');
      String kinds = filter.substring(colon + 1);
      return new Step(
          axis,
          filter.substring(0, Math.max(0, colon)).intern(),
          kinds.isEmpty() || kinds.equals("*") ? Set.of() : Set.of(kinds.split("\\|", -1)));
    }

    boolean takes(FlatTree tree, int node) {
      if (node == NONE || (!field.isEmpty() && !tree.fills(node, field))) {
        return false;
      }
      return kinds.isEmpty()
          ? !field.isEmpty() || tree.isNamed(node)
          : kinds.contains(tree.kind(node));
    }
  }

  private final List<Step[]> routes = new ArrayList<>();

  NodePath(String text) {
    for (String route : text.split(",", -1)) {
      String[] parts = route.split("/", -1);
      Step[] steps = new Step[parts.length];
      for (int i = 0; i < parts.length; i++) {
        steps[i] = Step.parse(parts[i]);
      }
      routes.add(steps);
    }
  }

  /** The nodes that it leads to, in the order of the text. */
  List<Integer> all(FlatTree tree, int from) {
    List<Integer> found = new ArrayList<>(2);
    for (int i = 0; i < routes.size() && found.isEmpty(); i++) {
      follow(tree, routes.get(i), 0, from, node -> !found.add(node));
    }
    return found;
  }

  int first(FlatTree tree, int from) {
    List<Integer> found = all(tree, from);
    return found.isEmpty() ? NONE : found.get(0);
  }

  /** Whether any route leads to a wanted node. */
  boolean reaches(FlatTree tree, int from, IntPredicate wanted) {
    for (int i = 0; i < routes.size(); i++) {
      if (follow(tree, routes.get(i), 0, from, wanted)) {
        return true;
      }
    }
    return false;
  }

  /** Stops at the first end that the visitor answers with true. */
  private static boolean follow(
      FlatTree tree, Step[] steps, int index, int from, IntPredicate visitor) {
    if (index == steps.length) {
      return visitor.test(from);
    }
    Step step = steps[index];
    int node =
        switch (step.axis) {
          case SELF, WITHIN -> from;
          case PARENT -> tree.parent(from);
          case NEXT -> tree.nextNamed(from);
          case FIRST -> tree.firstNamed(from);
          case LAST -> tree.lastNamed(from);
          case CHILDREN -> tree.first(from);
        };
    while (node != NONE) {
      if (step.takes(tree, node) && follow(tree, steps, index + 1, node, visitor)) {
        return true;
      }
      node =
          switch (step.axis) {
            case CHILDREN -> tree.next(node);
            case WITHIN -> tree.nextDescendant(from, node);
            default -> NONE;
          };
    }
    return false;
  }
}

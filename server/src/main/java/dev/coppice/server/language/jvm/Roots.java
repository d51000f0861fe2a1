package dev.coppice.server.language.jvm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The entries of a class path after the JDK, by the packages that they hold. Immutable. */
final class Roots {
  static final Roots NONE = new Roots(List.of(), false);

  private final List<Root> all;
  private final boolean complete;
  private final List<Set<String>> listed = new ArrayList<>();

  /** Also has each package that only holds others. */
  private final Map<String, List<Root>> byPackage = new HashMap<>();

  Roots(List<Root> all, boolean complete) {
    this.all = all;
    this.complete = complete;
    for (Root root : all) {
      listed.add(root.packages());
      for (String folder : root.packages()) {
        byPackage.computeIfAbsent(folder, unused -> new ArrayList<>(1)).add(root);
        int slash = folder.lastIndexOf('/');
        while (slash > 0
            && byPackage.putIfAbsent(folder.substring(0, slash), new ArrayList<>(0)) == null) {
          slash = folder.lastIndexOf('/', slash - 1);
        }
      }
    }
  }

  /** Whether no jar has been replaced, as installing a snapshot does. */
  @SuppressWarnings("ReferenceEquality") // A root lists a new set once it has changed.
  boolean isCurrent() {
    boolean current = true;
    for (int i = 0; i < all.size(); i++) {
      all.get(i).refresh();
      current &= all.get(i).packages() == listed.get(i);
    }
    return current;
  }

  List<Root> all() {
    return all;
  }

  boolean complete() {
    return complete;
  }

  boolean hasPackage(String folder) {
    return byPackage.containsKey(folder);
  }

  List<Root> holding(String folder) {
    return byPackage.getOrDefault(folder, List.of());
  }
}

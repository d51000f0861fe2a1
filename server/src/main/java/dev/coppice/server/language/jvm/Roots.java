package dev.coppice.server.language.jvm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The entries of a class path after the JDK, by the packages that they hold. Immutable. */
final class Roots {
  static final Roots NONE = new Roots(List.of(), false);

  private final List<Root> all;
  private final boolean complete;

  /** Also has each package that only holds others. */
  private final Map<String, List<Root>> byPackage = new HashMap<>();

  Roots(List<Root> all, boolean complete) {
    this.all = all;
    this.complete = complete;
    for (Root root : all) {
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

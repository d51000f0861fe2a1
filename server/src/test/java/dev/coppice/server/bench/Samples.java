package dev.coppice.server.bench;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Times in milliseconds, by what was timed. */
final class Samples {
  private final Map<String, List<Double>> times = new LinkedHashMap<>();

  void add(String name, double millis) {
    times.computeIfAbsent(name, unused -> new ArrayList<>()).add(millis);
  }

  double median(String name) {
    return quantile(name, 0.5);
  }

  void print(String title) {
    System.out.printf("%n%-38s %9s %9s %9s%n", title + ", ms", "first", "median", "p95");
    times.forEach(
        (name, all) ->
            System.out.printf(
                "  %-36s %9.1f %9.1f %9.1f%n",
                name, all.get(0), median(name), quantile(name, 0.95)));
  }

  private double quantile(String name, double share) {
    List<Double> sorted = times.get(name).stream().sorted().toList();
    return sorted.get((int) (sorted.size() * share));
  }
}

package dev.coppice.server.language.c;

import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;

/**
 * The files that one file includes, directly or not. They are explored only as far as questions
 * need, those that no condition guards first. For one thread.
 */
final class Reach {
  /** A conditional include, and the last one on the way to its includer, if there is any. */
  record Gate(SourceFile includer, int target, int before) {}

  static final int UNGUARDED = -1;

  private final Snapshot snapshot;
  private final CResolver resolver;
  private final Predicate<Gate> opens;
  private final BitSet reached = new BitSet();
  private final List<SourceFile> files = new ArrayList<>();
  private final List<Gate> gates = new ArrayList<>();

  /** For each gate that was passed, how many files had been reached before. */
  private final List<Integer> passedAt = new ArrayList<>();

  private int explored;
  private boolean hosted;

  Reach(Snapshot snapshot, CResolver resolver, SourceFile from, Predicate<Gate> opens) {
    this.opens = opens;
    this.snapshot = snapshot;
    this.resolver = resolver;
    add(from.id());
  }

  boolean holds(SourceFile file) {
    while (!file.isLibrary() && !reached.get(file.id())) {
      if (explored < files.size()) {
        explore(files.get(explored++));
      } else if (passedAt.size() < gates.size()) {
        Gate gate = gates.get(passedAt.size());
        passedAt.add(files.size());
        if (!reached.get(gate.target) && opens.test(gate)) {
          add(gate.target);
        }
      } else {
        return false;
      }
    }
    return !file.isLibrary();
  }

  /** Whether it surely includes a header of the system, as a kernel or firmware does not. */
  boolean isHosted() {
    while (!hosted && passedAt.isEmpty() && explored < files.size()) {
      explore(files.get(explored++));
    }
    return hosted;
  }

  /** The conditional includes on the way to a file that it holds. */
  List<Gate> gatesTo(SourceFile file) {
    List<Gate> found = new ArrayList<>();
    int index = passedAt.isEmpty() ? 0 : files.indexOf(file);
    int gate = passedAt.size() - 1;
    while (gate >= 0 && passedAt.get(gate) > index) {
      gate--;
    }
    for (; gate != UNGUARDED; gate = gates.get(gate).before) {
      found.add(gates.get(gate));
    }
    return found;
  }

  private void explore(SourceFile file) {
    for (int target : resolver.targets(file)) {
      if (target == CResolver.STANDARD_HEADER) {
        hosted |= passedAt.isEmpty();
      } else if (target % 2 == 0) {
        add(target / 2);
      } else if (!reached.get(target / 2)) {
        gates.add(new Gate(file, target / 2, passedAt.size() - 1));
      }
    }
  }

  private void add(int id) {
    SourceFile file = id < 0 || reached.get(id) ? null : snapshot.file(id);
    if (file != null) {
      reached.set(id);
      files.add(file);
    }
  }
}

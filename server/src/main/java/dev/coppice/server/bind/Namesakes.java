package dev.coppice.server.bind;

import dev.coppice.server.index.Decl;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one scope declares under one name. Each assignment may add a narrowing, so those are kept
 * apart and found by binary search.
 */
final class Namesakes {
  static final Namesakes NONE = new Namesakes(List.of());

  /** All but the narrowings, in order. */
  final List<Decl> plain;

  /** The offsets from which the narrowings hold, ascending, and the latest that holds at each. */
  private final int[] starts;

  private final List<Decl> latest;

  Namesakes(List<Decl> all) {
    List<Decl> narrowings = List.of();
    for (Decl decl : all) {
      if (decl.kind() == Kind.NARROWING) {
        narrowings = narrowings.isEmpty() ? new ArrayList<>() : narrowings;
        narrowings.add(decl);
      }
    }
    latest = narrowings;
    starts = new int[latest.size()];
    if (latest.isEmpty()) {
      plain = all;
      return;
    }
    plain = new ArrayList<>(all);
    plain.removeIf(decl -> decl.kind() == Kind.NARROWING);
    latest.sort(Comparator.comparingInt(Namesakes::visibleFrom));
    for (int i = 0; i < starts.length; i++) {
      starts[i] = visibleFrom(latest.get(i));
      if (i > 0 && latest.get(i - 1).id() > latest.get(i).id()) {
        latest.set(i, latest.get(i - 1));
      }
    }
  }

  /** The first offset at which a declaration is in scope. */
  static int visibleFrom(Decl decl) {
    if (decl.has(Flag.AFTER_END)) {
      return decl.unit().decls().end(decl.id());
    }
    return decl.has(Flag.AFTER_NAME) ? decl.nameAt() + 1 : 0;
  }

  /** The latest narrowing that holds at an offset; at -1, the latest of all. */
  @Nullable Decl narrowingAt(int offset) {
    int low = 0;
    int high = starts.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (offset < 0 || starts[middle] <= offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low == 0 ? null : latest.get(low - 1);
  }
}

package dev.coppice.server.query.rules;

import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.query.graph.Step;
import dev.coppice.server.resolve.PackedEdges;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An edge as rules see it.
 *
 * @param declaration the declaration file that the import names, where this leads to its script
 */
record Dependency(Step step, @Nullable SourceFile declaration) {
  /** By path, so that the edge which speaks for a Go package is always the same. */
  static List<Dependency> in(Snapshot snapshot, SourceFile file, PackedEdges packed) {
    List<Dependency> all = new ArrayList<>();
    for (int edge = 0; edge < packed.count(); edge++) {
      SourceFile target = Objects.requireNonNull(snapshot.file(packed.target(edge)));
      Step step = new Step(file, target, packed.kind(edge), packed.range(edge));
      all.add(new Dependency(step, snapshot.file(packed.declaredBy(edge))));
    }
    all.sort(Comparator.comparing(each -> each.step.to(), Snapshot.BY_PATH));
    return all;
  }
}

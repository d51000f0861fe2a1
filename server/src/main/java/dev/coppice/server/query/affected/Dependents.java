package dev.coppice.server.query.affected;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.SetMultimap;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.project.Subproject;
import dev.coppice.server.project.Subprojects;
import dev.coppice.server.query.graph.FileGraph;
import java.util.List;

/** Which packages depend on each other, by their manifests or by an edge between their files. */
final class Dependents {
  private Dependents() {}

  /** By the package that they depend on. */
  static SetMultimap<Subproject, Subproject> among(Subprojects subprojects, FileGraph graph) {
    SetMultimap<Subproject, Subproject> dependents = LinkedHashMultimap.create();
    ListMultimap<String, Subproject> byName = ArrayListMultimap.create();
    List<Subproject> all = subprojects.all();
    for (Subproject each : all) {
      byName.put(each.folder().toString(), each);
      each.names().forEach(name -> byName.put(name, each));
    }
    byName.removeAll("");
    for (Subproject user : all) {
      for (String name : user.dependencies()) {
        byName.get(name).stream()
            .filter(used -> used.ecosystem().equals(user.ecosystem()))
            .forEach(used -> dependents.put(used, user));
      }
      for (SourceFile file : user.sources()) {
        for (int node : graph.edges().targets(graph.node(file))) {
          Subproject used = subprojects.of(graph.file(node));
          if (used != null) {
            dependents.put(used, user);
          }
        }
      }
    }
    return dependents;
  }
}

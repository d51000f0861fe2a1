package dev.coppice.server.language.script;

import dev.coppice.server.index.Snapshot;
import dev.coppice.server.resolve.Problem;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** Reads pnpm-workspace.yaml. */
final class PnpmWorkspace {
  private PnpmWorkspace() {}

  /** The items of the top-level {@code packages} list. Only nodes are built, never objects. */
  static List<String> globs(Snapshot layout, Path path, List<Problem> problems) {
    List<String> globs = new ArrayList<>();
    String text = Objects.requireNonNullElse(layout.consult(path), "");
    try {
      if (new Yaml().compose(new StringReader(text)) instanceof MappingNode top) {
        for (NodeTuple entry : top.getValue()) {
          if (entry.getKeyNode() instanceof ScalarNode key
              && key.getValue().equals("packages")
              && entry.getValueNode() instanceof SequenceNode list) {
            for (Node item : list.getValue()) {
              if (item instanceof ScalarNode glob) {
                globs.add(glob.getValue());
              }
            }
          }
        }
      }
    } catch (YAMLException e) {
      int line =
          e instanceof MarkedYAMLException marked && marked.getProblemMark() != null
              ? marked.getProblemMark().getLine()
              : 0;
      problems.add(new Problem(path, line, "not valid YAML"));
    }
    return globs;
  }
}

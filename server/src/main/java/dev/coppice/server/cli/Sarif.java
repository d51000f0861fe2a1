package dev.coppice.server.cli;

import static dev.coppice.server.query.graph.GraphJson.object;

import com.google.common.escape.Escaper;
import com.google.common.net.PercentEscaper;
import dev.coppice.server.engine.Status;
import dev.coppice.server.install.Installation;
import dev.coppice.server.query.graph.Step;
import dev.coppice.server.query.rules.Finding;
import dev.coppice.worker.facts.Range;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Findings as a SARIF 2.1.0 log, which code-scanning services read. */
final class Sarif {
  private static final Escaper URI = new PercentEscaper("/-._~", false);
  private static final String ROOT = "SRCROOT";

  private final Workspace workspace;
  private final Set<String> rules = new TreeSet<>();
  private final List<Object> results = new ArrayList<>();

  private Sarif(Workspace workspace) {
    this.workspace = workspace;
  }

  static Object of(Workspace workspace, List<Finding> findings) {
    Sarif log = new Sarif(workspace);
    findings.forEach(log::add);
    for (Status.Failure failure : workspace.status().failed()) {
      log.add(
          Finding.UNCHECKED,
          "error",
          CheckCommand.unchecked(failure),
          log.location(failure.file(), Range.START));
    }
    List<Object> rules = new ArrayList<>();
    log.rules.forEach(rule -> rules.add(object("id", rule)));
    Object run =
        object(
            "tool",
            object(
                "driver",
                object("name", "Coppice", "version", Installation.version(), "rules", rules)),
            "originalUriBaseIds",
            object(ROOT, object("uri", workspace.root().toUri().toASCIIString())),
            "columnKind",
            "utf16CodeUnits",
            "results",
            log.results);
    return object(
        "$schema",
        "https://json.schemastore.org/sarif-2.1.0.json",
        "version",
        "2.1.0",
        "runs",
        List.of(run));
  }

  private void add(Finding finding) {
    Finding.Explanation why = finding.explanation().get();
    Path file = finding.file().path();
    Map<String, Object> result =
        add(
            finding.rule(),
            finding.isWarning() ? "warning" : "error",
            why.message(),
            location(file, finding.range()));
    List<Object> related = new ArrayList<>();
    for (Step step : why.loop()) {
      Map<String, Object> location = location(step.from().path(), step.range());
      location.put("id", related.size() + 1);
      location.put("message", message("imports " + workspace.jsonName(step.to().path())));
      related.add(location);
    }
    result.put("relatedLocations", related);
    result.put(
        "partialFingerprints",
        object("import/v1", workspace.jsonName(file) + " -> " + finding.target()));
  }

  private Map<String, Object> add(String rule, String level, String text, Object location) {
    Map<String, Object> result =
        object(
            "ruleId",
            rule,
            "level",
            level,
            "message",
            message(text),
            "locations",
            List.of(location));
    rules.add(rule);
    results.add(result);
    return result;
  }

  /** In SARIF's plain text, brackets make a link and braces a placeholder. */
  private static Object message(String text) {
    return object("text", text.replace("](", "] (").replace("{", "{{").replace("}", "}}"));
  }

  private Map<String, Object> location(Path file, Range range) {
    Object region =
        object(
            "startLine", range.line() + 1,
            "startColumn", range.column() + 1,
            "endLine", range.endLine() + 1,
            "endColumn", range.endColumn() + 1);
    Object artifact = object("uri", URI.escape(workspace.jsonName(file)), "uriBaseId", ROOT);
    return object("physicalLocation", object("artifactLocation", artifact, "region", region));
  }
}

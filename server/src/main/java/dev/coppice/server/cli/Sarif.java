package dev.coppice.server.cli;

import static dev.coppice.server.query.graph.GraphJson.object;

import com.google.common.escape.Escaper;
import com.google.common.net.PercentEscaper;
import dev.coppice.server.install.Installation;
import dev.coppice.server.query.graph.Step;
import dev.coppice.server.query.report.CheckAnswers;
import dev.coppice.server.query.rules.Config;
import dev.coppice.server.query.rules.Finding;
import dev.coppice.server.query.rules.Unchecked;
import dev.coppice.server.workspace.GitFolders;
import dev.coppice.worker.facts.Range;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Findings as a SARIF 2.1.0 log, which code-scanning services read. */
final class Sarif {
  private static final Escaper URI = new PercentEscaper("/-._~", false);
  private static final String ROOT = "SRCROOT";
  private static final String LINE_HASH = "primaryLocationLineHash";

  private static final String MEND_RULE =
      "Remove the import, or move the code that it needs. `coppice check --write-baseline` accepts"
          + " it for now.";

  private final Workspace workspace;

  /** Where paths start: code scanning looks for them in the repository. */
  private final Path top;

  private final LineHashes hashes;
  private final Map<String, Object> rules = new TreeMap<>();
  private final List<Object> results = new ArrayList<>();

  private Sarif(Workspace workspace) {
    this.workspace = workspace;
    this.top = Objects.requireNonNullElse(GitFolders.topAround(workspace.root()), workspace.root());
    this.hashes = new LineHashes(workspace.snapshot().sources());
  }

  static Object of(Workspace workspace, CheckAnswers.Verdict verdict) {
    Sarif log = new Sarif(workspace);
    verdict.findings().forEach(log::add);
    for (Unchecked each : verdict.failed()) {
      log.add(Finding.UNCHECKED, "error", each.message(), each.path(), Range.START);
    }
    List<Object> notes = new ArrayList<>();
    for (Unchecked each : verdict.skipped()) {
      List<Object> place = List.of(log.location(each.path(), Range.START));
      notes.add(object("level", "note", "message", message(each.message()), "locations", place));
    }
    for (String cause : verdict.incomplete()) {
      notes.add(object("level", "error", "message", message("Not all was checked: " + cause)));
    }
    Object driver =
        object(
            "name", "Coppice",
            "version", Installation.version(),
            "rules", List.copyOf(log.rules.values()));
    Object invocation =
        object(
            "executionSuccessful",
            verdict.incomplete().isEmpty(),
            "toolExecutionNotifications",
            notes);
    Object run =
        object(
            "tool", object("driver", driver),
            "invocations", List.of(invocation),
            "originalUriBaseIds", object(ROOT, object("uri", log.top.toUri().toASCIIString())),
            "columnKind", "utf16CodeUnits",
            "results", log.results);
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
            file,
            finding.range());
    List<Object> related = new ArrayList<>();
    for (Step step : why.loop()) {
      Map<String, Object> location = location(step.from().path(), step.range());
      location.put("id", related.size() + 1);
      location.put("message", message("imports " + name(step.to().path())));
      related.add(location);
    }
    result.put("relatedLocations", related);
    result.put(
        "partialFingerprints",
        object(
            LINE_HASH,
            hashes.of(file, finding.range().line()),
            "import/v1",
            workspace.jsonName(file) + " -> " + finding.target()));
  }

  private Map<String, Object> add(String rule, String level, String text, Path file, Range range) {
    Map<String, Object> result =
        object(
            "ruleId", rule,
            "level", level,
            "message", message(text),
            "locations", List.of(location(file, range)),
            "partialFingerprints", object(LINE_HASH, hashes.of(file, range.line())));
    rules.computeIfAbsent(rule, id -> describe(id, level));
    results.add(result);
    return result;
  }

  private static Object describe(String rule, String level) {
    List<String> texts =
        switch (rule) {
          case Finding.CYCLE ->
              List.of(
                  "Import cycle",
                  "Files load each other, so one of them runs before what it imports is ready.",
                  "Cut one import of the loop, or load it later. `coppice cycles` says which.");
          case Finding.BROKEN_IMPORT ->
              List.of(
                  "Broken import",
                  "An import names something that the project does not have.",
                  "Correct the import, or add what it names.");
          case Finding.UNCHECKED ->
              List.of(
                  "File not checked",
                  "A source file was left out, so its imports are unknown.",
                  "Mend the file, or list it in .coppiceignore.");
          default ->
              List.of(
                  "Import against the rule " + rule,
                  "An import breaks the rule " + rule + " in " + Config.FILE_NAME + ".",
                  MEND_RULE);
        };
    return object(
        "id", rule,
        "shortDescription", message(texts.get(0)),
        "fullDescription", message(texts.get(1)),
        "help", message(texts.get(2)),
        "defaultConfiguration", object("level", level));
  }

  private String name(Path file) {
    String name = top.relativize(file).toString().replace(File.separatorChar, '/');
    return name.isEmpty() ? "." : name;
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
    Object artifact = object("uri", URI.escape(name(file)), "uriBaseId", ROOT);
    return object("physicalLocation", object("artifactLocation", artifact, "region", region));
  }
}

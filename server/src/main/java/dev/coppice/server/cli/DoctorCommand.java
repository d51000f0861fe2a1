package dev.coppice.server.cli;

import com.google.common.base.Strings;
import dev.coppice.server.cache.CacheFolder;
import dev.coppice.server.engine.Engine;
import dev.coppice.server.engine.Need;
import dev.coppice.server.engine.Settings;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.LibraryStatus;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.Sources;
import dev.coppice.server.install.Installation;
import dev.coppice.server.language.ProjectModels;
import dev.coppice.server.query.graph.GraphJson;
import dev.coppice.server.query.report.Style;
import dev.coppice.server.query.report.Words;
import dev.coppice.server.workspace.Contents;
import dev.coppice.worker.facts.Feature;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.wire.Codec;
import dev.coppice.worker.wire.Reply;
import dev.coppice.worker.wire.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "doctor",
    description = "Check the Java, the parser, the cache, each grammar and the libraries.")
final class DoctorCommand extends Subcommand {
  private static final int NAME_COLUMN = 12;
  private static final String MISSING = "missing";

  /** One thing that was looked at. */
  private record Check(String name, boolean ok, String detail) {}

  @Mixin RootOption rootOption = new RootOption();

  @Override
  public Integer call() {
    List<Check> checks = new ArrayList<>();
    checks.add(new Check("coppice", true, Installation.version()));
    checks.add(
        new Check(
            "runtime",
            true,
            "Java " + Runtime.version() + " in " + System.getProperty("java.home")));
    checks.add(cache(CacheFolder.ofUser()));
    Path folder = rootOption.findProject(cli.workingFolder);
    try (Engine engine =
        Engine.start(
            folder == null ? List.of() : List.of(folder), Settings.defaults().withWatch(false))) {
      List<Check> grammars = new ArrayList<>();
      for (Language language : Language.values()) {
        grammars.add(grammar(engine.snapshot().sources(), language));
      }
      checks.add(parser(engine.status().parser()));
      checks.addAll(grammars);
      checks.addAll(engine.query(Need.COMPLETE, DoctorCommand::libraries).join());
    }
    boolean healthy = checks.stream().allMatch(Check::ok);
    if (json) {
      cli.terminal.json(GraphJson.object("ok", healthy, "checks", checks));
    } else {
      for (Check check : checks) {
        Object verdict =
            !check.ok ? Style.MATCH.of("FAIL  ") : check.name.equals(MISSING) ? "note  " : "ok    ";
        cli.terminal.line(
            verdict,
            Style.STRONG.of(Strings.padEnd(check.name + " ", NAME_COLUMN, ' ')),
            check.detail);
      }
    }
    return healthy ? Cli.SUCCESS : Cli.FINDINGS;
  }

  /** A library that is missing costs its own answers only, and is no fault of the installation. */
  private static List<Check> libraries(Snapshot snapshot, Budget budget) {
    List<Check> checks = new ArrayList<>();
    for (LibraryStatus each : ProjectModels.survey(snapshot, budget)) {
      String subject = snapshot.relative(each.subject());
      List<String> parts =
          new ArrayList<>(List.of(each.found(), each.missing().isEmpty() ? "" : each.complaint()));
      parts.remove("");
      checks.add(
          new Check(
              each.missing().isEmpty() ? "libraries" : MISSING,
              true,
              each.language().id()
                  + ", "
                  + (subject.isEmpty() ? "." : subject)
                  + ": "
                  + String.join("; ", parts)));
    }
    return checks;
  }

  private static Check parser(String name) {
    String advice =
        ", which is several times slower; a build with a C compiler and npm has the optimized one";
    return new Check("parser", true, name.equals("optimized") ? name : name + advice);
  }

  private static Check cache(CacheFolder cache) {
    Path existing = cache.path();
    while (!Files.exists(existing) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
      return new Check(
          "cache",
          false,
          cache.path() + " cannot be written, so every start parses anew; set COPPICE_CACHE_DIR");
    }
    try {
      return new Check("cache", true, Words.megabytes(cache.bytes()) + " in " + cache.path());
    } catch (IOException e) {
      return new Check("cache", false, cache.path() + ": " + Contents.reason(e));
    }
  }

  /** Has a real worker parse a line of the language, and looks for the symbol in it. */
  private static Check grammar(Sources sources, Language language) {
    Reply reply = sources.parse(Request.Job.FACTS, language, language.sample());
    if (reply instanceof Reply.Facts facts
        && Codec.decodeSummary(facts.summary()).symbolCount() > 0) {
      return new Check(language.id(), true, "parses a sample");
    }
    String reason =
        reply instanceof Reply.Failure failure ? failure.reason() : "found no symbol in a sample";
    // Only the optimized parser has these grammars, and the line about the parser says so.
    boolean isExpected =
        language.has(Feature.OUTLINE) && Installation.expectedParser().equals("portable");
    return isExpected ? new Check(MISSING, true, reason) : new Check(language.id(), false, reason);
  }
}

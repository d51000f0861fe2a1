package dev.coppice.server.mcp;

import dev.coppice.server.query.graph.FolderGraph;
import dev.coppice.server.query.lookup.LookupFailure;
import dev.coppice.server.query.report.AffectedAnswers;
import dev.coppice.server.query.report.CheckAnswers;
import dev.coppice.server.query.report.GraphAnswers;
import dev.coppice.server.query.report.HierarchyAnswers;
import dev.coppice.server.query.report.RenameAnswers;
import dev.coppice.server.query.report.Report;
import dev.coppice.server.query.report.SourceAnswers;
import dev.coppice.server.query.report.SymbolAnswers;
import dev.coppice.server.query.report.UseAnswers;
import java.util.List;

/** All tools. The descriptions are all that an agent knows of them, and it pays for each word. */
final class Tools {
  /** Code that is cut short is of little use, so more of it is shown. */
  private static final int CODE_LINES = 400;

  /** How many hits beyond a search's page are counted by folder. */
  private static final int HITS_AHEAD = 200;

  private static final Parameter FILE = Parameter.text("file", "A path, or its end.");
  private static final Parameter TARGET =
      Parameter.targets("target", "Cart.total, FILE:NAME, FILE:LINE:NAME or FILE:LINE:COLUMN.");
  private static final Parameter TRANSITIVE = Parameter.flag("transitive", "");
  private static final Parameter PATH =
      Parameter.text("path", "Only this folder, file or glob; !x excludes.").optional();
  private static final Parameter TESTS = Parameter.flag("tests", "true: only tests. false: none.");

  static final List<Tool> ALL =
      List.of(
          new Tool(
              "search",
              "Find declared symbols by name, best first. Not a text search.",
              List.of(
                  Parameter.targets("query", "A name, its start, humps (ImLi) or Maps.newHash."),
                  PATH,
                  kind("class, interface, function, method, field..."),
                  TESTS),
              Tools::search),
          new Tool(
              "source",
              "Show a declaration's code with its docs, from a library too. FILE:LINE gives the one around that line.",
              List.of(TARGET),
              CODE_LINES,
              (report, given, page) -> new SourceAnswers(report).source(given.text("target"))),
          new Tool(
              "outline",
              "List what a file declares, as a tree.",
              List.of(FILE),
              (report, given, page) ->
                  new SymbolAnswers(report).outline(report.fileOrDocument(given.text("file")))),
          new Tool(
              "definition",
              "Locate a declaration, through imports and aliases.",
              List.of(TARGET),
              (report, given, page) -> new SymbolAnswers(report).definitions(given.text("target"))),
          new Tool(
              "references",
              "List all uses and overrides of a declaration, without namesakes: what breaks if it changes.",
              List.of(
                  TARGET,
                  Parameter.flag("declarations", ""),
                  PATH,
                  kind("call, read, write or import."),
                  TESTS),
              (report, given, page) ->
                  new UseAnswers(report, given.text("target"), given.filter())
                      .references(given.flag("declarations"))),
          new Tool(
              "callers",
              "List who calls a function, through interfaces too, with each call.",
              List.of(TARGET, PATH, kind("The caller's, as in search."), TESTS),
              (report, given, page) ->
                  new UseAnswers(report, given.text("target"), given.filter()).callers()),
          new Tool(
              "callees",
              "List what a function calls, each at its definition.",
              List.of(TARGET),
              (report, given, page) ->
                  new HierarchyAnswers(report, given.text("target")).callees()),
          new Tool(
              "implementations",
              "List a type's subtypes and supertypes at any depth, or a method's overrides.",
              List.of(TARGET),
              (report, given, page) ->
                  new HierarchyAnswers(report, given.text("target")).implementations()),
          new Tool(
              "rename",
              "Give the diff that renames a declaration and all its uses, or say why that is unsafe. Writes nothing.",
              List.of(
                  Parameter.text("target", "As for references."),
                  Parameter.text("name", "The new name."),
                  Parameter.flag("possible", "Rename the possible uses too, not refuse.")),
              Arguments.MOST_LIMIT,
              Tools::rename),
          new Tool(
              "dependencies",
              "List the files and packages that a file imports, and its broken imports.",
              List.of(FILE, TRANSITIVE),
              (report, given, page) ->
                  new GraphAnswers(report)
                      .dependencies(given.text("file"), given.flag("transitive"))),
          new Tool(
              "dependents",
              "List the files that import a file.",
              List.of(FILE, TRANSITIVE),
              (report, given, page) ->
                  new GraphAnswers(report)
                      .dependents(given.text("file"), given.flag("transitive"))),
          new Tool(
              "path",
              "Show a shortest chain of imports from one file to another.",
              List.of(Parameter.text("from", ""), Parameter.text("to", "")),
              (report, given, page) ->
                  new GraphAnswers(report)
                      .path(report.file(given.text("from")), report.file(given.text("to")))),
          new Tool(
              "cycles",
              "List load-time import cycles, and the imports most worth cutting.",
              List.of(
                  Parameter.flag("folders", "Between folders."),
                  Parameter.flag("members", "List all members.")),
              (report, given, page) ->
                  new GraphAnswers(report)
                      .cycles(given.flag("folders"), FolderGraph.ANY_DEPTH, given.flag("members"))),
          new Tool(
              "check",
              "Report broken imports, import cycles and broken architecture rules. Run it after moving code.",
              List.of(Parameter.texts("files", "Only these; by default all.")),
              Tools::check),
          new Tool(
              "affected",
              "List every file that a change may affect, to choose tests. Give files, since, or both.",
              List.of(
                  Parameter.texts("files", "Changed or deleted files or folders."),
                  Parameter.text("since", "A Git revision; HEAD for uncommitted changes.")
                      .optional(),
                  Parameter.flag("tests", "Only tests."),
                  Parameter.flag("why", "Show how the change reaches each.")),
              (report, given, page) -> affected(report, given)));

  private Tools() {}

  private static Parameter kind(String description) {
    return Parameter.text("kind", description).optional();
  }

  private static void search(Report report, Arguments given, Page page) {
    int most = given.end() + HITS_AHEAD;
    if (new SymbolAnswers(report).search(given.text("query"), most, given.filter()).exact().size()
        > most) {
      page.continues();
    }
  }

  private static void rename(Report report, Arguments given, Page page) {
    RenameAnswers.Outcome outcome =
        new RenameAnswers(report)
            .rename(given.text("target"), given.text("name"), given.flag("possible"));
    if (outcome.refusal() != null) {
      page.fail();
    } else {
      page.line(); // A diff whose last line lacks its break does not apply.
    }
  }

  private static void check(Report report, Arguments given, Page page) {
    CheckAnswers answers = new CheckAnswers(report);
    answers.check(
        given.texts("files").stream().map(report::file).distinct().toList(),
        answers.baseline(null));
  }

  private static void affected(Report report, Arguments given) {
    String since = given.text("since");
    if (since.isEmpty() && given.texts("files").isEmpty()) {
      throw new LookupFailure("give the changed files, or a revision as since");
    }
    AffectedAnswers answers = new AffectedAnswers(report);
    answers.print(
        answers.find(given.texts("files"), since.isEmpty() ? null : since, given.flag("tests")),
        given.flag("why"));
  }
}

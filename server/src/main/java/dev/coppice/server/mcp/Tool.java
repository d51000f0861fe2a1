package dev.coppice.server.mcp;

import static dev.coppice.server.query.graph.GraphJson.object;

import com.google.common.collect.Iterables;
import dev.coppice.server.query.graph.FolderGraph;
import dev.coppice.server.query.lookup.LookupFailure;
import dev.coppice.server.query.report.GraphAnswers;
import dev.coppice.server.query.report.Report;
import dev.coppice.server.query.report.SymbolAnswers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One thing that an agent may ask. The descriptions are all that it knows of Coppice. */
record Tool(String name, String description, List<Parameter> parameters, Answer answer) {
  interface Answer {
    void write(Report report, Arguments arguments, Page page);
  }

  record Parameter(String name, boolean required, Map<String, Object> schema) {
    static Parameter text(String name, String description) {
      return new Parameter(
          name, true, object("type", "string", "minLength", 1, "description", description));
    }

    static Parameter texts(String name, String description) {
      return new Parameter(
          name,
          false,
          object("type", "array", "items", object("type", "string"), "description", description));
    }

    static Parameter flag(String name, String description) {
      return new Parameter(name, false, object("type", "boolean", "description", description));
    }

    static Parameter number(String name, int least, int most, String description) {
      return new Parameter(
          name,
          false,
          object("type", "integer", "minimum", least, "maximum", most, "description", description));
    }

    Parameter optional() {
      return new Parameter(name, false, schema);
    }
  }

  private static final String FILE_FORMS =
      "A path from the workspace's root, or enough of its end to tell it apart.";
  private static final Parameter FILE = Parameter.text("file", FILE_FORMS);
  private static final Parameter TARGET =
      Parameter.text(
          "target",
          "An exact name with any of its qualifiers (total, Cart.total), FILE:LINE of a declaration, or FILE:LINE:COLUMN of any use. Lines and columns count from 1.");
  private static final Parameter TRANSITIVE =
      Parameter.flag("transitive", "Follow imports all the way, the nearest files first.");
  private static final List<Parameter> PAGING =
      List.of(
          Parameter.number(
              "limit", 1, Arguments.MOST_LIMIT, "The most lines to return (default 100)."),
          Parameter.number(
              "offset",
              0,
              Arguments.MOST_OFFSET,
              "Lines to skip, to continue an answer that was cut."));

  static final List<Tool> ALL =
      List.of(
          new Tool(
              "search",
              "Find types, functions, methods, fields and constants by name, the best match first. Use it when you know a name only roughly. It does not search text.",
              List.of(
                  Parameter.text(
                      "query",
                      "A name, its start, its humps (ImLi) or a qualified name (Maps.newHash), in any case.")),
              (report, given, page) -> {
                if (new SymbolAnswers(report)
                        .search(given.text("query"), given.end())
                        .exact()
                        .size()
                    > given.end()) {
                  page.continues();
                }
              }),
          new Tool(
              "outline",
              "List what a file declares, as a tree with lines. Far shorter than the file.",
              List.of(FILE),
              (report, given, page) ->
                  new SymbolAnswers(report).outline(report.anyFile(given.text("file")))),
          new Tool(
              "definition",
              "Show where a name is defined, through imports, aliases and re-exports. A library's name leads into its installed source.",
              List.of(TARGET),
              (report, given, page) -> new SymbolAnswers(report).definitions(given.text("target"))),
          new Tool(
              "references",
              "List the uses of one declaration, each with its line of code. Unlike a text search, it leaves out namesakes and comments. Use it before you rename or change something.",
              List.of(TARGET, Parameter.flag("declarations", "List the declarations too.")),
              (report, given, page) ->
                  new SymbolAnswers(report)
                      .references(given.text("target"), given.flag("declarations"))),
          new Tool(
              "callers",
              "List the functions that call a function or method, each with its calls.",
              List.of(TARGET),
              (report, given, page) -> new SymbolAnswers(report).callers(given.text("target"))),
          new Tool(
              "dependencies",
              "List the files and external packages that a file imports, and its imports that lead nowhere.",
              List.of(FILE, TRANSITIVE),
              (report, given, page) ->
                  new GraphAnswers(report)
                      .dependencies(given.text("file"), given.flag("transitive"))),
          new Tool(
              "dependents",
              "List the files that import a file, each at its import.",
              List.of(FILE, TRANSITIVE),
              (report, given, page) ->
                  new GraphAnswers(report)
                      .dependents(given.text("file"), given.flag("transitive"))),
          new Tool(
              "path",
              "Show a shortest chain of imports by which one file depends on another.",
              List.of(Parameter.text("from", FILE_FORMS), Parameter.text("to", FILE_FORMS)),
              (report, given, page) ->
                  new GraphAnswers(report)
                      .path(report.file(given.text("from")), report.file(given.text("to")))),
          new Tool(
              "cycles",
              "List the load-time import cycles, the largest first, each with its shortest loop and the imports most worth cutting.",
              List.of(
                  Parameter.flag("folders", "Look for cycles between folders, not files."),
                  Parameter.flag("members", "List all members of each cycle too.")),
              (report, given, page) ->
                  new GraphAnswers(report)
                      .cycles(given.flag("folders"), FolderGraph.ANY_DEPTH, given.flag("members"))),
          new Tool(
              "affected",
              "List every file that a change may affect, erring towards including. Use it with tests to choose the tests to run. Give files, since, or both.",
              List.of(
                  Parameter.texts(
                      "files", "Changed or deleted files or folders, as paths from the root."),
                  Parameter.text("since", "A Git revision. HEAD means all uncommitted changes.")
                      .optional(),
                  Parameter.flag("tests", "List only test files.")),
              (report, given, page) -> affected(report, given)));

  Map<String, Object> schema() {
    Map<String, Object> properties = new LinkedHashMap<>();
    List<String> required = new ArrayList<>();
    for (Parameter parameter : Iterables.concat(parameters, PAGING)) {
      properties.put(parameter.name, parameter.schema);
      if (parameter.required) {
        required.add(parameter.name);
      }
    }
    return object(
        "type",
        "object",
        "properties",
        properties,
        "required",
        required,
        "additionalProperties",
        false);
  }

  private static void affected(Report report, Arguments given) {
    String since = given.text("since");
    if (since.isEmpty() && given.texts("files").isEmpty()) {
      throw new LookupFailure("give the changed files, or a revision as since");
    }
    new GraphAnswers(report)
        .affected(given.texts("files"), since.isEmpty() ? null : since, given.flag("tests"));
  }
}

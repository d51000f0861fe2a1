package dev.coppice.server.mcp;

import static dev.coppice.server.query.graph.GraphJson.object;

import com.google.common.collect.Iterables;
import dev.coppice.server.query.report.Report;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One thing that an agent may ask.
 *
 * @param lines how many lines it answers with, unless the call sets a limit
 */
record Tool(String name, String description, List<Parameter> parameters, int lines, Answer answer) {
  interface Answer {
    void write(Report report, Arguments arguments, Page page);
  }

  private static final int USUAL_LINES = 100;
  private static final List<Parameter> PAGING =
      List.of(Parameter.number("limit"), Parameter.number("offset"));

  Tool(String name, String description, List<Parameter> parameters, Answer answer) {
    this(name, description, parameters, USUAL_LINES, answer);
  }

  Map<String, Object> schema() {
    Map<String, Object> properties = new LinkedHashMap<>();
    List<String> required = new ArrayList<>();
    for (Parameter parameter : Iterables.concat(parameters, PAGING)) {
      properties.put(parameter.name(), parameter.schema());
      if (parameter.required()) {
        required.add(parameter.name());
      }
    }
    Map<String, Object> schema =
        object("type", "object", "properties", properties, "additionalProperties", false);
    if (!required.isEmpty()) {
      schema.put("required", required);
    }
    return schema;
  }
}

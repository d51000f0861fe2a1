package dev.coppice.server.mcp;

import static dev.coppice.server.query.graph.GraphJson.object;

import java.util.List;
import java.util.Map;

/**
 * One argument of a tool, with its JSON schema. An empty description is left out.
 *
 * @param isTarget whether it may be a list, for each of whose items the tool answers in turn
 */
record Parameter(String name, boolean required, boolean isTarget, Map<String, Object> schema) {
  private static final Map<String, Object> STRING = Map.of("type", "string");
  private static final int MOST_TARGETS = 20;

  static Parameter text(String name, String description) {
    return new Parameter(name, true, false, described(description, "type", "string"));
  }

  static Parameter targets(String name, String description) {
    Object several = object("type", "array", "items", STRING, "maxItems", MOST_TARGETS);
    return new Parameter(
        name, true, true, described(description, "anyOf", List.of(STRING, several)));
  }

  static Parameter texts(String name, String description) {
    return new Parameter(
        name, false, false, described(description, "type", "array", "items", STRING));
  }

  static Parameter flag(String name, String description) {
    return new Parameter(name, false, false, described(description, "type", "boolean"));
  }

  static Parameter number(String name) {
    return new Parameter(name, false, false, object("type", "integer"));
  }

  Parameter optional() {
    return new Parameter(name, false, isTarget, schema);
  }

  private static Map<String, Object> described(String description, Object... keysAndValues) {
    Map<String, Object> schema = object(keysAndValues);
    if (!description.isEmpty()) {
      schema.put("description", description);
    }
    return schema;
  }
}

package dev.coppice.server.mcp;

import dev.coppice.server.query.lookup.Filter;
import dev.coppice.server.query.lookup.LookupFailure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The arguments of one call, which the SDK has checked against the tool's schema. */
record Arguments(Map<String, Object> values, int defaultLimit) {
  static final int MOST_LIMIT = 2000;
  private static final int MOST_OFFSET = 1_000_000;

  String text(String name) {
    return values.get(name) instanceof String text ? text : "";
  }

  /** One text counts as a list of one. */
  List<String> texts(String name) {
    if (values.get(name) instanceof List<?> list) {
      return list.stream().map(String::valueOf).toList();
    }
    return text(name).isEmpty() ? List.of() : List.of(text(name));
  }

  boolean flag(String name) {
    return values.get(name) instanceof Boolean flag && flag;
  }

  Filter filter() {
    return new Filter(
        texts("path"), texts("kind"), values.get("tests") instanceof Boolean tests ? tests : null);
  }

  /** The arguments for each of several targets, if the parameter takes several. */
  List<Arguments> split(Parameter parameter) {
    List<Arguments> calls = new ArrayList<>();
    for (String one : parameter.isTarget() ? texts(parameter.name()) : List.<String>of()) {
      Map<String, Object> single = new HashMap<>(values);
      single.put(parameter.name(), one);
      calls.add(new Arguments(single, defaultLimit));
    }
    return calls.isEmpty() ? List.of(this) : calls;
  }

  /** The schemas leave these checks out, as they would be repeated for each tool. */
  void check(List<Parameter> parameters) {
    for (Parameter each : parameters) {
      if (each.required() && text(each.name()).isEmpty()) {
        throw new LookupFailure(each.name() + " is empty");
      }
    }
    if (limit() < 1 || limit() > MOST_LIMIT || offset() < 0 || offset() > MOST_OFFSET) {
      throw new LookupFailure("limit must be from 1 to 2,000, and offset from 0 to 1,000,000");
    }
  }

  int offset() {
    return number("offset", 0);
  }

  /** The line after the last one that is wanted. */
  int end() {
    return offset() + limit();
  }

  private int limit() {
    return number("limit", defaultLimit);
  }

  private int number(String name, int absent) {
    // By way of a double, a number that is too large stays too large.
    return values.get(name) instanceof Number number ? (int) number.doubleValue() : absent;
  }
}

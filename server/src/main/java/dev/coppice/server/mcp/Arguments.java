package dev.coppice.server.mcp;

import java.util.List;
import java.util.Map;

/** The arguments of one call, which the SDK has checked against the tool's schema. */
record Arguments(Map<String, Object> values) {
  private static final int DEFAULT_LIMIT = 100;
  static final int MOST_LIMIT = 2000;
  static final int MOST_OFFSET = 1_000_000;

  String text(String name) {
    return values.get(name) instanceof String text ? text : "";
  }

  List<String> texts(String name) {
    return values.get(name) instanceof List<?> list
        ? list.stream().map(String::valueOf).toList()
        : List.of();
  }

  boolean flag(String name) {
    return values.get(name) instanceof Boolean flag && flag;
  }

  int number(String name, int absent) {
    return values.get(name) instanceof Number number ? number.intValue() : absent;
  }

  int offset() {
    return number("offset", 0);
  }

  /** The line after the last one that is wanted. */
  int end() {
    return offset() + number("limit", DEFAULT_LIMIT);
  }
}

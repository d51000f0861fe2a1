package dev.coppice.server.index;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Derived values, one of each class. Takes no lock: two queries that race both compute the value,
 * and one result is kept.
 */
public final class Memo {
  private final Map<Class<?>, Object> values = new ConcurrentHashMap<>();

  public <T> T get(Class<T> type, Supplier<T> compute) {
    Object value = values.get(type);
    if (value == null) {
      Object computed = compute.get();
      value = Objects.requireNonNullElse(values.putIfAbsent(type, computed), computed);
    }
    return type.cast(value);
  }
}

package dev.coppice.worker.facts;

/**
 * An operation that one language has beyond the {@link Op}s, and that its rules evaluate. Each
 * language lists its operations in one enum, which says what their operands are.
 */
public interface Operation {
  int ordinal();
}

package dev.coppice.server.bind.rename;

/** New text for a stretch of a file, by offsets. */
public record Replacement(int start, int end, String text) {}

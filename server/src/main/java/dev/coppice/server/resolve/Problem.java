package dev.coppice.server.resolve;

import java.nio.file.Path;

/** A fault in a project file, at a 0-based line. */
public record Problem(Path file, int line, String message) {}

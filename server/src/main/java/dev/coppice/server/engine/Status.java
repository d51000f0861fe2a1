package dev.coppice.server.engine;

import java.nio.file.Path;
import java.util.List;

/**
 * How far the index is.
 *
 * @param pending the files still to be read; positive as long as more may be found
 * @param failed what was left out, by path: source files, and folders that could not be read
 */
public record Status(int files, int symbols, int pending, List<Failure> failed, String parser) {
  public record Failure(Path file, String reason) {}
}

package dev.coppice.server.language.jvm.maven;

import java.nio.file.Path;
import java.util.List;

/**
 * What one project depends on.
 *
 * @param jars in the order of the class path
 * @param modules the folders of the workspace's projects that it uses, which are sources and no
 *     jars
 * @param missing what its main code needs and is not installed or cannot be read
 * @param missingForTests the same for all else
 * @param mayNeedMore whether its build also declares something that could not be made out
 */
public record Resolved(
    List<Jar> jars,
    List<Path> modules,
    List<String> missing,
    List<String> missingForTests,
    boolean mayNeedMore) {
  public Resolved(
      List<Jar> jars, List<Path> modules, List<String> missing, List<String> missingForTests) {
    this(jars, modules, missing, missingForTests, false);
  }

  /** It is {@code main} if the project's main code is compiled against it. */
  public record Jar(Path path, boolean main) {}

  public static Resolved failed(String reason) {
    return new Resolved(List.of(), List.of(), List.of(reason), List.of());
  }
}

package dev.coppice.server.install;

import dev.coppice.worker.wire.WorkerFiles;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The running copy of Coppice, be it the packaged layout or a test's class path. It reads what the
 * build left beside the jars, and loads no parser. Thread-safe.
 */
public final class Installation {
  /**
   * A parser's abort must leave no core file in the workspace, and options meant for the user's own
   * programs could make a JVM write to the pipe or refuse to start.
   */
  private static final String CLEAN_START =
      "ulimit -c 0; unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS; exec \"$@\"";

  private Installation() {}

  /** The command line of a worker. */
  public static List<String> workerCommand() {
    List<String> command = new ArrayList<>();
    if (File.separatorChar == '/') {
      Collections.addAll(command, "/bin/sh", "-c", CLEAN_START, "coppice-worker");
    }
    Collections.addAll(
        command,
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-Xlog:disable",
        "-XX:+DisplayVMOutputToStderr",
        "-XX:+SuppressFatalErrorMessage",
        "-XX:-CreateCoredumpOnCrash",
        "-XX:-UsePerfData",
        "-XX:+UseSerialGC",
        "-XX:TieredStopAtLevel=1",
        "-Xms16m",
        "-Xmn8m",
        "--enable-native-access=ALL-UNNAMED",
        "-Dcoppice.parser=" + expectedParser());
    // The launcher names the class archive here, and the build a file for the classes in use.
    String option = System.getProperty("coppice.workerOption");
    if (option != null) {
      command.add(option);
    }
    Collections.addAll(command, "-cp", workerClassPath(), "dev.coppice.worker.WorkerMain");
    return command;
  }

  public static String version() {
    return identity().get(0);
  }

  /** Changes whenever the worker's code, its grammars or the choice of parser does. */
  public static String fingerprint() {
    return identity().get(1) + "-" + expectedParser();
  }

  /** {@code "optimized"} or {@code "portable"}; only a worker can tell that its library loads. */
  public static String expectedParser() {
    return WorkerFiles.expectsOptimizedParser() ? "optimized" : "portable";
  }

  /**
   * Points sqlite-jdbc at the library beside the jars, which spares it unpacking one at each start.
   * Call it before the first connection.
   */
  public static void useUnpackedSqlite() {
    Path folder = WorkerFiles.nativeFolder();
    String library = System.mapLibraryName("sqlitejdbc");
    if (Files.exists(folder.resolve(library))) {
      System.setProperty("org.sqlite.lib.path", folder.toString());
      System.setProperty("org.sqlite.lib.name", library);
    }
  }

  /**
   * Packaged, the server's jar holds all that it uses, and the worker has a small one beside it.
   */
  private static String workerClassPath() {
    Path server = WorkerFiles.codeOf(Installation.class);
    return server.equals(WorkerFiles.code())
        ? server.resolveSibling("coppice-worker.jar").toString()
        : System.getProperty("java.class.path");
  }

  private static List<String> identity() {
    try {
      return Files.readAllLines(WorkerFiles.identity());
    } catch (IOException e) {
      throw new UncheckedIOException("the installation is incomplete: " + e.getMessage(), e);
    }
  }
}

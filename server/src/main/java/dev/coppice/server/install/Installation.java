package dev.coppice.server.install;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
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
  /** Options meant for the user's own programs could make a JVM write to a pipe, or not start. */
  public static final ImmutableList<String> FOREIGN_OPTIONS =
      ImmutableList.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  /** The module of a bundle's runtime that holds all of Coppice. */
  public static final String MODULE = "dev.coppice";

  private static final String WORKER = "dev.coppice.worker.WorkerMain";

  private Installation() {}

  /** The program that runs this JVM. */
  public static String java() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }

  /** The command line of a worker. */
  public static List<String> workerCommand() {
    List<String> command = new ArrayList<>();
    if (File.separatorChar == '/') {
      // A parser's abort must leave no core file in the workspace.
      String script = "ulimit -c 0; unset " + String.join(" ", FOREIGN_OPTIONS) + "; exec \"$@\"";
      Collections.addAll(command, "/bin/sh", "-c", script, "coppice-worker");
    }
    command.add(java());
    if (WorkerFiles.isBundle()) {
      command.add("-XX:AOTCache=" + WorkerFiles.folder().resolve("worker.aot"));
      command.addAll(bundledWorkerArguments());
      return command;
    }
    ClassArchives archives = ClassArchives.ofLauncher();
    if (archives != null && archives.isCurrent()) {
      command.add("-XX:SharedArchiveFile=" + archives.ofWorker());
    }
    command.addAll(workerArguments(workerClassPath()));
    return command;
  }

  /** What follows {@code java} to start a worker from jars. */
  public static List<String> workerArguments(String classPath) {
    List<String> arguments = workerOptions();
    Collections.addAll(arguments, "--enable-native-access=ALL-UNNAMED", "-cp", classPath, WORKER);
    return arguments;
  }

  /** What follows a bundle's {@code java} to start a worker. */
  public static List<String> bundledWorkerArguments() {
    List<String> arguments = workerOptions();
    Collections.addAll(arguments, "--enable-native-access=" + MODULE, "-m", MODULE + "/" + WORKER);
    return arguments;
  }

  private static List<String> workerOptions() {
    return Lists.newArrayList(
        "-Xlog:disable",
        "-XX:+DisplayVMOutputToStderr",
        "-XX:+SuppressFatalErrorMessage",
        "-XX:-CreateCoredumpOnCrash",
        "-XX:-UsePerfData",
        "-XX:+UseSerialGC",
        "-XX:TieredStopAtLevel=1",
        "-XX:C1MaxInlineSize=50", // Enough for the accessors of trees and tokens.
        "-Xms16m",
        "-Xmn8m",
        "-XX:MaxHeapFreeRatio=40",
        "-XX:-ShrinkHeapInSteps",
        "-Dcoppice.parser=" + expectedParser());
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

package dev.coppice.server.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Sets up repositories with the real git, without the settings of whoever runs the tests. */
public final class Git {
  private Git() {}

  /** Runs commands whose words are parted by spaces, and returns what the last one printed. */
  public static String run(Path folder, String... commands) throws IOException {
    String output = "";
    for (String each : commands) {
      List<String> command =
          new ArrayList<>(List.of("git", "-c", "user.name=t", "-c", "user.email=t@example.org"));
      command.addAll(List.of(each.split(" ", -1)));
      ProcessBuilder builder =
          new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
      builder.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
      builder.environment().put("GIT_CONFIG_NOSYSTEM", "1");
      builder.environment().put("GIT_CONFIG_GLOBAL", folder.resolve("absent").toString());
      Process process = builder.start();
      output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
      assertThat(process.onExit().join().exitValue()).as("git %s: %s", each, output).isZero();
    }
    return output;
  }
}

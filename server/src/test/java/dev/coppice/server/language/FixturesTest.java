package dev.coppice.server.language;

import dev.coppice.server.fixture.Expectations;
import dev.coppice.server.fixture.Fixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Checks every marked workspace under {@code src/test/fixtures} and {@code languages}, or those
 * that FIXTURES names.
 */
class FixturesTest {
  static List<Path> fixtures() throws IOException {
    Path module = Files.exists(Path.of("server")) ? Path.of("server") : Path.of("");
    String wanted = System.getenv().getOrDefault("FIXTURES", "");
    try (Stream<Path> bound = Files.walk(module.resolve("src/test/fixtures"));
        Stream<Path> outlined = Files.walk(module.resolve("../languages"))) {
      return Stream.concat(bound, outlined.filter(path -> path.endsWith("fixture.txt")))
          .filter(Files::isRegularFile)
          .filter(path -> path.toString().contains(wanted))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("fixtures")
  void marksHold(Path source, @TempDir Path folder) throws IOException {
    Fixture fixture = Fixture.in(folder, Files.readString(source));
    Expectations.check(fixture, fixture.snapshot());
  }
}

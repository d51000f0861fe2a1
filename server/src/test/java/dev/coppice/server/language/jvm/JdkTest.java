package dev.coppice.server.language.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JdkTest {
  @TempDir Path folder;
  private final Budget budget = new Budget(Cancellation.NEVER);

  @Test
  void aTypeOfTheJdkIsAFileThatEndsAsItsOwn() throws IOException {
    Fixture fixture =
        Fixture.in(folder, "--- /environment\nJAVA_HOME=$JDK\n--- A.java\nclass A {}");
    ClassPath path = new ClassPaths(fixture.snapshot(), budget).of(fixture.file("A.java"));
    SourceFile map = path.type("java.util", "Map");
    assertThat(budget.causes()).isEmpty();
    assertThat(map.path()).endsWith(Path.of("java/util/Map.java"));
    assertThat(Files.readString(map.path())).contains("interface Entry<K, V>");
    assertThat(path.type("java.util", "Absent")).isNull();
    assertThat(path.hasPackage("java")).isTrue();
    assertThat(path.hasPackage("java.absent")).isFalse();
    assertThat(path.typeNames("java.util")).contains("List").doesNotContain("Map$Entry");
    assertThat(path.subpackages("java.util")).contains("concurrent");
    assertThat(fixture.snapshot().disk().changedAnywhere()).isFalse();
  }
}

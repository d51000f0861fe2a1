package dev.coppice.server.language.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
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

  @Test
  void theJdksTypesDoNotResolveTheProject() {
    Machine machine =
        new Machine(folder, "--- /environment\nJAVA_HOME=$JDK\n--- pom.xml\n<project/>");
    ClassPath path = machine.classPath(Machine.MAIN);
    assertThat(path.hasType("javax.net", "SocketFactory")).isTrue();
    assertThat(path.type("java.lang", "Absent")).isNull();
    assertThat(machine.fixture.snapshot().environment().statuses())
        .noneMatch(status -> status.subject().endsWith("pom.xml"));
  }

  @Test
  void aJdkInAUsualFolderGivesItsSources() {
    Machine machine = new Machine(folder, "");
    String list = "package java.util; /** Ordered. */ public interface List {}";
    Jars.write(
        machine.fixture.path("/usr/lib/jvm/8/jre/lib/rt.jar"), Map.of("java/util/List.class", ""));
    Jars.write(
        machine.fixture.path("/usr/lib/jvm/8/lib/src.zip"),
        Map.of("java.base/java/util/List.java", list));
    assertThat(machine.classPath(Machine.MAIN).type("java.util", "List").path()).hasContent(list);
  }

  @Test
  void theReaderOfAJdkInTheWorkspaceIsNotRun() {
    Machine machine = new Machine(folder, "--- jdk/lib/modules\n--- jdk/lib/jrt-fs.jar\n");
    machine.fixture.put("/environment", "JAVA_HOME=/../workspace/jdk");
    assertThat(machine.classPath(Machine.MAIN).hasJdk()).isFalse();
  }
}

package dev.coppice.server.language.jvm;

import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.language.ProjectModels;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A fixture's machine, on which a test installs artifacts and asks for class paths. */
final class Machine {
  static final String MAVEN = "/home/.m2/repository";
  static final String GRADLE = "/home/.gradle/caches/modules-2/files-2.1";
  static final String MAIN = "src/main/java/A.java";
  static final String TEST = "src/test/java/B.java";

  final Fixture fixture;
  final Budget budget = new Budget(Cancellation.NEVER);
  private String repository = MAVEN;

  /** The workspace also gets the files {@link #MAIN} and {@link #TEST}. */
  Machine(Path folder, String files) {
    fixture =
        Fixture.in(
            folder,
            "--- /home/.profile\n--- "
                + MAIN
                + "\nclass A {}\n--- "
                + TEST
                + "\nclass B {}\n"
                + files);
  }

  /** A POM for {@code group:artifact:version}. */
  static String pom(String id, String... parts) {
    return "<project>" + coordinates(id) + String.join("", parts) + "</project>";
  }

  static String parent(String id) {
    return "<parent>" + coordinates(id) + "</parent>";
  }

  /** Each is an id, which more elements may follow after a space. */
  static String uses(String... dependencies) {
    StringBuilder xml = new StringBuilder("<dependencies>");
    for (String each : dependencies) {
      String[] parts = each.split(" ", 2);
      xml.append("<dependency>")
          .append(coordinates(parts[0]))
          .append(parts.length > 1 ? parts[1] : "")
          .append("</dependency>");
    }
    return xml + "</dependencies>";
  }

  static String manages(String... dependencies) {
    return "<dependencyManagement>" + uses(dependencies) + "</dependencyManagement>";
  }

  /** Later artifacts are installed in this folder. */
  Machine using(String folder) {
    repository = folder;
    return this;
  }

  /** Installs a POM, and a jar whose only class is named after the artifact and its version. */
  Machine install(String id, String... pomParts) {
    String[] ids = id.split(":", -1);
    fixture.put(name(id, ".pom"), pom(id, pomParts));
    Jars.write(
        file(id, ".jar"), Map.of("lib/" + ids[1] + "@" + ids[2].replace('-', '_') + ".class", ""));
    return this;
  }

  Path file(String id, String ending) {
    return fixture.path(name(id, ending));
  }

  ClassPath classPath(String file) {
    return new ClassPaths(fixture.snapshot(), budget).of(fixture.file(file));
  }

  /** The {@code artifact@version} of each jar that a file sees. */
  Set<String> seenBy(String file) {
    return classPath(file).typeNames("lib");
  }

  /** What is reported as missing, other than a JDK. */
  List<String> missing() {
    return ProjectModels.survey(fixture.snapshot(), budget).stream()
        .flatMap(status -> status.missing().stream())
        .filter(each -> !each.equals("a JDK"))
        .toList();
  }

  private String name(String id, String ending) {
    String[] ids = id.split(":", -1);
    String folder =
        repository.equals(GRADLE)
            ? String.join("/", ids[0], ids[1], ids[2], Integer.toHexString(ending.hashCode()))
            : String.join("/", ids[0].replace('.', '/'), ids[1], ids[2]);
    return repository + "/" + folder + "/" + ids[1] + "-" + ids[2] + ending;
  }

  private static String coordinates(String id) {
    String[] ids = id.split(":", -1);
    return "<groupId>"
        + ids[0]
        + "</groupId><artifactId>"
        + ids[1]
        + "</artifactId>"
        + (ids.length > 2 ? "<version>" + ids[2] + "</version>" : "");
  }
}

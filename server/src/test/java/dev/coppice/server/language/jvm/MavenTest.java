package dev.coppice.server.language.jvm;

import static dev.coppice.server.language.jvm.Machine.MAIN;
import static dev.coppice.server.language.jvm.Machine.TEST;
import static dev.coppice.server.language.jvm.Machine.manages;
import static dev.coppice.server.language.jvm.Machine.parent;
import static dev.coppice.server.language.jvm.Machine.pom;
import static dev.coppice.server.language.jvm.Machine.uses;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.server.index.Snapshot;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MavenTest {
  private static final String IMPORT = " <type>pom</type><scope>import</scope>";

  @TempDir Path folder;

  private Machine project(String... parts) {
    return new Machine(folder, "--- pom.xml\n" + pom("app:app:1", parts));
  }

  @Test
  void theNearestVersionWinsUnlessOneIsManaged() {
    Machine machine =
        project(manages("g:managed:2"), uses("g:a:1", "g:b:1"))
            .install("g:a:1", uses("g:deep:1", "g:managed:1"))
            .install("g:deep:1", uses("g:shared:2"))
            .install("g:b:1", uses("g:shared:1"))
            .install("g:shared:1")
            .install("g:shared:2")
            .install("g:managed:2");
    assertThat(machine.seenBy(MAIN))
        .containsExactly("a@1", "b@1", "deep@1", "managed@2", "shared@1");
    assertThat(machine.missing()).isEmpty();
  }

  @Test
  void scopesExclusionsAndOptionalDependenciesHold() {
    String exclusion =
        " <exclusions><exclusion><groupId>g</groupId><artifactId>out</artifactId></exclusion></exclusions>";
    Machine machine =
        project(
                uses(
                    "g:a:1" + exclusion,
                    "g:junit:1 <scope>test</scope>",
                    "g:api:1 <scope>provided</scope>"))
            .install(
                "g:a:1",
                uses(
                    "g:out:1",
                    "g:maybe:1 <optional>true</optional>",
                    "g:its:1 <scope>test</scope>",
                    "g:driver:1 <scope>runtime</scope>"));
    Stream.of("out", "maybe", "its", "driver", "junit", "api")
        .forEach(name -> machine.install("g:" + name + ":1"));
    assertThat(machine.seenBy(MAIN)).containsExactly("a@1", "api@1");
    assertThat(machine.seenBy(TEST)).containsExactly("a@1", "api@1", "driver@1", "junit@1");
  }

  @Test
  void parentsBomsAndPropertiesGiveVersions() {
    Machine machine =
        project(
                parent("g:base:1"),
                "<properties><a.version>2</a.version></properties>",
                uses("g:a", "g:b"))
            .install(
                "g:base:1",
                "<packaging>pom</packaging><properties><a.version>1</a.version></properties>",
                manages("g:a:${a.version}", "g:bom:3" + IMPORT))
            .install("g:bom:3", manages("g:b:${project.version}"))
            .install("g:a:2")
            .install("g:b:3");
    assertThat(machine.seenBy(MAIN)).containsExactly("a@2", "b@3");
    assertThat(machine.missing()).isEmpty();
  }

  @Test
  void aRangeTakesTheHighestInstalledAndARelocationIsFollowed() {
    Machine machine =
        project(uses("g:a:[1,3)", "g:old:1", "g:loop:1"))
            .install("g:a:1")
            .install("g:a:2.5")
            .install("g:a:3")
            .install(
                "g:old:1",
                "<distributionManagement><relocation><artifactId>new</artifactId></relocation></distributionManagement>")
            .install("g:loop:1", "<distributionManagement><relocation/></distributionManagement>")
            .install("g:new:1", uses("g:old:1"));
    assertThat(machine.seenBy(MAIN)).containsExactly("a@2.5", "loop@1", "new@1");
  }

  @Test
  void profilesAreActivatedByTheirConditionsAndByTheConfiguration() {
    Machine machine =
        project(
            "<profiles>",
            "<profile><id>a</id><activation><jdk>[9,)</jdk></activation>"
                + uses("g:a:1")
                + "</profile>",
            "<profile><id>b</id><activation><file><exists>${basedir}/src</exists></file></activation>"
                + uses("g:b:1")
                + "</profile>",
            "<profile><id>c</id>" + uses("g:c:${c}") + "</profile>",
            "<profile><id>d</id><activation><jdk>1.4</jdk></activation>"
                + uses("g:d:1")
                + "</profile>",
            "</profiles>");
    machine.fixture.put(".mvn/maven.config", "-Pc\n--define c=1\n# -Pd\n");
    Stream.of("a", "b", "c", "d").forEach(name -> machine.install("g:" + name + ":1"));
    assertThat(machine.seenBy(MAIN)).containsExactly("a@1", "b@1", "c@1");
  }

  @Test
  void theSettingsNameTheRepository() {
    Machine machine = project(uses("g:a:1")).using("/home/elsewhere").install("g:a:1");
    machine.fixture.put(
        "/home/.m2/settings.xml",
        "<settings><localRepository>${user.home}/elsewhere</localRepository></settings>");
    assertThat(machine.seenBy(MAIN)).containsExactly("a@1");
  }

  @Test
  void theUsersOptionsNameTheRepositoryAndNoOtherProperty() {
    Machine machine =
        project(uses("g:a:1", "g:b:${secret}")).using("/home/elsewhere").install("g:a:1");
    machine.fixture.put(
        "/environment", "MAVEN_OPTS=-Dsecret=hidden -Dmaven.repo.local=${user.home}/elsewhere");
    assertThat(machine.seenBy(MAIN)).containsExactly("a@1");
    assertThat(machine.missing()).containsExactly("g:b:${secret}");
  }

  @Test
  void aModuleGivesItsDependenciesAndNoJar() {
    Machine machine = new Machine(folder, "--- web/" + MAIN + "\nclass W {}");
    machine.fixture.put(
        "pom.xml",
        pom(
            "app:top:${revision}",
            "<packaging>pom</packaging><properties><revision>7</revision></properties>",
            manages("g:a:1")));
    machine.fixture.put(
        "core/pom.xml", pom("app:core", parent("app:top:${revision}"), uses("g:a")));
    machine.fixture.put(
        "web/pom.xml",
        pom("app:web", parent("app:top:${revision}"), uses("app:core:${project.version}")));
    machine.install("g:a:1").install("app:core:7");
    assertThat(machine.seenBy("web/" + MAIN)).containsExactly("a@1");
    assertThat(machine.missing()).isEmpty();
  }

  @Test
  void whatIsMissingCostsOnlyItself() {
    Machine machine =
        project(
                parent("g:gone:1"),
                manages("g:bom:1" + IMPORT),
                uses("g:a:1", "g:absent:1", "g:unversioned", "g:garbled:1"))
            .install("g:a:1", parent("g:lost:1"), uses("g:b:1"))
            .install("g:b:1")
            .install("g:garbled:1", "<dependencies>");
    assertThat(machine.seenBy(MAIN)).containsExactly("a@1", "b@1", "garbled@1");
    assertThat(machine.missing())
        .contains("g:gone:1", "g:bom:1", "g:lost:1", "g:absent:1", "g:unversioned:")
        .anyMatch(each -> each.contains("garbled-1.pom (not a valid POM"));
  }

  @Test
  void installingRenewsTheEnvironment() {
    Machine machine = project(uses("g:a:1"));
    assertThat(machine.missing()).containsExactly("g:a:1");
    Snapshot before = machine.fixture.snapshot();
    machine.install("g:a:1");
    assertThat(before.disk().changedAnywhere()).isTrue();
  }

  @Test
  void cyclesEnd() {
    Machine machine =
        project(uses("g:a:1", "g:c:1"))
            .install("g:a:1", uses("g:b:1"))
            .install("g:b:1", uses("g:a:1"))
            .install("g:c:1", parent("g:d:1"), "<packaging>pom</packaging>")
            .install("g:d:1", parent("g:c:1"), "<packaging>pom</packaging>");
    assertThat(machine.seenBy(MAIN)).containsExactly("a@1", "b@1", "c@1");
    assertThat(machine.missing()).anyMatch(each -> each.contains("cycle"));
  }

  @Test
  void propertiesCannotExpandWithoutEnd() {
    StringBuilder properties = new StringBuilder("<properties><p0>x</p0>");
    for (int i = 1; i < 60; i++) {
      properties.append("<p%d>${p%d}${p%d}</p%d>".formatted(i, i - 1, i - 1, i));
    }
    String profile =
        "<profiles><profile><activation><jdk>${p59}</jdk></activation>"
            + uses("g:b:1")
            + "</profile></profiles>";
    Machine machine = project(properties + "</properties>", profile, uses("g:a:${p59}"));
    assertThat(machine.missing()).singleElement().asString().contains("expand without end");
  }

  @Test
  void aPomCannotReachOtherFiles() {
    Machine machine = project();
    machine.fixture.put("/secret", "hidden");
    machine.fixture.put("/other/pom.xml", pom("g:base:1", uses("g:hidden:1")));
    machine.fixture.put(
        "pom.xml",
        "<!DOCTYPE p [<!ENTITY x SYSTEM '"
            + machine.fixture.path("/secret").toUri()
            + "'>]>"
            + pom("app:app:1", uses("g:&x;:1")));
    assertThat(machine.missing()).isNotEmpty().noneMatch(each -> each.contains("hidden"));

    Jars.write(machine.fixture.path("/private.zip"), Map.of("lib/Private.class", ""));
    Jars.write(machine.fixture.path("/home/.m2/up/1/up-1.jar"), Map.of("lib/Above.class", ""));
    machine.fixture.put(
        "pom.xml",
        pom(
            "app:app:1",
            parent("g:base:1")
                .replace("</parent>", "<relativePath>../machine/other</relativePath></parent>"),
            uses(
                "..:up:1",
                "g:zip:1 <scope>system</scope><systemPath>"
                    + machine.fixture.path("/private.zip")
                    + "</systemPath>")));
    assertThat(machine.seenBy(MAIN)).isEmpty();
    assertThat(machine.missing()).containsExactly("g:base:1", "..:up:1", "g:zip:1");
  }

  @Test
  void aSystemPathNamesAJar() {
    Machine machine =
        project(
            uses(
                "g:own:1 <scope>system</scope><systemPath>${project.basedir}/own.jar</systemPath>"));
    Jars.write(machine.fixture.path("own.jar"), Map.of("lib/Own.class", ""));
    assertThat(machine.seenBy(MAIN)).containsExactly("Own");
  }
}

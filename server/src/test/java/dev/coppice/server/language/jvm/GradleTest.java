package dev.coppice.server.language.jvm;

import static dev.coppice.server.language.jvm.Machine.GRADLE;
import static dev.coppice.server.language.jvm.Machine.MAIN;
import static dev.coppice.server.language.jvm.Machine.TEST;
import static dev.coppice.server.language.jvm.Machine.manages;
import static dev.coppice.server.language.jvm.Machine.pom;
import static dev.coppice.server.language.jvm.Machine.uses;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GradleTest {
  @TempDir Path folder;

  private Machine build(String files, String... installed) {
    Machine machine = new Machine(folder, files).using(GRADLE);
    Stream.of(installed).forEach(machine::install);
    return machine;
  }

  @Test
  void literalCoordinatesInEachNotation() {
    Machine machine =
        build(
            """
            --- gradle.properties
            cVersion = 3
            --- build.gradle
            buildscript { dependencies { classpath 'g:plugin:1' } }
            ext { dVersion = '4' }
            repositories { maven { url 'https://example.org/*' } }
            dependencies {
              implementation 'g:a:1',
                  'g:a2:1'
              api group: 'g', name: 'b', version: '2'
              compileOnly "g:c:$cVersion"
              implementation("g:d:${rootProject.ext.dVersion}") { exclude group: 'g', module: 'x' }
              implementation 'g:e:1.+'
              // implementation 'g:commented:1'
              testImplementation 'g:junit:1'
            }
            """,
            "g:a:1",
            "g:a2:1",
            "g:b:2",
            "g:c:3",
            "g:c:9",
            "g:d:4",
            "g:d:9",
            "g:e:1.7",
            "g:e:2.0",
            "g:junit:1",
            "g:plugin:1",
            "g:commented:1");
    assertThat(machine.seenBy(MAIN)).containsExactly("a2@1", "a@1", "b@2", "c@3", "d@4", "e@1.7");
    assertThat(machine.seenBy(TEST)).contains("a@1", "junit@1");
    assertThat(machine.missing()).isEmpty();
  }

  @Test
  void catalogsPlatformsAndKotlinsLibrary() {
    Machine machine =
        build(
            """
            --- settings.gradle.kts
            --- gradle/libs.versions.toml
            [versions]
            kotlin = "2.0"
            [libraries]
            a-core = { module = "g:a", version.ref = "kotlin" }
            b = { group = "g", name = "b" }
            c = "g:c:1"
            bom = { module = "g:bom", version = { strictly = "1" } }
            [bundles]
            rest = ["b", "c"]
            [plugins]
            kotlin-jvm = { id = "org.jetbrains.kotlin.jvm", version.ref = "kotlin" }
            --- build.gradle.kts
            plugins { alias(libs.plugins.kotlin.jvm) }
            dependencies {
              implementation(platform(libs.bom))
              implementation(libs.a.core)
              api(libs.bundles.rest)
              implementation(kotlin("reflect"))
            }
            """,
            "g:a:2.0",
            "g:b:1",
            "g:b:2",
            "g:c:1",
            "org.jetbrains.kotlin:kotlin-stdlib:2.0",
            "org.jetbrains.kotlin:kotlin-stdlib:2.1",
            "org.jetbrains.kotlin:kotlin-reflect:2.0");
    machine.install("g:bom:1", manages("g:b:1"));
    assertThat(machine.classPath(MAIN).hasType("lib", "kotlin-stdlib@2.0")).isTrue();
    assertThat(machine.classPath(MAIN).hasType("lib", "kotlin-reflect@2.0")).isTrue();
    assertThat(machine.seenBy(MAIN)).containsExactly("a@2.0", "b@1", "c@1");
  }

  @Test
  void theHighestVersionWinsAndMavensRepositoryServesToo() {
    Machine machine =
        build("--- build.gradle\ndependencies { api 'g:a:1'; api 'g:b:1' }", "g:a:1", "g:c:1");
    machine.install("g:b:1", uses("g:a:2")).using(Machine.MAVEN).install("g:a:2", uses("g:c:1"));
    assertThat(machine.seenBy(MAIN)).containsExactly("a@2", "b@1", "c@1");
  }

  @Test
  void aMultiplatformLibraryGivesItsJvmVariantAndNothingForRunTime() {
    Machine machine = build("--- build.gradle\ndependencies { api 'g:a:1' }", "g:a-jvm:1");
    machine.fixture.put(
        GRADLE + "/g/a/1/0/a-1.pom", pom("g:a:1", uses("g:driver:1 <scope>runtime</scope>")));
    assertThat(machine.classPath(MAIN).hasType("lib", "a-jvm@1")).isTrue();
    assertThat(machine.missing()).isEmpty();
  }

  @Test
  void aLockFileDecides() {
    Machine machine =
        build(
            """
            --- build.gradle
            dependencies { api 'g:a:+' }
            --- gradle.lockfile
            # A comment.
            g:a:1=compileClasspath,testCompileClasspath
            g:junit:1=testCompileClasspath
            g:tool:1=checkstyle
            empty=annotationProcessor
            """,
            "g:a:2",
            "g:junit:1",
            "g:tool:1",
            "g:excluded:1");
    machine.install("g:a:1", uses("g:excluded:1"));
    assertThat(machine.seenBy(MAIN)).containsExactly("a@1");
    assertThat(machine.seenBy(TEST)).containsExactly("a@1", "junit@1");
  }

  @Test
  void aSubprojectHasWhatOtherScriptsGiveIt() {
    Machine machine =
        build(
            """
            --- settings.gradle
            --- build.gradle
            dependencies { api 'g:top:1' }
            subprojects { dependencies { api 'g:each:1' } }
            --- buildSrc/src/main/kotlin/shop.java.gradle.kts
            dependencies { api("g:convention:1") }
            --- core/build.gradle
            dependencies { api 'g:core:1'; testImplementation 'g:its:1'; api project(':web') }
            --- data-model/build.gradle
            dependencies { api 'g:model:1' }
            --- web/build.gradle.kts
            plugins { id("shop.java") }
            dependencies {
              api(project(":core"))
              api(projects.dataModel)
              api(files("own.jar"))
            }
            --- web/src/test/java/W.java
            class W {}
            """,
            "g:top:1",
            "g:each:1",
            "g:convention:1",
            "g:core:1",
            "g:its:1",
            "g:model:1");
    Jars.write(machine.fixture.path("web/own.jar"), Map.of("lib/Own.class", ""));
    assertThat(machine.seenBy("web/src/test/java/W.java"))
        .containsExactly("Own", "convention@1", "core@1", "each@1", "model@1");
  }

  @Test
  void springBootsPluginBringsItsVersions() {
    Machine machine =
        build(
            "--- build.gradle\nplugins { id 'org.springframework.boot' version '3.1' }\ndependencies { api 'g:a'; api 'g:absent:1' }",
            "g:a:1",
            "g:a:2");
    machine.install("org.springframework.boot:spring-boot-dependencies:3.1", manages("g:a:1"));
    assertThat(machine.seenBy(MAIN)).containsExactly("a@1");
    assertThat(machine.missing()).containsExactly("g:absent:1");
  }
}

package dev.coppice.server.language.kotlin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.query.assist.Completions;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KotlinTest {
  private static final String PETS =
      """
      --- Pets.kt
      package pets
      class Dog { fun bark() {} }
      fun Dog.brush() {}
      fun String.bold() {}
      --- Other.kt
      package other
      fun pets.Dog.bathe() {}
      fun pets.Dog.bury() {}
      --- Use.kt
      package pets
      import other.bathe
      fun use(dog: Dog) {
        fun Dog.beg() {}
      """;

  @TempDir Path folder;

  @Test
  void completesMembersAndTheExtensionsInSight() {
    assertThat(completions("dog.b«here»"))
        .contains("bark", "brush", "bathe", "beg")
        .doesNotContain("bold", "bury");
  }

  @Test
  void completesTheMembersOfALambdasReceiver() {
    assertThat(completions("dog.apply { ba«here» }")).contains("bark");
  }

  private List<String> completions(String code) {
    Fixture fixture = Fixture.in(folder, PETS + code + "\n}\n");
    return Completions.at(fixture.cursor("here")).items().stream()
        .map(Completions.Item::name)
        .toList();
  }
}

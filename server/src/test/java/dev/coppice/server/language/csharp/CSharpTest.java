package dev.coppice.server.language.csharp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.index.Decl;
import dev.coppice.server.language.Languages;
import dev.coppice.server.query.assist.Completions;
import dev.coppice.server.query.assist.Signatures;
import dev.coppice.server.resolve.Problem;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CSharpTest {
  private static final String PETS =
      """
      --- Pets.csproj
      <Project />
      --- Cat.cs
      namespace Pets;
      public partial class Cat { public string Name { get; set; } int secret; }
      public record Tag(string Text, int Size);
      static class Care { public static void Pat(this Cat cat) {} public static void Polish(this Tag tag) {} }
      --- Cat.Age.cs
      namespace Pets;
      public partial class «part»Cat { public int Age; }
      --- Kitten.cs
      namespace Pets;
      class Kitten : Cat {
        void Play(Cat cat) {
      """;

  @TempDir Path folder;

  @Test
  void anyPartOfATypeHasItsSubtypes() {
    assertThat(Fixture.implementations(use("").cursor("part")))
        .map(Decl::name)
        .containsExactly("Kitten");
  }

  @Test
  void aBrokenProjectFileIsOneProblemAndTheRestResolves() {
    Fixture fixture = use("");
    fixture.put("Pets.csproj", "\uFEFF<Project><!-- é -->\r\n<ItemGroup>\r\n</Project>\r\n");
    assertThat(Languages.problems(fixture.snapshot())).map(Problem::line).containsExactly(2);
    assertThat(Languages.edges(fixture.snapshot()).of(fixture.file("Kitten.cs"))).hasSize(2);
  }

  @Test
  void aProjectFileCannotDeclareEntities() {
    Fixture fixture = use("");
    fixture.put("Pets.csproj", "<!DOCTYPE Project [<!ENTITY a \"b\">]><Project>&a;</Project>");
    assertThat(Languages.problems(fixture.snapshot())).hasSize(1);
  }

  @Test
  void helpsWhileTyping() {
    assertThat(completions("cat.«here»"))
        .contains("Name", "Age", "Pat")
        .doesNotContain("secret", "Polish", "Where");
    assertThat(completions("new[] { cat }.First().Na«here»")).containsExactly("Name");
    Signatures help = Signatures.at(use("new Tag(\"a\", «here»").cursor("here"));
    assertThat(help.overloads().get(0).label()).contains("Tag(string Text, int Size)");
  }

  private List<String> completions(String code) {
    return Completions.at(use(code).cursor("here")).items().stream()
        .map(Completions.Item::name)
        .toList();
  }

  private Fixture use(String code) {
    return Fixture.in(folder, PETS + "    " + code + "\n  }\n}\n");
  }
}

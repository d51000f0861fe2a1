package dev.coppice.server.language.go;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.index.Decl;
import dev.coppice.server.language.Languages;
import dev.coppice.server.query.assist.Completions;
import dev.coppice.server.query.assist.Hover;
import dev.coppice.server.query.assist.Signatures;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GoTest {
  private static final String OVEN =
      """
      --- go.mod
      module example.test/home
      --- kitchen/oven.go
      package kitchen
      type Oven struct { Heat, secret int }
      // Bake bakes a tray.
      func (o *Oven) Bake(tray string, minutes int) error { return nil }
      func hidden() {}
      --- main.go
      package main
      import "example.test/home/kitchen"
      func cook(oven kitchen.Oven) {
      """;

  @TempDir Path folder;

  @Test
  void aTypeImplementsAnInterfaceByHavingItsMethods() {
    Fixture fixture =
        Fixture.in(
            folder,
            """
            --- shapes.go
            package shapes
            import "sync"
            type Named interface{ Name() string }
            type «shape»Shape interface { «area»Area(scale int) (int, error); Named }
            type Base struct{}
            func (Base) Name() string { return "" }

            type Square struct{ Base }
            func (s *Square) Area(by int) (area int, err error) { return }
            type Nameless struct{ sync.Mutex }
            func (Nameless) Area(int) (int, error) { return 0, nil }
            type OtherParameter struct{ Base }
            func (OtherParameter) Area(string) (int, error) { return 0, nil }
            type OtherResult struct{ Base }
            func (OtherResult) Area(int) int { return 0 }
            type Defined Base
            func (Defined) Area(int) (int, error) { return 0, nil }
            """);
    assertThat(Fixture.implementations(fixture.cursor("shape")))
        .map(Decl::name)
        .containsExactly("Square");
    assertThat(Fixture.implementations(fixture.cursor("area")))
        .map(Decl::qualifiedName)
        .containsExactly("shapes.Square.Area");
  }

  @Test
  void namesakesFromTwoPackagesDoNotAgreeInASignature() {
    Fixture fixture =
        Fixture.in(
            folder,
            """
            --- go.mod
            module example.test/home
            --- tree/tree.go
            package tree
            type Node struct{}
            type «visitor»Visitor interface{ Visit(Node, []byte) }
            --- list/list.go
            package list
            import "example.test/home/tree"
            type Node struct{}
            type OfLists struct{}
            func (OfLists) Visit(Node, []byte) {}
            type OfTrees struct{}
            func (OfTrees) Visit(tree.Node, []uint8) {}
            """);
    assertThat(Fixture.implementations(fixture.cursor("visitor")))
        .map(Decl::name)
        .containsExactly("OfTrees");
  }

  @Test
  void aBrokenModuleFileIsOneProblemAndTheRestResolves() {
    Fixture fixture = use("");
    fixture.put("go.mod", "\uFEFFmodule example.test/home // é\r\n\r\nreplace a\r\nrequire (\r\n");
    assertThat(Languages.problems(fixture.snapshot())).map(each -> each.line()).containsExactly(2);
    assertThat(Languages.edges(fixture.snapshot()).of(fixture.file("main.go"))).hasSize(1);
  }

  @Test
  void helpsWhileTyping() {
    assertThat(completions("oven.«here»")).containsExactlyInAnyOrder("Bake", "Heat");
    assertThat(completions("kitchen.«here»")).containsExactly("Oven");
    assertThat(completions("sli«here»")).isEmpty();
    assertThat(completions("cook(kitchen.Oven{He«here»: 1})")).containsExactly("Heat");
    assertThat(completions("kit«here»")).containsExactly("kitchen");
    Signatures help = Signatures.at(use("oven.Bake(\"a\", «here»").cursor("here"));
    assertThat(help.overloads().get(0).label()).contains("Bake(tray string, minutes int) error");
    assertThat(Hover.at(use("oven.«here»Bake(\"a\", 1)").cursor("here")).documentation())
        .isEqualTo("Bake bakes a tray.");
  }

  private List<String> completions(String code) {
    return Completions.at(use(code).cursor("here")).items().stream()
        .map(Completions.Item::name)
        .toList();
  }

  private Fixture use(String code) {
    return Fixture.in(folder, OVEN + "\t" + code + "\n}\n");
  }
}

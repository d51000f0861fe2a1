package dev.coppice.server.language.rust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.language.Languages;
import dev.coppice.server.resolve.Edges;
import dev.coppice.server.resolve.Problem;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RustProjectTest {
  private Fixture fixture;

  @BeforeEach
  void createCrate(@TempDir Path folder) {
    fixture =
        Fixture.in(
            folder,
            """
            --- Cargo.toml
            [package]
            name = "shop"
            edition = "2021"
            --- src/lib.rs
            mod user;
            #[path = "old.rs"]
            pub mod store;
            --- src/user.rs
            use crate::store::Shelf;
            --- src/old.rs
            pub struct Shelf;
            --- src/new.rs
            pub struct Shelf;
            --- tests/buy.rs
            use shop::store::Shelf;
            """);
  }

  @Test
  void aChangedDeclarationMovesOtherFilesEdges() {
    assertThat(dependencies("src/user.rs")).containsExactly("src/old.rs");
    fixture.put("src/lib.rs", "mod user;\n#[path = \"new.rs\"]\npub mod store;\n");
    assertThat(dependencies("src/user.rs")).containsExactly("src/new.rs");
  }

  @Test
  void aChangedReexportMovesOtherFilesEdges() {
    fixture.put("src/lib.rs", "mod user; mod old; mod new; use old as store;");
    assertThat(dependencies("src/user.rs")).containsExactly("src/old.rs");
    fixture.put("src/lib.rs", "mod user; mod old; mod new; use new as store;");
    assertThat(dependencies("src/user.rs")).containsExactly("src/new.rs");
  }

  @Test
  void aBrokenManifestIsOneProblemAndTheRestResolves() {
    fixture.put("Cargo.toml", "\uFEFF[package] # é\r\nname = \"shop\"\r\nedition = \r\n[[\r\n");
    assertThat(Languages.problems(fixture.snapshot())).map(Problem::line).containsExactly(2);
    assertThat(dependencies("tests/buy.rs")).containsExactly("src/old.rs");
  }

  @Test
  void anAttributeWithoutItsOpeningBracketIsPassedOver() {
    fixture.put("src/lib.rs", "mod old;\n#]\nextern crate alloc;\n#]\nmod user;\n");
    assertThat(dependencies("src/lib.rs")).contains("src/old.rs", "src/user.rs");
  }

  private List<String> dependencies(String file) {
    return Arrays.stream(Languages.edges(fixture.snapshot()).of(fixture.file(file)))
        .mapToObj(edge -> fixture.snapshot().file(Edges.target(edge)).path())
        .map(fixture.snapshot()::relative)
        .toList();
  }
}

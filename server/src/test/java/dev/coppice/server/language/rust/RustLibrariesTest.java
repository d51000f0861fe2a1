package dev.coppice.server.language.rust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.LibraryStatus;
import dev.coppice.server.language.ProjectModels;
import dev.coppice.server.query.assist.Completions;
import dev.coppice.server.query.assist.Hover;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RustLibrariesTest {
  private static final String SOURCES = "/home/.cargo/registry/src/index/kit-1.10.0/src/";
  private static final String PROJECT =
      """
      --- /home/.cargo/registry/src/index/kit-1.9.0/Cargo.toml
      --- /home/.cargo/registry/src/index/kit-2.0.0/Cargo.toml
      --- /home/.cargo/registry/src/index/kit-1.10.0/Cargo.toml
      this is not TOML
      --- /home/.cargo/registry/src/index/kit-1.10.0/src/lib.rs
      mod sending;
      pub mod key;
      pub struct Client { pub name: u8, pub(crate) secret: u8 }
      impl Client { pub fn new() -> Client {} }
      --- /home/.cargo/registry/src/index/kit-1.10.0/src/sending.rs
      impl crate::Client {
          /// Sends a text.
          pub fn send(&self, text: &str) {}
      }
      --- Cargo.lock
      [[package]]
      name = "cut
      --- Cargo.toml
      [package]
      name = "app"
      edition = "2021"
      [dependencies]
      kit = "1.2"
      absent = "1"
      --- src/main.rs
      struct Own { size: u8 }
      impl kit::Trait for Own {}
      fn run(own: Own, client: kit::Client) {
      """;

  @TempDir Path folder;

  @Test
  void aDamagedLockFileLeavesTheNewestVersionThatFits() {
    assertThat(Hover.at(with("client.«here»send();").cursor("here")).documentation())
        .isEqualTo("Sends a text.");
  }

  @Test
  void aDotIsFollowedByPublicFieldsAndMethods() {
    assertThat(Completions.at(with("client.«here»").cursor("here")).items())
        .map(Completions.Item::name)
        .contains("name", "send")
        .doesNotContain("secret", "new");
  }

  @Test
  void aTypesOwnMemberReadsNoLibrary() {
    Fixture fixture = with("own.«here»size;");
    assertThat(fixture.cursor("here").targets().exact()).hasSize(1);
    assertThat(fixture.snapshot().libraries().known(fixture.path(SOURCES + "lib.rs"))).isNull();
  }

  @Test
  void theStatusNamesWhatIsMissing() {
    assertThat(ProjectModels.survey(with("").snapshot(), new Budget(Cancellation.NEVER)))
        .map(LibraryStatus::complaint)
        .containsExactlyInAnyOrder(
            "not found: absent (cargo fetch)",
            "not found: the sources of Rust's standard library (rustup component add rust-src)");
  }

  @Test
  void linksLeadNeitherOutOfACrateNorInCircles() throws IOException {
    Fixture fixture = with("kit::key::«here»key(); client.«other»send();");
    fixture.put("/secret/key.rs", "pub fn key() {}");
    Files.createSymbolicLink(fixture.path(SOURCES + "key.rs"), fixture.path("/secret/key.rs"));
    Files.createSymbolicLink(fixture.path(SOURCES + "again"), fixture.path(SOURCES));
    assertThat(fixture.cursor("here").targets().best()).isEmpty();
    assertThat(fixture.cursor("other").targets().exact()).hasSize(1);
  }

  private Fixture with(String statement) {
    return Fixture.in(folder, PROJECT + statement + "\n}");
  }
}

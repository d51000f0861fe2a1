package dev.coppice.server.language.go;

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

class GoLibrariesTest {
  private static final String PACKAGE = "/home/go/pkg/mod/example.org/kit@v1.0.0/";
  private static final String PROJECT =
      """
      --- /home/go/pkg/mod/example.org/kit@v1.0.0/kit.go
      package kit
      type Client struct { Name, secret string }
      // Send sends a text.
      func (c *Client) Send(text string) error
      func New() *Client
      --- go.mod
      module example.org/app
      require (
        example.org/kit v1.0.0
        example.org/absent v1.0.0
        example.org/unused v1.0.0 // indirect
      )
      --- main.go
      package main
      import "example.org/kit"
      type own struct { kit.Client; size int }
      func run(o own) {
      """;

  @TempDir Path folder;

  @Test
  void completionListsWhatAPackageAndItsTypesExport() {
    assertThat(Completions.at(with("kit.«here»").cursor("here")).items())
        .map(Completions.Item::name)
        .containsExactly("Client", "New");
    assertThat(Completions.at(with("kit.New().«here»").cursor("here")).items())
        .map(Completions.Item::name)
        .containsExactly("Name", "Send");
  }

  @Test
  void hoverShowsALibrarysDocumentation() {
    assertThat(Hover.at(with("o.«here»Send()").cursor("here")).documentation())
        .isEqualTo("Send sends a text.");
  }

  @Test
  void aTypesOwnMemberReadsNoLibrary() {
    Fixture fixture = with("_ = o.«here»size");
    assertThat(fixture.cursor("here").targets().exact()).hasSize(1);
    assertThat(fixture.snapshot().libraries().known(fixture.path(PACKAGE + "kit.go"))).isNull();
  }

  @Test
  void theStatusNamesWhatIsMissing() {
    assertThat(ProjectModels.survey(with("").snapshot(), new Budget(Cancellation.NEVER)))
        .map(LibraryStatus::complaint)
        .containsExactlyInAnyOrder(
            "not found: example.org/absent (go mod download)",
            "not found: the Go standard library (install Go, or set GOROOT)");
  }

  @Test
  void linksLeadNeitherOutOfAModuleNorInCircles() throws IOException {
    Fixture fixture = with("kit.«here»Key(); kit.«other»New()");
    fixture.put("/secret/key.go", "package kit\nfunc Key()");
    Files.createSymbolicLink(fixture.path(PACKAGE + "key.go"), fixture.path("/secret/key.go"));
    Files.createSymbolicLink(fixture.path(PACKAGE + "a.go"), fixture.path(PACKAGE + "a.go"));
    assertThat(fixture.cursor("here").targets().best()).isEmpty();
    assertThat(fixture.cursor("other").targets().exact()).hasSize(1);
  }

  private Fixture with(String statement) {
    return Fixture.in(folder, PROJECT + statement + "\n}");
  }
}

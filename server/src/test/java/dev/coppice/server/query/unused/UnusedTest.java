package dev.coppice.server.query.unused;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.Range;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class UnusedTest {
  @TempDir Path folder;

  static List<Path> fixtures() throws IOException {
    return Fixture.textsIn("unused");
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void listsWhatIsMarkedAndNothingElse(Path text) throws IOException {
    Fixture fixture = Fixture.in(folder, Files.readString(text));
    Unused unused = Unused.in(fixture.snapshot(), new Budget(Cancellation.NEVER));
    List<Fixture.Mark> found = new ArrayList<>();
    for (SourceFile file : unused.files()) {
      found.add(new Fixture.Mark("file", "", fixture.nameOf(file.path()), 0, 0));
    }
    for (Decl decl : unused.declarations()) {
      Range name = decl.nameRange();
      found.add(
          new Fixture.Mark(
              "unused", "", fixture.nameOf(decl.file().path()), name.line(), name.column()));
    }
    assertThat(found).containsExactlyInAnyOrderElementsOf(fixture.marks());
  }
}

package dev.coppice.server.resolve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.wire.Codec;
import dev.coppice.worker.wire.Reply;
import dev.coppice.worker.wire.Request;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When a file's edges are cached, by what its resolver reads. */
class EdgesTest {
  @TempDir Path folder;
  private Fixture fixture;
  private Snapshot snapshot;
  private int resolved;

  @BeforeEach
  void setUp() throws IOException {
    fixture = Fixture.in(folder, "--- A.java\nimport x.Y;\n--- B.java\nclass B {}\n");
    snapshot = fixture.snapshot();
  }

  @Test
  void edgesThatRestOnLostFactsAreReportedAndNotKept() {
    SourceFile whole = fixture.file("B.java");
    Snapshot.Editor editor = snapshot.edit();
    editor.put(whole.path(), whole.language(), whole.summary(), () -> null);
    snapshot = editor.build();
    Consumer<Context> reading = context -> context.unit(context.snapshot().file(whole.id()));
    assertThat(find(reading)).containsExactly("the facts of B.java could not be loaded");
    assertThat(find(reading)).hasSize(1);
    assertThat(resolved).isEqualTo(2);
  }

  @Test
  void edgesThatSpentTheBudgetAreReportedAndNotKept() {
    Consumer<Context> endless =
        context -> {
          while (context.budget().spend()) {
            context.budget().check();
          }
        };
    assertThat(find(endless)).singleElement().asString().contains("steps");
    assertThat(find(context -> {})).isEmpty();
    find(context -> {});
    assertThat(resolved).isEqualTo(2);
  }

  @Test
  void aLookupThatFoundNothingIsRepeatedOnceAFileDeclaresTheName() {
    Consumer<Context> lookup =
        context -> context.snapshot().declaring(Keys.member(Keys.hash("wanted")));
    find(lookup);
    editB("class B { int other; }");
    find(lookup);
    assertThat(resolved).isOne();
    editB("class B { int wanted; }");
    find(lookup);
    assertThat(resolved).isEqualTo(2);
  }

  @Test
  void edgesThatRestOnAllFilesLastOneSnapshot() {
    Consumer<Context> all = context -> context.snapshot().files();
    find(all);
    find(all);
    editB("class B { }");
    find(all);
    assertThat(resolved).isEqualTo(2);
  }

  private void editB(String text) {
    Reply.Facts facts =
        (Reply.Facts) snapshot.sources().parse(Request.Job.FACTS, Language.JAVA, text);
    Snapshot.Editor editor = snapshot.edit();
    editor.put(
        fixture.path("B.java"), Language.JAVA, Codec.decodeSummary(facts.summary()), facts::body);
    snapshot = editor.build();
  }

  /** Asks for A's edges in a new query, and returns why they may be incomplete. */
  private List<String> find(Consumer<Context> reads) {
    Resolver resolver =
        new Resolver() {
          @Override
          public Resolution resolve(SourceFile from, Import wanted) {
            return Resolution.NOTHING;
          }

          @Override
          public Resolution refine(
              SourceFile from, Import wanted, Resolution located, Context context) {
            resolved++;
            reads.accept(context);
            return located;
          }
        };
    Budget budget = new Budget(Cancellation.NEVER);
    new Edges(language -> resolver, snapshot, budget).of(fixture.file("A.java"));
    return budget.causes();
  }
}

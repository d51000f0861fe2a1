package dev.coppice.server.query.navigation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.query.assist.Hover;
import dev.coppice.worker.extract.Extractor;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Exact, possible and incomplete, as the queries hand them to every front end. */
class CertaintyTest {
  private static final String MAIL =
      """
      --- mail.py
      class Mailer:
          def «declared»dispatch(self): pass
      def send(): Mailer().dispatch()
      --- job.py
      def «work»work(sender): sender.«untyped»dispatch()
      """;

  @TempDir Path folder;

  @Test
  void theOnlyCandidateIsStillAGuess() {
    Cursor cursor = Fixture.in(folder, MAIL).cursor("untyped");
    assertThat(files(Definitions.definitions(cursor))).isEqualTo(Answer.possibly(List.of("mail")));
    assertThat(Hover.at(cursor).note())
        .startsWith("A possible definition: the type of the receiver is unknown.");
  }

  @Test
  void whatRestsOnAGuessIsOnlyPossible() {
    assertThat(uses(Fixture.in(folder, MAIL).cursor("untyped")))
        .isEqualTo(Answer.possibly(List.of("job", "mail", "mail")));
  }

  @Test
  void callersAndCalleesTellGuessesApart() {
    Fixture fixture = Fixture.in(folder, MAIL);
    Cursor declared = fixture.cursor("declared");
    assertThat(
            Callers.of(declared.binder(), declared.subjects()).map(calls -> calls.other().name()))
        .isEqualTo(new Answer<>(List.of("send"), List.of("work"), List.of()));
    Cursor work = fixture.cursor("work");
    assertThat(Callers.madeBy(work.binder(), work.declared()).map(calls -> calls.other().name()))
        .isEqualTo(Answer.possibly(List.of("dispatch")));
  }

  @Test
  void tooManyNamesakesToOfferAreStillPossibleUses() {
    Fixture fixture = Fixture.in(folder, MAIL);
    for (int i = 0; i < 10; i++) {
      fixture.put("other" + i + ".py", "class Other:\n    def dispatch(self): pass\n");
    }
    assertThat(Definitions.definitions(fixture.cursor("untyped")))
        .isEqualTo(Answer.none().lacking(List.of("the receiver's type is unknown")));
    assertThat(uses(fixture.cursor("declared")).possible()).containsExactly("job");
  }

  @Test
  void aLeftOutFileMattersToItsOwnLanguageOnly() {
    Fixture fixture = Fixture.in(folder, MAIL);
    Snapshot other = fixture.snapshot().edit().gap(fixture.path("a.min.js"), "minified").build();
    assertThat(uses(fixture.cursor("declared", other)).incomplete()).isEmpty();
    Snapshot own = other.edit().gap(fixture.path("big.py"), "too large").build();
    assertThat(uses(fixture.cursor("declared", own)).incomplete())
        .containsExactly("the index lacks big.py (too large)");
  }

  @Test
  void syntaxThatWasPassedOverIsReported() {
    Fixture fixture = Fixture.in(folder, "--- a.js\nexport function «f»f() {}");
    int depth = Extractor.MAX_DEPTH + 1;
    fixture.put("deep.js", "import {f} from './a';" + "[".repeat(depth) + "f" + "]".repeat(depth));
    assertThat(uses(fixture.cursor("f")).incomplete())
        .singleElement()
        .asString()
        .contains("deep.js (nested too deeply");
  }

  @Test
  void lostFactsDoNotPassForAnEmptyFile() {
    Fixture fixture = Fixture.in(folder, MAIL);
    SourceFile job = fixture.file("job.py");
    Snapshot.Editor editor = fixture.snapshot().edit();
    editor.put(job.path(), job.language(), job.summary(), () -> null);
    assertThat(uses(fixture.cursor("declared", editor.build())).incomplete())
        .containsExactly("the facts of job.py could not be loaded");
  }

  @Test
  void aChainOfThousandsOfCallsIsBoundToItsEnd() {
    Fixture fixture =
        Fixture.in(folder, "--- A.java\nclass A { A add() { return this; } void «end»end() {} }");
    fixture.put("B.java", "class B { void f() { new A()" + ".add()".repeat(4_000) + ".end(); } }");
    assertThat(uses(fixture.cursor("end"))).isEqualTo(Answer.exactly(List.of("A", "B")));
  }

  @Test
  void deeplyNestedTypeArgumentsAreKept() {
    Fixture fixture = Fixture.in(folder, "--- A.java\nclass A { void «end»end() {} }");
    fixture.put(
        "Box.java",
        "class Box<T> { T get() { return null; } "
            + "Box<".repeat(50)
            + "T"
            + ">".repeat(50)
            + " deep; }");
    fixture.put(
        "B.java", "class B { void f(Box<A> box) { box.deep" + ".get()".repeat(50) + ".end(); } }");
    assertThat(uses(fixture.cursor("end"))).isEqualTo(Answer.exactly(List.of("A", "B")));
  }

  @Test
  void tuplesThatShareTheirPartsDoNotDouble() {
    Fixture fixture = Fixture.in(folder, "--- a.ts\nexport class A { «end»end() {} }");
    StringBuilder types = new StringBuilder("import {A} from './a'; type T0 = A;\n");
    for (int i = 0; i < 60; i++) {
      types.append("type T%d = [T%d, T%d];\n".formatted(i + 1, i, i));
    }
    fixture.put("b.ts", types + "function f(t: T60) { t" + "[0]".repeat(60) + ".end(); }");
    assertThat(uses(fixture.cursor("end"))).isEqualTo(Answer.exactly(List.of("a", "b")));
  }

  @Test
  void aSpentBudgetIsReported() {
    Fixture fixture = Fixture.in(folder, "--- A.java\nclass A { void «end»end() {} }");
    StringBuilder chain = new StringBuilder("class B { void f() { var v0 = new A();\n");
    for (int i = 0; i < Budget.MAX_DEPTH; i++) {
      chain.append("var v").append(i + 1).append(" = v").append(i).append(";\n");
    }
    fixture.put("B.java", chain + "v" + Budget.MAX_DEPTH + ".end(); } }");
    Answer<String> uses = uses(fixture.cursor("end"));
    assertThat(uses.possible()).containsExactly("B");
    assertThat(uses.incomplete()).singleElement().asString().contains("30,000 levels");
  }

  @Test
  void libraryFilesHaveIdsOfTheirOwn() {
    Fixture fixture =
        Fixture.in(folder, "--- A.java\nclass A { «java»String s; }\n--- a.py\n«python»len([])");
    SourceFile java = fixture.cursor("java").binding().first().file();
    SourceFile python = fixture.cursor("python").binding().first().file();
    assertThat(java.isLibrary()).isTrue();
    assertThat(fixture.snapshot().file(java.id())).isSameAs(java);
    assertThat(fixture.snapshot().file(python.id())).isSameAs(python).isNotSameAs(java);
    assertThat(fixture.snapshot().files()).hasSize(2);
  }

  private static Answer<String> uses(Cursor cursor) {
    return files(References.of(cursor.binder(), cursor.subjects()).map(Use::place));
  }

  private static Answer<String> files(Answer<Place> places) {
    return places.map(place -> place.file().stem());
  }
}

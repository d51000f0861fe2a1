package dev.coppice.server.query.affected;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.query.lookup.LookupFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AffectedTest {
  @TempDir Path folder;

  static List<Path> fixtures() throws IOException {
    return Fixture.textsIn("affected");
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void aChangeSelectsTheTestsThatItsMarkLists(Path text) throws IOException {
    Fixture fixture = Fixture.in(folder, Files.readString(text));
    Snapshot snapshot = fixture.snapshot();
    assertThat(fixture.marks()).isNotEmpty();
    assertSoftly(
        softly -> {
          for (Fixture.Mark mark : fixture.marks()) {
            softly
                .assertThat(affected(snapshot, named(snapshot, mark.file()), true))
                .as(mark.file())
                .isEqualTo(mark.argument());
          }
        });
  }

  @Test
  void whatIsGoneAffectsWhatUsedIt() {
    Snapshot snapshot =
        Fixture.in(
                folder,
                """
                --- web/package.json
                {}
                --- web/a.ts
                import './gone';
                import './lost.svg';
                import './legacy/rates';
                --- web/a.test.ts
                import('./a');
                --- admin/package.json
                {}
                --- admin/web/legacy.ts
                --- admin/web/cart.ts
                --- java/pom.xml
                --- java/Uses.java
                class Uses { Gone gone; }
                """)
            .snapshot();
    Map.of(
            "web/gone.ts", "web/a.test.ts web/a.ts",
            "web/lost.svg", "web/a.test.ts web/a.ts",
            "web/legacy", "web/a.test.ts web/a.ts",
            "web/cart", "admin/web/cart.ts web/a.test.ts",
            "java/Gone.java", "java/Uses.java")
        .forEach(
            (name, expected) ->
                assertThat(affected(snapshot, named(snapshot, name), false))
                    .as(name)
                    .isEqualTo(expected));
    assertThatThrownBy(() -> named(snapshot, "../x.py")).hasMessageContaining("outside");
  }

  @Test
  void aFunctionThatWasRemovedAffectsItsCallers() {
    Snapshot snapshot =
        Fixture.in(
                folder,
                """
                --- sums.c
                int add(void) { return 0; }
                --- add_test.c
                int main(void) { return add(); }
                --- take_test.c
                int main(void) { return take(); }
                --- calm_test.c
                """)
            .snapshot();
    String before = "int add(void) { return 0; } int take(void) { return 0; }";
    Change change = new Change(snapshot.roots().get(0).resolve("sums.c"), before);
    assertThat(affected(snapshot, List.of(change), true)).isEqualTo("add_test.c take_test.c");
  }

  /** Else a pull request could skip a test that one of its commits would run. */
  @ParameterizedTest
  @MethodSource("fixtures")
  void changesTogetherSelectWhatEachDoesAlone(Path text) throws IOException {
    Fixture fixture = Fixture.in(folder, Files.readString(text));
    Snapshot snapshot = fixture.snapshot();
    List<String> names = new ArrayList<>(fixture.files().keySet());
    Random random = new Random(1);
    for (int round = 0; round < 10; round++) {
      Collections.shuffle(names, random);
      List<Change> together = new ArrayList<>();
      Set<String> alone = new TreeSet<>();
      for (String name : names.subList(0, 3)) {
        together.addAll(named(snapshot, name));
        alone.addAll(List.of(affected(snapshot, named(snapshot, name), true).split(" ")));
      }
      assertThat(affected(snapshot, together, true))
          .as("%s", names.subList(0, 3))
          .isEqualTo(String.join(" ", alone).strip());
    }
  }

  @Test
  void followsUsesThatAreTooUnsureForAnEdge() {
    Snapshot snapshot =
        Fixture.in(
                folder,
                """
                --- Text.kt
                package shop
                fun String.shout() = this
                --- TextTest.kt
                package shop
                import missing.load
                fun first() = load().shout()
                --- Numbers.kt
                package shop
                fun Int.shout() = this
                --- ImportTest.kt
                package checks
                import missing.load
                import shop.shout
                fun second() = "".shout() + load().shout()
                --- ElsewhereTest.kt
                package elsewhere
                import missing.load
                fun third() = load().shout()
                --- Shop/Shop.csproj
                <Project Sdk="Microsoft.NET.Sdk"/>
                --- Shop/Cart.cs
                namespace Shop { public class Cart {} }
                --- Checks/Checks.csproj
                <Project Sdk="Microsoft.NET.Sdk"><Import Project="$(Shared)"/></Project>
                --- Checks/CartTest.cs
                using Shop;
                class CartTest { [Fact] void Works(Cart cart) {} }
                """)
            .snapshot();
    Map.of(
            "Numbers.kt", "ImportTest.kt TextTest.kt",
            "Shop/Cart.cs", "Checks/CartTest.cs")
        .forEach(
            (name, expected) ->
                assertThat(affected(snapshot, named(snapshot, name), true))
                    .as(name)
                    .isEqualTo(expected));
  }

  @Test
  void aRevisionCountsDeletedRenamedAndNewFilesAndRunsNothing() throws Exception {
    String kept =
        """
        --- .gitattributes
        *.py filter=spy
        --- renamed_user.py
        import old
        --- calm.py
        --- crlf.py
        x = 1
        --- Uses.java
        class Uses { Extra extra; }
        """;
    Fixture.in(folder, kept + "--- old.py\nx = 2\n--- Holder.java\nclass Holder {} class Extra {}");
    git("init", "-q");
    git("add", ".");
    git(
        "-c",
        "user.name=a",
        "-c",
        "user.email=a@example.com",
        "-c",
        "commit.gpgsign=false",
        "commit",
        "-qm",
        "One");
    git("mv", "old.py", "new.py");
    git("gc", "-q");
    git("config", "filter.spy.clean", "touch spied");
    Fixture now =
        Fixture.in(
            folder, kept + "--- new.py\nx = 2\n--- untracked.py\n--- Holder.java\nclass Holder {}");
    now.put("crlf.py", "x = 1\r\n");
    Snapshot snapshot = now.snapshot();
    List<String> before = stamps();

    assertThat(
            affected(
                snapshot,
                GitChanges.since(snapshot, now.root(), "HEAD", Cancellation.NEVER),
                false))
        .isEqualTo("Holder.java Uses.java new.py renamed_user.py untracked.py");
    assertThat(stamps()).isEqualTo(before);
    for (String wrong : List.of("nowhere", "HEAD~9", "a..b", "", "HEAD^{")) {
      assertThatThrownBy(() -> GitChanges.since(snapshot, now.root(), wrong, Cancellation.NEVER))
          .as(wrong)
          .isInstanceOf(LookupFailure.class);
    }
  }

  private List<String> stamps() throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.map(path -> path + " " + path.toFile().lastModified()).sorted().toList();
    }
  }

  private void git(String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of("git"));
    command.addAll(List.of(arguments));
    assertThat(new ProcessBuilder(command).directory(folder.toFile()).start().waitFor()).isZero();
  }

  private static List<Change> named(Snapshot snapshot, String name) {
    return Change.named(snapshot, snapshot.roots().get(0), List.of(name));
  }

  private static String affected(Snapshot snapshot, List<Change> changes, boolean onlyTests) {
    Affected found = Affected.by(snapshot, changes, onlyTests, new Budget(Cancellation.NEVER));
    return String.join(
        " ", found.files().stream().map(each -> snapshot.relative(each.path)).toList());
  }
}

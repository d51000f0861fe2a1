package dev.coppice.server.query.affected;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.query.lookup.LookupFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AffectedTest {
  private static final String FILES =
      """
      --- web/package.json
      {}
      --- web/tsconfig.json
      {"extends": "../shared/base"}
      --- shared/base.json
      {}
      --- web/a.ts
      import type { B } from './b';
      import './data.json';
      import './gone';
      import './lost.svg';
      --- web/b.ts
      export type B = 1;
      --- web/a.test.ts
      import('./a');
      --- web/data.json
      --- go/go.mod
      module m
      --- go/p/x.go
      package p
      --- go/p/x_test.go
      package p
      --- go/p/testdata/in.txt
      --- go/q/q.go
      package q
      import "m/p"
      --- go/q/q_test.go
      package q
      --- go/r/r.go
      package r
      --- pkg/A.py
      --- pkg/__init__.py
      import util
      --- pkg/sub/m.py
      --- util.py
      --- test_m.py
      import pkg.sub.m
      --- c/sum.h
      --- c/sum.c
      #include "sum.h"
      --- c/sum_test.c
      #include "sum.h"
      --- Uses.java
      class Uses { Gone gone; }
      --- README.md
      """;

  @TempDir Path folder;

  @Test
  void followsEveryKindOfEdgeAndWhatNoImportSays() {
    Snapshot snapshot = Fixture.in(folder, FILES).snapshot();
    String web = "web/a.test.ts web/a.ts";
    String go = "go/p/x.go go/p/x_test.go go/q/q.go go/q/q_test.go";
    Map.ofEntries(
            Map.entry("web/b.ts", web + " web/b.ts"),
            Map.entry("web/data.json", web),
            Map.entry("web/gone.ts", web),
            Map.entry("web/lost.svg", web),
            Map.entry("web/package.json", web + " web/b.ts"),
            Map.entry("shared/base.json", web + " web/b.ts"),
            Map.entry("web", web + " web/b.ts"),
            Map.entry("go/p/x.go", go),
            Map.entry("go/p/deleted.go", go),
            Map.entry("go/p/testdata/in.txt", go),
            Map.entry("go/go.sum", go + " go/r/r.go"),
            Map.entry("util.py", "pkg/A.py pkg/__init__.py pkg/sub/m.py test_m.py util.py"),
            Map.entry("c/sum.c", "c/sum.c c/sum.h c/sum_test.c"),
            Map.entry("Gone.java", "Uses.java"),
            Map.entry("README.md", ""))
        .forEach(
            (name, expected) ->
                assertThat(affected(snapshot, named(snapshot, name), false))
                    .as(name)
                    .isEqualTo(expected));
    assertThat(affected(snapshot, named(snapshot, "web/b.ts"), true)).isEqualTo("web/a.test.ts");
    assertThatThrownBy(() -> named(snapshot, "../x.py")).hasMessageContaining("outside");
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
                class CartTest { Cart cart; }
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
    List<Path> files =
        Affected.by(snapshot, changes, List.of(), onlyTests, new Budget(Cancellation.NEVER))
            .files();
    return String.join(" ", files.stream().map(snapshot::relative).toList());
  }
}

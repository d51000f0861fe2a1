package dev.coppice.server.language;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.sun.management.ThreadMXBean;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.query.move.Moves;
import dev.coppice.server.query.unused.Unused;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Edges, bindings and moves cost no more for each file in a larger workspace. Work is counted in
 * the bytes that it allocates, which do not depend on the machine's load.
 */
class GrowthTest {
  private static final int SMALL = 280;
  private static final int FACTOR = 3;

  /**
   * What stands once, and what is repeated with {@code @} as its number. A path that recurs is
   * appended to. Each call of a name with {@code use} in it must be bound exactly.
   */
  enum Shape {
    BARREL(
        "",
        """
        --- lib/m@.ts
        export function use@() {}
        --- lib/index.ts
        export * from './m@';
        --- u@.ts
        import { use@ } from './lib'; use@();
        """),
    NAMED_EXPORTS_OF_A_BARREL(
        "",
        """
        --- lib/m@.ts
        export function use@() {}
        --- lib/index.ts
        export * from './m@';
        --- api.ts
        export { use@ } from './lib';
        --- u@.ts
        import { use@ } from './api'; use@();
        """),
    STAR_IMPORTS(
        "",
        """
        --- lib/m@.py
        def use@(): pass
        --- lib/__init__.py
        from .m@ import *
        --- u@.py
        from lib import *
        use@()
        """),
    RUST_GLOBS(
        "--- Cargo.toml\n[package]\nname = 'a'\nedition = '2021'\n",
        """
        --- src/m@.rs
        use super::*;
        pub fn use@() {}
        --- src/lib.rs
        mod m@; mod u@; pub use m@::*;
        --- src/u@.rs
        use crate::use@;
        fn go() { use@(); }
        """),
    JAVA_MODULES(
        "",
        """
        --- m@/src/main/java/Model.java
        package demo; class Model { void use@() {} }
        --- m@/src/main/java/Main.java
        package demo; class Main { void go(Model model) { model.use@(); } }
        """),
    KOTLIN_MODULES(
        "",
        """
        --- m@/src/main/kotlin/Model.kt
        package demo
        class Model { fun use@() {} }
        fun make(): Model = Model()
        --- m@/src/main/kotlin/Main.kt
        package demo
        fun go() { make().use@() }
        """),
    CSHARP_PROJECTS(
        "",
        """
        --- m@/m@.csproj
        <Project Sdk="Microsoft.NET.Sdk"></Project>
        --- m@/Model.cs
        namespace Demo; class Model { public void use@() {} }
        --- m@/Main.cs
        namespace Demo; class Main { void Go(Model model) { model.use@(); } }
        """),
    PHP_PACKAGES(
        "",
        """
        --- m@/composer.json
        {"autoload": {"psr-4": {"Demo\\\\": "src/"}}}
        --- m@/src/Model.php
        <?php namespace Demo; class Model { function use@() {} }
        --- m@/src/Main.php
        <?php namespace Demo; class Main { function go(Model $model) { $model->use@(); } }
        """),
    PYTHON_PROJECTS(
        "",
        """
        --- m@/pyproject.toml
        [project]
        --- m@/src/demo/__init__.py
        def use@(): pass
        --- m@/main.py
        from demo import use@
        use@()
        """),
    GO_WORKSPACE(
        "",
        """
        --- go.work
        use ./m@
        --- m@/go.mod
        module a.io/m@
        --- m@/lib/a.go
        package lib
        func Reuse@() {}
        --- m@/main.go
        package main
        import "a.io/m@/lib"
        func main() { lib.Reuse@() }
        """);

    private final String once;
    private final String repeated;

    Shape(String once, String repeated) {
      this.once = once;
      this.repeated = repeated;
    }
  }

  private static String text(String once, String repeated, int size) {
    Map<String, StringBuilder> files = new LinkedHashMap<>();
    for (int i = 0; i < size; i++) {
      for (String file :
          Splitter.on("--- ").omitEmptyStrings().split(repeated.replace("@", "" + i))) {
        int end = file.indexOf('\n') + 1;
        files
            .computeIfAbsent(file.substring(0, end), path -> new StringBuilder("--- " + path))
            .append(file.substring(end));
      }
    }
    return once + String.join("", files.values());
  }

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void workGrowsNoFasterThanTheWorkspace(Shape shape) throws IOException {
    assertLinear(
        shape.once,
        shape.repeated,
        (fixture, size) -> assertThat(bindUses(fixture.snapshot())).isEqualTo(size));
  }

  @Test
  void aLargePackageIsMoved() throws IOException {
    assertLinear(
        "--- go.mod\nmodule a.io/a\n",
        "--- lib/m@.go\npackage lib\n",
        (fixture, size) -> assertThat(filesEditedByMove(fixture)).isEqualTo(size));
  }

  @Test
  void theHeadersOfAnUmbrellaAreMoved() throws IOException {
    assertLinear(
        "",
        "--- lib/m@.h\nint m@;\n--- all.h\n#include \"lib/m@.h\"\n",
        (fixture, size) -> assertThat(filesEditedByMove(fixture)).isOne());
  }

  @Test
  void theUnusedFunctionsOfOneLongFileAreFound() throws IOException {
    assertLinear(
        "--- main.c\nint main(void) { return 0; }\n",
        "--- main.c\nstatic void idle@(void) {} /* " + "A long comment. ".repeat(20) + "*/\n",
        (fixture, size) ->
            assertThat(Unused.in(fixture.snapshot(), new Budget(Cancellation.NEVER)).declarations())
                .hasSize(size));
  }

  private void assertLinear(String once, String repeated, ObjIntConsumer<Fixture> work)
      throws IOException {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    List<Long> bytes = new ArrayList<>();
    for (int size : new int[] {2, SMALL, SMALL * FACTOR}) { // The first loads the classes.
      Fixture fixture =
          Fixture.in(Files.createTempDirectory(folder, ""), text(once, repeated, size));
      fixture.snapshot();
      long before = threads.getCurrentThreadAllocatedBytes();
      work.accept(fixture, size);
      bytes.add(threads.getCurrentThreadAllocatedBytes() - before);
    }
    assertThat((double) bytes.get(2) / bytes.get(1)).isLessThan(FACTOR * 1.5);
  }

  private static int filesEditedByMove(Fixture fixture) {
    return Moves.of(
            fixture.snapshot(),
            new Budget(Cancellation.NEVER),
            Map.of(fixture.path("lib"), fixture.path("moved")))
        .changes()
        .edits()
        .size();
  }

  private static int bindUses(Snapshot snapshot) {
    Binder binder = Languages.binder(snapshot, new Budget(Cancellation.NEVER));
    int bound = 0;
    for (SourceFile file : snapshot.files()) {
      binder.edges().of(file);
      Unit unit = binder.unit(file);
      for (int expr = 0; expr < unit.exprs().count(); expr++) {
        if (unit.nameOf(expr).contains("use") && unit.exprs().callOf(expr) >= 0) {
          bound += binder.resolve(unit, expr).exact().size();
        }
      }
    }
    return bound;
  }
}

package dev.coppice.server.language.script;

import dev.coppice.server.fixture.Expectations;
import dev.coppice.server.fixture.Fixture;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Generated code has unions and chains of tests far longer than anyone writes. */
@Timeout(60)
class LongNarrowingTest {
  private static final int COUNT = 3_000;

  @TempDir Path folder;

  @Test
  void aSwitchTellsThousandsOfOptionsApart() {
    check(
        "switch (node.kind) {"
            + repeat(i -> "case 'k" + i + "': node.value; break;\n")
            + "case 'last': node.«ref last»value; }");
  }

  @Test
  void earlyExitsLeaveTheLastOption() {
    check(repeat(i -> "if (node.kind === 'k" + i + "') return;\n") + "node.«ref last»value;");
  }

  @Test
  void oneLongConditionLeavesTheLastOption() {
    check(repeat(i -> "node.kind !== 'k" + i + "' &&\n") + "node.«ref last»value;");
  }

  private void check(String body) {
    String options = repeat(i -> "| { kind: 'k" + i + "'; value: 1 }\n");
    Fixture fixture =
        Fixture.in(
            folder,
            "--- tree.ts\ntype Node = %s | { kind: 'last'; «def last»value: 2 };\n"
                    .formatted(options)
                + "function visit(node: Node) { %s }\n".formatted(body));

    Expectations.check(fixture, fixture.snapshot());
  }

  private static String repeat(IntFunction<String> line) {
    return IntStream.range(0, COUNT).mapToObj(line).collect(Collectors.joining());
  }
}

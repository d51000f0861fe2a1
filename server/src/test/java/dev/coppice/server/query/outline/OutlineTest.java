package dev.coppice.server.query.outline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.server.fixture.Fixture;
import dev.coppice.worker.facts.Range;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutlineTest {
  @TempDir Path folder;

  @Test
  void nestsSymbolsAndLeavesOutLocals() {
    assertThat(
            outline(
                "Shop.java",
                "class Shop { int size; void sell(int count) { int local; } enum Unit { BOX } }"))
        .isEqualTo("Shop[size sell(count) Unit[BOX]]");
    assertThat(outline("shop.py", "class Shop:\n  def __init__(self, n):\n    self.size = n\n"))
        .isEqualTo("Shop[__init__(n) size]");
  }

  @Test
  void showsMembersThatAreDeclaredApartFromTheirType() {
    assertThat(outline("shop.go", "package shop\ntype Shop int\nfunc (s *Shop) Sell(n int) {}\n"))
        .isEqualTo("Shop Shop.Sell(n)");
    assertThat(outline("shop.rs", "struct Shop;\nimpl Shop { fn sell(&self, n: u8) {} }\n"))
        .isEqualTo("Shop Shop[sell(n)]");
  }

  @Test
  void everyEntryOfHalfTypedCodeIsOneThatEditorsAccept() throws IOException {
    Fixture fixture = Fixture.in(folder, "");
    try (Stream<Path> samples = Files.list(Path.of("../worker/src/samples"))) {
      for (Path sample : samples.toList()) {
        String text = Files.readString(sample);
        for (int end = text.length(); end > 0; end -= 17) {
          fixture.put(end + "/" + sample.getFileName(), text.substring(0, end));
        }
      }
    }
    assertThat(fixture.snapshot().files()).hasSizeGreaterThan(100);
    fixture.snapshot().files().forEach(file -> assertAcceptable(Outline.of(file.unit())));
  }

  private static void assertAcceptable(List<Outline> entries) {
    for (Outline entry : entries) {
      Range name = entry.nameRange();
      assertThat(entry.name()).isNotBlank();
      assertThat(entry.range().touches(name.line(), name.column())).as("%s", entry).isTrue();
      assertThat(entry.range().touches(name.endLine(), name.endColumn())).as("%s", entry).isTrue();
      assertAcceptable(entry.children());
    }
  }

  private String outline(String name, String text) {
    return print(Outline.of(Fixture.in(folder, "--- " + name + "\n" + text).file(name).unit()));
  }

  private static String print(List<Outline> entries) {
    return entries.stream()
        .map(
            it ->
                it.name()
                    + it.detail()
                    + (it.children().isEmpty() ? "" : "[" + print(it.children()) + "]"))
        .collect(Collectors.joining(" "));
  }
}

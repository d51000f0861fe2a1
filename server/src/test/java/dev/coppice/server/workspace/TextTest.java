package dev.coppice.server.workspace;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Range;
import java.nio.charset.Charset;
import java.util.List;
import org.junit.jupiter.api.Test;

class TextTest {
  @Test
  void everyMarkedEncodingReadsAlike() {
    String text = "café = '😀'\r\n";
    for (Charset charset : List.of(UTF_8, UTF_16LE, UTF_16BE)) {
      assertThat(Contents.utf8(("\ufeff" + text).getBytes(charset)))
          .isEqualTo(text.getBytes(UTF_8));
    }
  }

  @Test
  void loneCarriageReturnsEndCommentsAndKeepEveryPosition() {
    assertThat(Contents.utf8("# é\rimport a\r\nb\r"))
        .asString(UTF_8)
        .isEqualTo("# é\nimport a\r\nb\n");
    for (String kept : List.of("", "a", "a\r\nb\r\n", "a\nb = '\r'\n")) {
      assertThat(Contents.utf8(kept)).asString(UTF_8).isEqualTo(kept);
    }
  }

  @Test
  void editsCountUtf16UnitsAndEveryLineEnd() {
    String text = "a\r\n😀b\rc\nd";
    assertThat(Edits.replace(text, new Range(1, 2, 2, 1), "X")).isEqualTo("a\r\n😀X\nd");
    assertThat(Edits.replace(text, new Range(0, 99, 0, 99), "X")).isEqualTo("aX\r\n😀b\rc\nd");
    assertThat(Edits.replace(text, new Range(3, 0, 99, 0), "")).isEqualTo("a\r\n😀b\rc\n");
  }

  @Test
  void minifiedMeansLongLinesOnAverage() {
    String packed = "function a(b){return b+1};".repeat(200);
    String image = "const logo = 'data:image/png;base64," + "A".repeat(500_000) + "';\n";
    assertThat(verdict(packed)).isEqualTo("minified");
    assertThat(verdict("/* licence */\n" + packed + "\n")).isEqualTo("minified");
    assertThat(verdict((packed + "\n").repeat(30))).isEqualTo("minified");
    assertThat(verdict(image + "export function draw() {}\n")).isNull();
    assertThat(verdict(packed.repeat(50) + "\n" + "let a = 1;\n".repeat(20))).isNull();
    assertThat(verdict("")).isNull();
    assertThat(Limits.byContent(Language.C, packed.getBytes(UTF_8))).isNull();
  }

  @Test
  void oneNulDoesNotMakeAFileBinary() {
    assertThat(verdict("const separator = '\0';\n")).isNull();
    assertThat(verdict("G\0\1\0\2".repeat(100))).isEqualTo("binary");
  }

  private static String verdict(String script) {
    return Limits.byContent(Language.JAVASCRIPT, script.getBytes(UTF_8));
  }
}

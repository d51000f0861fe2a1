package dev.coppice.worker.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.coppice.worker.Extractors;
import dev.coppice.worker.facts.Extraction;
import dev.coppice.worker.facts.FileSummary;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Range;
import dev.coppice.worker.syntax.Parsers;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CodecTest {
  private static final Extraction FILE =
      Extractors.extract(
          Parsers.best(),
          Language.JAVA,
          "package a;\r\nimport b.C; \r/* é🌲 */ class Drum { C hit(int n) { return hit(n - 1); } }"
              .getBytes(UTF_8));

  @Test
  void factsSurviveTheRoundTrip() {
    assertThat(Codec.decodeFacts(Codec.encode(FILE.facts())))
        .usingRecursiveComparison()
        .isEqualTo(FILE.facts());
    FileSummary summary = Codec.decodeSummary(Codec.encode(FILE.summary()));
    assertThat(summary)
        .usingRecursiveComparison()
        .ignoringFields("imports")
        .isEqualTo(FILE.summary());
    assertThat(summary.imports().get()).isEqualTo(FILE.summary().imports().get()).hasSize(1);
  }

  @Test
  void positionsCountUtf16UnitsAndEveryKindOfLineEnd() {
    assertThat(FILE.summary().symbols().range(0)).isEqualTo(new Range(2, 16, 2, 20));
  }

  @Test
  void anyTableSurvivesTheRoundTrip() {
    Random random = new Random(1);
    for (int round = 0; round < 200; round++) {
      int stride = 1 + random.nextInt(5);
      int[] cells =
          random.ints((long) stride * random.nextInt(40), -1, 1 << random.nextInt(30)).toArray();
      assertThat(new Unpacker(new Packer(0).table(cells, stride).finish()).table(stride))
          .isEqualTo(cells);
    }
  }

  @Test
  void cutBytesAreRefused() {
    byte[] facts = Codec.encode(FILE.facts());
    for (int length = 0; length < facts.length; length++) {
      byte[] cut = Arrays.copyOf(facts, length);
      assertThatThrownBy(() -> Codec.decodeFacts(cut)).isInstanceOf(IllegalArgumentException.class);
    }
  }

  @Test
  void damagedBytesFailInOneWayOnly() {
    Random random = new Random(2);
    for (int round = 0; round < 5_000; round++) {
      boolean summary = random.nextBoolean();
      byte[] bytes = summary ? Codec.encode(FILE.summary()) : Codec.encode(FILE.facts());
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
      Throwable thrown =
          catchThrowable(
              summary
                  ? () -> Codec.decodeSummary(bytes).imports().get()
                  : () -> Codec.decodeFacts(bytes));
      assertThat(thrown == null || thrown instanceof IllegalArgumentException)
          .as("%s", thrown)
          .isTrue();
    }
  }
}

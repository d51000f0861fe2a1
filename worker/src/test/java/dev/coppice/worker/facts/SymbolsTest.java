package dev.coppice.worker.facts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SymbolsTest {
  @Test
  void namesThatShareTheirStartsAreKeptShortAndReadWhole() {
    Random random = new Random(1);
    for (int count : new int[] {1, 30, 700, 20_000}) {
      List<String> all = new ArrayList<>(List.of("é"));
      while (all.size() < count) {
        String earlier = all.get(Math.max(0, all.size() - 1 - random.nextInt(40)));
        int kept = Math.max(0, earlier.length() - random.nextInt(7));
        all.add(earlier.substring(0, kept % 200) + "_é" + random.nextInt(1000));
      }
      Names plain = names(all);
      FrontCodedNames coded = FrontCodedNames.of(plain);
      for (int i = 0; i < count; i++) {
        assertThat(coded.get(i)).isEqualTo(all.get(i));
        assertThat(coded.is(i, all.get(i).getBytes(UTF_8))).isTrue();
      }
      if (count > 100) {
        assertThat(coded.tails().bytes().length).isLessThan(plain.bytes().length / 2);
      }
    }
  }

  @Test
  void aSymbolFarDownOrFarRightKeepsItsPlace() {
    int head = Symbols.pack(Kind.FIELD, true, false, -1);
    int[] triples = {head, 7, 1024, head, 3, 1023, head, 1 << 21, 5};
    Symbols symbols = Symbols.of(names(List.of("a", "b", "c")), triples).plusWholeFile("File");

    assertThat(List.of(symbols.range(0), symbols.range(1), symbols.range(2), symbols.range(3)))
        .containsExactly(
            new Range(7, 1024, 7, 1025),
            new Range(3, 1023, 3, 1024),
            new Range(1 << 21, 5, 1 << 21, 6),
            new Range(0, 0, 0, 4));
  }

  private static Names names(List<String> all) {
    int[] ends = new int[all.size()];
    for (int i = 0; i < ends.length; i++) {
      ends[i] = (i == 0 ? 0 : ends[i - 1]) + all.get(i).getBytes(UTF_8).length;
    }
    return new Names(String.join("", all).getBytes(UTF_8), ends);
  }
}

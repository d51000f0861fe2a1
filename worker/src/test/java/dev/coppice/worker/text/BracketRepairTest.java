package dev.coppice.worker.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BracketRepairTest {
  @ParameterizedTest
  @EnumSource(Lexicon.class)
  void leavesBalancedTextAloneHoweverItIsIndented(Lexicon lexicon) {
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed);
      List<String> lines = Programs.lines(lexicon, random);
      lines.replaceAll(line -> " ".repeat(random.nextInt(9)) + line.stripLeading());
      String text = String.join("", lines);
      assertThat(mended(lexicon, text)).as("seed %d", seed).isEqualTo(text);
    }
  }

  @ParameterizedTest
  @EnumSource(Lexicon.class)
  void putsLostClosersBack(Lexicon lexicon) {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      List<String> lines = Programs.lines(lexicon, random);
      List<String> whole = code(lexicon, String.join("", lines));
      for (int lost = 1 + random.nextInt(2); lost > 0; lost--) {
        int[] closers =
            IntStream.range(0, lines.size())
                .filter(line -> lines.get(line).strip().length() == 1)
                .toArray();
        lines.set(closers[random.nextInt(closers.length)], "   \n");
      }
      String text = String.join("", lines);
      assertThat(code(lexicon, mended(lexicon, text)))
          .as("seed %d:%n%s", seed, text)
          .isEqualTo(whole);
    }
  }

  @ParameterizedTest
  @EnumSource(Lexicon.class)
  void reportsEveryTokenThatItWritesInAnyText(Lexicon lexicon) {
    for (int seed = 0; seed < 3000; seed++) {
      byte[] source =
          (Programs.prologue(lexicon) + Programs.noise(new Random(seed))).getBytes(UTF_8);
      byte[] text = source.clone();
      BitSet written = BracketRepair.apply(lexicon, text);
      assertThat(IntStream.range(0, text.length).filter(at -> text[at] != source[at]))
          .as("seed %d", seed)
          .allMatch(at -> written.get(at) || Bytes.isSpace(text[at]));
      assertThat(BracketRepair.mended(lexicon, source).length).isGreaterThanOrEqualTo(text.length);
    }
  }

  @ParameterizedTest
  @EnumSource(Lexicon.class)
  @Timeout(20)
  void hasNoLimitAndTakesLinearTime(Lexicon lexicon) {
    String text =
        Programs.prologue(lexicon) + "f(".repeat(100_000) + "\n" + "g[]\n".repeat(100_000);
    assertThat(Brackets.unclosed(lexicon, text.getBytes(UTF_8))).hasSize(100_000);
    assertThat(Brackets.unclosed(lexicon, mended(lexicon, text).getBytes(UTF_8))).isEmpty();
    assertThat(mended(lexicon, Programs.prologue(lexicon) + "[( ]".repeat(200_000))).isNotEmpty();
  }

  @Test
  void closesAParenthesisBeforeTheEndOfItsStatementOrHead() {
    assertThat(mended(Lexicon.JAVA, "  f(a;\n  b;").strip()).startsWith("f(a);");
    assertThat(mended(Lexicon.JAVA, "if (a {\n  b;\n}\n")).startsWith("if (a){\n");
    assertThat(mended(Lexicon.JAVA, "f(new A() {\n  b;\n};\n")).contains("});");
  }

  @Test
  void knowsWhatNeedNotBeIndented() {
    String text = "namespace a {\nclass B {\npublic:\n  void f() {\n  int g;\n};\n}\n";
    assertThat(mended(Lexicon.C, text)).contains("f() {}").contains("int g;\n};\n}\n");
  }

  private static String mended(Lexicon lexicon, String text) {
    return new String(BracketRepair.mended(lexicon, text.getBytes(UTF_8)), UTF_8);
  }

  /** The tokens, without the semicolons that a repair may add or move. */
  private static List<String> code(Lexicon lexicon, String text) {
    List<String> tokens = ScannerTest.tokens(lexicon, text);
    tokens.removeAll(Collections.singleton(";"));
    return tokens;
  }
}

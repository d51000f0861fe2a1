package dev.coppice.worker.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class AbridgementTest {
  @Test
  void leavesOneByteOfEachCommentAndIndentation() {
    assertThat(java("/** A. */\nclass/* b */A { // c\n    int d = 4 / 2;\n\n}"))
        .isEqualTo("class\nA { \nint d = 4 / 2;\n}");
  }

  @Test
  void emptiesOnlyPlainStringsThatAreClosed() {
    assertThat(java("f(\"a \\\" // b\", '\"', \"\"\"\n c\"\"\", \"open\n);"))
        .isEqualTo("f(\"\", '\"', \"\"\"\n c\"\"\", \"open\n);");
    assertThat(cpp("f(R\"(\" /* )\", L\"wide\", 1'000, g('a'));"))
        .isEqualTo("f(R\"(\" /* )\", L\"\", 1'000, g('a'));");
  }

  @Test
  void joinsStringsButTheLastWhichMayHaveAMember() {
    assertThat(java("\"a\" + \"b\" // c\n + \"d\" + \"e\".length()"))
        .isEqualTo("\"\" + \"\".length()");
  }

  @Test
  void keepsTheNamesOfATable() {
    assertThat(java("t = {{\"a\", 1}, {\"b\", B}, {-2.5, 'c'}, C, 3};"))
        .isEqualTo("t = { { B}, C, 3};");
  }

  @Test
  void keepsTheArgumentsOfACall() {
    String twenty = "1, ".repeat(20);
    assertThat(java("f(" + twenty + "x);")).isEqualTo("f(" + twenty + "x);");
    assertThat(cpp("T{" + twenty + "{2, 3}, x};")).isEqualTo("T{" + twenty + "{2, 3}, x};");
    assertThat(cpp("T{" + twenty.repeat(50) + "x};")).isEqualTo("T{" + "1, ".repeat(32) + "x};");
  }

  @Test
  void eachByteKnowsItsPlaceInAnyText() {
    String[] pieces = {
      "a", "1", "é", " ", "\n", "\r\n", ",", "{", "}", "\"", "'", "\\", "/", "*", "+", "R\"(", ")\""
    };
    Random random = new Random(1);
    for (int round = 0; round < 5_000; round++) {
      StringBuilder code = new StringBuilder();
      random.ints(random.nextInt(40), 0, pieces.length).forEach(i -> code.append(pieces[i]));
      byte[] source = code.toString().getBytes(UTF_8);
      Abridgement abridged = new Abridgement(Lexicon.C, random.nextBoolean(), source);
      byte[] text = abridged.text();
      for (int at = 0; at < text.length; at++) {
        int origin = abridged.startInSource(at);
        assertThat(origin).as("%s", code).isGreaterThanOrEqualTo(abridged.endInSource(at));
        assertThat(text[at]).as("%s", code).isIn(source[origin], (byte) '\n');
      }
    }
  }

  private static String java(String code) {
    return new String(new Abridgement(Lexicon.JAVA, false, code.getBytes(UTF_8)).text(), UTF_8);
  }

  private static String cpp(String code) {
    return new String(new Abridgement(Lexicon.C, true, code.getBytes(UTF_8)).text(), UTF_8);
  }
}

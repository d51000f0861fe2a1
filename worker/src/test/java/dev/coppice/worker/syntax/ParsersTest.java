package dev.coppice.worker.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ParsersTest {
  private final Parser optimized = new OptimizedParser();
  private final Parser portable = Parsers.portable();

  @ParameterizedTest
  @EnumSource
  void agreeOnValidCode(Grammar grammar) throws IOException {
    byte[] sample = sample(grammar);
    assertThat(nodes(optimized.parse(grammar, sample)))
        .hasSizeGreaterThan(50)
        .noneMatch(node -> node.contains("ERROR"));
    assertSameTree(grammar, sample);
    assertSameTree(
        grammar, ("\uFEFF" + new String(sample, UTF_8).replace("\n", "\r\n")).getBytes(UTF_8));
  }

  @ParameterizedTest
  @EnumSource
  void agreeOnNextToNothing(Grammar grammar) {
    for (String text : List.of("", " ", "\n", "\uFEFF", "\0", "a", "é", "🍮", "\"", "/*")) {
      assertSameTree(grammar, text.getBytes(UTF_8));
    }
    assertSameTree(grammar, new byte[] {'a', (byte) 0xff});
  }

  /** Splicing by bytes also cuts characters in half. */
  @ParameterizedTest
  @EnumSource
  void agreeOnBrokenCode(Grammar grammar) throws IOException {
    byte[] sample = sample(grammar);
    Random random = new Random(grammar.ordinal());
    for (int round = 0; round < Integer.getInteger("rounds", 40); round++) {
      ByteArrayOutputStream spliced = new ByteArrayOutputStream();
      spliced.write(sample, 0, random.nextInt(sample.length));
      for (int pieces = random.nextInt(3); pieces > 0; pieces--) {
        int start = random.nextInt(sample.length);
        spliced.write(sample, start, random.nextInt(sample.length - start + 1));
      }
      assertSameTree(grammar, spliced.toByteArray());
    }
  }

  @Test
  void agreeOnDeepAndLongCode() {
    String deep = "x = " + "[".repeat(20_000) + "]".repeat(20_000) + ";";
    assertSameTree(Grammar.JAVASCRIPT, (deep + "f(1);\n".repeat(2_000)).getBytes(UTF_8));
  }

  @Test
  void treeOutlivesLaterParsesThatOutgrowTheFirstChunk() {
    FlatTree small = optimized.parse(Grammar.JAVA, "class É {} // é".getBytes(UTF_8));
    FlatTree large =
        optimized.parse(Grammar.JAVA, "class A { int a = 1; }".repeat(50_000).getBytes(UTF_8));

    assertThat(large.start(large.lastNamed(FlatTree.ROOT))).isEqualTo(22 * 49_999);
    int type = small.lastNamed(FlatTree.ROOT);
    assertThat(small.kind(type)).isEqualTo("class_declaration");
    assertThat(small.end(small.child(type, "name"))).isEqualTo(8);
  }

  @Test
  void portableParserCanBeAskedFor() {
    assertThat(Parsers.best().name()).isEqualTo("optimized");
    System.setProperty("coppice.parser", "portable");
    try {
      assertThat(Parsers.best().name()).isEqualTo("portable");
    } finally {
      System.clearProperty("coppice.parser");
    }
  }

  private void assertSameTree(Grammar grammar, byte[] source) {
    assertThat(nodes(optimized.parse(grammar, source)))
        .as(() -> new String(source, UTF_8))
        .isEqualTo(nodes(portable.parse(grammar, source)));
  }

  private static List<String> nodes(FlatTree tree) {
    List<String> nodes = new ArrayList<>();
    for (int n = FlatTree.ROOT; n != FlatTree.NONE; n = tree.nextDescendant(FlatTree.ROOT, n)) {
      nodes.add(
          List.of(
                  tree.field(n),
                  tree.kind(n),
                  tree.isNamed(n),
                  tree.start(n),
                  tree.end(n),
                  tree.next(n))
              .toString());
    }
    return nodes;
  }

  private static byte[] sample(Grammar grammar) throws IOException {
    String name =
        switch (grammar) {
          case JAVA -> "Shop.java";
          case JAVASCRIPT -> "cart.js";
          case TYPESCRIPT -> "till.ts";
          case TSX -> "view.tsx";
          case PYTHON -> "stock.py";
          case GO -> "ledger.go";
          case RUST -> "order.rs";
          case C -> "scale.c";
          case CPP -> "shelf.cpp";
          case HTML -> "index.html";
          case CSS -> "style.css";
          case C_SHARP -> "Invoice.cs";
          case KOTLIN -> "Basket.kt";
          case RUBY -> "receipt.rb";
          case PHP -> "menu.php";
        };
    return Files.readAllBytes(Path.of("src/samples", name));
  }
}

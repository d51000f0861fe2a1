package dev.coppice.worker.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ParsersTest {
  @ParameterizedTest
  @EnumSource
  void bothParsersGiveTheSameTree(Grammar grammar) {
    for (String text :
        List.of("", "class É { int f(int x) { return g(x, \"é\"); } } // c", "a = (b;\n<p> {")) {
      byte[] source = text.getBytes(UTF_8);
      assertThat(nodes(new OptimizedParser().parse(grammar, source)))
          .isEqualTo(nodes(Parsers.portable().parse(grammar, source)));
    }
  }

  private static List<String> nodes(FlatTree tree) {
    List<String> nodes = new ArrayList<>();
    for (int n = FlatTree.ROOT; n != FlatTree.NONE; n = tree.nextDescendant(FlatTree.ROOT, n)) {
      nodes.add(
          tree.field(n)
              + ":"
              + tree.kind(n)
              + " "
              + tree.isNamed(n)
              + " "
              + tree.start(n)
              + "-"
              + tree.end(n)
              + " "
              + tree.next(FlatTree.ROOT, n));
    }
    return nodes;
  }
}

package dev.coppice.server.bind;

import dev.coppice.server.fixture.Expectations;
import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.index.Budget;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Hierarchies far deeper than real ones bind in full, and soon. */
class HierarchyTest {
  private static final int DEPTH = 3_000;

  @TempDir Path folder;

  @Test
  void aMemberIsFoundAtTheTopOfALongChain() throws Exception {
    check(
        "--- A.cs\nclass Item { public void «def a»Run() {} }\nclass C0<T> { public T Held; }\n"
            + levels(i -> "class C%d<T> : C%d<T> {}".formatted(i, i - 1))
            + "class Use { void M(C%d<Item> last) { last.Held.«ref a»Run(); } }".formatted(DEPTH));
  }

  @Test
  void stackedDiamondsAreWalkedOnce() throws Exception {
    check(
        "--- A.java\ninterface I0 { void «def a»run(); }\n"
            + levels(
                i ->
                    "interface L%1$d extends I%2$d {} interface I%1$d extends L%1$d, I%2$d {}"
                        .formatted(i, i - 1))
            + "class A { void m(I%d last) { last.«ref a»run(); } }".formatted(DEPTH));
  }

  @Test
  void aLongChainOfEmbeddedStructsIsFollowed() throws Exception {
    check(
        "--- a.go\npackage a\ntype S0 struct{ «def a»Size int }\n"
            + levels(i -> "type S%d struct{ S%d }".formatted(i, i - 1))
            + "var _ = S%d{}.«ref a»Size".formatted(DEPTH));
  }

  @Test
  void eachClassOfALongChainMayUseTheTopMember() throws Exception {
    check(
        "--- A.cs\nclass C0 { public int «def a»Size; }\n"
            + levels(i -> "class C%d : C%d { int M() => «use a»Size; }".formatted(i, i - 1)));
  }

  private static String levels(IntFunction<String> line) {
    return IntStream.rangeClosed(1, DEPTH).mapToObj(line).collect(Collectors.joining("\n")) + "\n";
  }

  private void check(String text) throws Exception {
    Fixture fixture = Fixture.in(folder, text);
    fixture.snapshot();
    FutureTask<Void> task =
        new FutureTask<>(() -> Expectations.check(fixture, fixture.snapshot()), null);
    Thread thread = new Thread(null, task, "binder", Budget.STACK_BYTES);
    thread.setDaemon(true);
    thread.start();
    task.get(1, TimeUnit.MINUTES);
  }
}

package dev.coppice.server.query.move;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.imports.Move;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.Languages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Moves files and folders at random. Unless a move warns, every name must stay bound as it was. */
class RandomMovesTest {
  private static final int MOVES = 40;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "projects/go", "projects/jvm", "projects/python", "projects/script",
        "imports/go-move", "imports/jvm-move", "imports/python-move", "imports/script-move"
      })
  void aMoveKeepsEveryBinding(String project) throws IOException {
    String text = Files.readString(Path.of("src/test/" + project + ".txt")).split("\n=== ", 2)[0];
    // Of the variants that a project lists, the first is taken, and its links are left out.
    text =
        text.replaceAll("«([^|»]*)[^»]*»", "$1").replaceAll("--- .* ->\n.*\n|--- .*\nABSENT\n", "");
    Fixture before = Fixture.in(Files.createTempDirectory(folder, "before"), text);
    List<Path> files = before.snapshot().files().stream().map(SourceFile::path).sorted().toList();
    Random random = new Random(project.hashCode());
    int checked = 0;
    for (int round = 0; round < MOVES; round++) {
      Path file = files.get(random.nextInt(files.size()));
      Path from =
          random.nextInt(3) > 0 || file.getParent().equals(before.root()) ? file : file.getParent();
      Path into = files.get(random.nextInt(files.size())).getParent();
      Path to = (random.nextBoolean() ? into : into.resolve("deeper")).resolve(from.getFileName());
      if (Files.exists(to) || to.startsWith(from)) {
        continue;
      }
      Map<Path, Path> move = Map.of(from, to);
      Moves moves = Moves.of(before.snapshot(), new Budget(Cancellation.NEVER), move);
      if (moves.warnings().isEmpty()) {
        StringBuilder moved = new StringBuilder();
        before
            .files()
            .forEach(
                (name, content) ->
                    moved
                        .append("--- ")
                        .append(before.nameOf(Move.mapped(move, before.path(name))))
                        .append('\n')
                        .append(moves.changes().applyTo(before.path(name), content)));
        Fixture after = Fixture.in(Files.createTempDirectory(folder, "after"), moved.toString());
        Set<String> lost = bindings(before, move);
        lost.removeAll(bindings(after, Map.of()));
        assertThat(lost)
            .as("lost as %s moves to %s", before.nameOf(from), before.nameOf(to))
            .isEmpty();
        checked++;
      }
    }
    assertThat(checked).isGreaterThan(MOVES / 5);
  }

  private static Set<String> bindings(Fixture fixture, Map<Path, Path> move) {
    Binder binder = Languages.binder(fixture.snapshot(), new Budget(Cancellation.NEVER));
    Function<SourceFile, String> name = file -> fixture.nameOf(Move.mapped(move, file.path()));
    Set<String> found = new TreeSet<>();
    for (SourceFile file : fixture.snapshot().files()) {
      Unit unit = binder.unit(file);
      for (int expr = 0; expr < unit.exprs().count(); expr++) {
        Binding binding = unit.exprs().offset(expr) < 0 ? Binding.ABSENT : binder.bind(unit, expr);
        if (binding.isExact()
            && binding.hasDecls()
            && !binding.first().isInLibrary()
            && !binding.first().isFile()) {
          found.add(
              name.apply(file)
                  + " uses "
                  + binding.first().name()
                  + " of "
                  + name.apply(binding.first().file()));
        }
      }
    }
    return found;
  }
}

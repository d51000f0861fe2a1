package dev.coppice.server.query.rename;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.fixture.Fixture.Mark;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.query.navigation.Cursor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Checks the workspaces under {@code src/test/renames}, each of which starts at a line {@code ===
 * title}. A mark stands just before a name, and starts with the new name.
 *
 * <ul>
 *   <li>{@code «rename b»}: renaming this to b is exact, and edits this place and those marked
 *       {@code «to b»}. An edit that is more than the name is given as in {@code «to b = a: b»}.
 *   <li>{@code «refuse b words»}: it is refused for a reason that holds the words.
 *   <li>{@code «doubt b words»}: it has a doubt whose reason holds the words.
 * </ul>
 */
class RenameCasesTest {
  static List<Arguments> cases() throws IOException {
    Path module = Files.exists(Path.of("server")) ? Path.of("server") : Path.of("");
    List<Arguments> cases = new ArrayList<>();
    try (Stream<Path> files = Files.list(module.resolve("src/test/renames"))) {
      for (Path file : files.sorted().toList()) {
        for (String each :
            Splitter.onPattern("(?m)^=== ").omitEmptyStrings().split(Files.readString(file))) {
          cases.add(
              Arguments.of(
                  file.getFileName() + ": " + each.lines().findFirst().orElseThrow(), each));
        }
      }
    }
    return cases;
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void marksHold(String title, String text, @TempDir Path folder) {
    Fixture fixture = Fixture.in(folder, text);
    List<String> faults = new ArrayList<>();
    for (Mark mark : fixture.marks()) {
      if (!mark.verb().equals("to")) {
        String name = nameOf(mark);
        String outcome = outcome(fixture, mark, name);
        boolean isRight =
            mark.verb().equals("rename")
                ? outcome.equals("rename " + listed(fixture, name))
                : outcome.startsWith(mark.verb())
                    && outcome.contains(mark.argument().substring(name.length()).strip());
        if (!isRight) {
          faults.add(
              "\n"
                  + mark
                  + " gave "
                  + outcome
                  + (mark.verb().equals("rename") ? ", not " + listed(fixture, name) : ""));
        }
      }
    }
    assertThat(fixture.marks()).isNotEmpty();
    assertThat(faults).as(title).isEmpty();
  }

  private static String outcome(Fixture fixture, Mark mark, String name) {
    Cursor cursor =
        Cursor.at(
            fixture.snapshot(),
            new Budget(Cancellation.NEVER),
            fixture.file(mark.file()),
            mark.line(),
            mark.column());
    try {
      Rename rename = Rename.of(Target.at(cursor), name);
      if (!rename.doubts().isEmpty()) {
        return "doubt "
            + rename.doubts().stream()
                .map(each -> each.reason() + " @" + (each.range().line() + 1))
                .toList();
      }
      Set<String> edits = new TreeSet<>();
      rename
          .changes()
          .edits()
          .forEach(
              (file, all) ->
                  all.forEach(
                      each ->
                          edits.add(
                              edit(
                                  fixture.nameOf(file),
                                  each.range().line(),
                                  each.range().column(),
                                  each.text()))));
      return "rename " + edits;
    } catch (Refusal refusal) {
      return "refuse " + refusal.reason();
    }
  }

  private static Set<String> listed(Fixture fixture, String name) {
    Set<String> edits = new TreeSet<>();
    for (Mark mark : fixture.marks()) {
      if (nameOf(mark).equals(name) && (mark.verb().equals("to") || mark.verb().equals("rename"))) {
        String text =
            mark.argument().contains(" = ") ? mark.argument().substring(name.length() + 3) : name;
        edits.add(edit(mark.file(), mark.line(), mark.column(), text));
      }
    }
    return edits;
  }

  private static String nameOf(Mark mark) {
    return mark.argument().split(" ", 2)[0];
  }

  private static String edit(String file, int line, int column, String text) {
    return file + ":" + (line + 1) + ":" + (column + 1) + " " + text;
  }
}

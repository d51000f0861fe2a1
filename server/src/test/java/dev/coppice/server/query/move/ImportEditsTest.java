package dev.coppice.server.query.move;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.query.assist.Completions;
import dev.coppice.server.query.assist.QuickFixes;
import dev.coppice.server.query.edit.Changes;
import dev.coppice.server.query.edit.TextEdit;
import dev.coppice.server.query.navigation.Cursor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.jgit.diff.DiffFormatter;
import org.eclipse.jgit.diff.HistogramDiff;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the files in {@code src/test/imports}. Each is a {@link Fixture}, and then steps that all
 * start from it, each with every edit and warning that it gives. A failure leaves what it got in
 * {@code target/imports}.
 *
 * <ul>
 *   <li>{@code === move FROM TO ...}
 *   <li>{@code === complete MARK}: the names with an import that complete the word before a mark.
 *   <li>{@code === fix MARK}
 * </ul>
 */
class ImportEditsTest {
  @TempDir Path folder;

  @TestFactory
  List<DynamicTest> editsAreAsListed() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/imports"))) {
      return files
          .sorted()
          .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> check(file)))
          .toList();
    }
  }

  private void check(Path file) throws IOException {
    String expected = Files.readString(file);
    String workspace = expected.substring(0, expected.indexOf("\n=== ") + 1);
    String actual =
        run(Files.createDirectory(folder.resolve(file.getFileName())), workspace, expected, "\n");
    if (!actual.equals(expected)) {
      Files.writeString(
          Files.createDirectories(Path.of("target/imports")).resolve(file.getFileName()), actual);
    }
    assertThat(actual).isEqualTo(expected);
    assertThat(run(Files.createTempDirectory(folder, "crlf"), workspace, expected, "\r\n"))
        .as("with CRLF")
        .isEqualTo(expected);
  }

  private static String run(Path root, String workspace, String steps, String lineBreak)
      throws IOException {
    Fixture fixture = Fixture.in(root, workspace);
    Map.copyOf(fixture.files())
        .forEach((name, text) -> fixture.put(name, text.replace("\n", lineBreak)));
    StringBuilder out = new StringBuilder(workspace);
    for (String step : steps.lines().filter(line -> line.startsWith("=== ")).toList()) {
      List<String> words = Splitter.on(' ').splitToList(step);
      out.append(step).append('\n');
      switch (words.get(1)) {
        case "move" -> move(fixture, words.subList(2, words.size()), out);
        case "complete" -> complete(fixture, fixture.cursor(words.get(2)), out);
        default -> {
          Cursor cursor = fixture.cursor(words.get(2));
          for (QuickFixes.Fix fix : QuickFixes.at(cursor)) {
            out.append("* ")
                .append(fix.title())
                .append('\n')
                .append(diff(fixture, cursor, fix.edits()));
          }
        }
      }
    }
    return out.toString();
  }

  private static void move(Fixture fixture, List<String> paths, StringBuilder out)
      throws IOException {
    Map<Path, Path> destinations = new HashMap<>();
    for (int i = 0; i < paths.size(); i += 2) {
      destinations.put(fixture.path(paths.get(i)), fixture.path(paths.get(i + 1)));
    }
    Moves moves = Moves.of(fixture.snapshot(), new Budget(Cancellation.NEVER), destinations);
    for (Path file : moves.changes().edits().keySet()) {
      out.append("* ")
          .append(fixture.nameOf(file))
          .append('\n')
          .append(diff(fixture, file, moves.changes()));
    }
    moves.warnings().forEach(each -> out.append("! ").append(each).append('\n'));
  }

  private static void complete(Fixture fixture, Cursor cursor, StringBuilder out)
      throws IOException {
    for (Completions.Item item : Completions.withImports(cursor, Duration.ofHours(1)).items()) {
      if (!item.module().isEmpty()) {
        out.append("* ").append(item.kind().id()).append(' ').append(item.name()).append('\n');
        out.append(diff(fixture, cursor, item.edits()));
      }
    }
  }

  private static String diff(Fixture fixture, Cursor cursor, List<TextEdit> edits)
      throws IOException {
    Changes changes = new Changes();
    edits.forEach(edit -> changes.add(cursor.unit().file().path(), edit));
    return diff(fixture, cursor.unit().file().path(), changes);
  }

  private static String diff(Fixture fixture, Path file, Changes changes) throws IOException {
    String old = fixture.files().get(fixture.nameOf(file));
    String edited = changes.applyTo(file, old);
    if (old.contains("\r")) {
      assertThat(edited.replace("\r\n", "")).doesNotContain("\r", "\n");
    }
    RawText before = new RawText(old.replace("\r", "").getBytes(UTF_8));
    RawText after = new RawText(edited.replace("\r", "").getBytes(UTF_8));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (DiffFormatter diff = new DiffFormatter(out)) {
      var edits = new HistogramDiff().diff(RawTextComparator.DEFAULT, before, after);
      // Only the place of an added line is worth showing.
      diff.setContext(edits.stream().anyMatch(each -> each.getLengthA() == 0) ? 1 : 0);
      diff.format(edits, before, after);
    }
    return out.toString(UTF_8).replaceAll("(?m)^@@.*\n| $", "");
  }
}

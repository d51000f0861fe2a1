package dev.coppice.server.query.edit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.coppice.server.workspace.Contents;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransactionTest {
  @TempDir Path folder;

  private final Changes changes = new Changes();
  private final Map<Path, String> read = new HashMap<>();

  @Test
  void keepsEncodingsMarksAndLineEnds() throws Exception {
    Map<Path, byte[]> expected = new HashMap<>();
    for (Charset charset : List.of(UTF_8, UTF_16LE, UTF_16BE, ISO_8859_1)) {
      for (String end : List.of("\n", "\r\n", "\r")) {
        String text =
            (charset.equals(ISO_8859_1) ? "\u00e9\u00e9" : "\ufeff\ud83c\udf32")
                + " old"
                + end
                + "caf\u00e9 old"
                + end
                + "old";
        Path file = edit(charset.name() + end.hashCode(), text.getBytes(charset), "fresh");
        expected.put(file, text.replace("old", "fresh").getBytes(charset));
      }
    }
    Transaction.write(changes, read);
    expected.forEach((file, bytes) -> assertThat(file).hasBinaryContent(bytes));
    assertThat(contents()).hasSameSizeAs(expected);
  }

  @Test
  void writesOnlyAsciiToAFileOfUnknownEncoding() throws Exception {
    edit("a", "caf\u00e9 old".getBytes(ISO_8859_1), "th\u00e9");
    assertNothingChanges(new Transaction.Disk() {}, "encoding is unknown");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void keepsTheModeOfAFileThatAlsoMoves() throws Exception {
    Path file = edit("a");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-x---"));
    Transaction.write(changes.move(file, folder.resolve("b")), read);
    assertThat(contents()).isEqualTo(Map.of("b", "the fresh name"));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("b"))))
        .isEqualTo("rwxr-x---");
  }

  @Test
  void aReadOnlyFileStopsAll() throws Exception {
    edit("a");
    assertThat(edit("b").toFile().setReadOnly()).isTrue();
    assertNothingChanges(new Transaction.Disk() {}, "it is read-only");
  }

  @Test
  void aFullDiskStopsAll() throws Exception {
    Path full = Path.of("/dev/full");
    assumeTrue(Files.exists(full));
    edit("a");
    edit("b");
    assertNothingChanges(
        new Transaction.Disk() {
          private int written;

          @Override
          public void write(Path file, byte[] bytes) throws IOException {
            Files.write(++written == 2 ? full : file, bytes);
          }
        },
        "No space left on device");
  }

  @Test
  void aFileThatChangedSinceItWasReadStopsAll() throws Exception {
    edit("a");
    Files.writeString(edit("b"), "the old game");
    assertNothingChanges(new Transaction.Disk() {}, "it has changed since it was read");
  }

  @Test
  void aFileThatChangesWhileOthersAreWrittenIsKept() throws Exception {
    edit("a");
    Path late = edit("b");
    Transaction.Disk disk =
        new Transaction.Disk() {
          @Override
          public void move(Path from, Path to) throws IOException {
            Files.writeString(late, "saved meanwhile");
            Transaction.Disk.super.move(from, to);
          }
        };
    assertThatThrownBy(() -> new Transaction(disk).run(changes, read))
        .hasMessageContaining("has changed");
    assertThat(contents()).isEqualTo(Map.of("a", "the old name", "b", "saved meanwhile"));
  }

  @Test
  void aMoveReplacesNoFile() throws Exception {
    changes.move(edit("a"), Files.writeString(folder.resolve("b"), "mine"));
    assertNothingChanges(new Transaction.Disk() {}, "it exists already");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4})
  void aFailureAtAnyLaterStepIsUndone(int failing) throws Exception {
    changes.move(edit("a"), folder.resolve("c")).move(edit("b"), folder.resolve("d"));
    assertNothingChanges(
        new Transaction.Disk() {
          private int moved;

          @Override
          public void move(Path from, Path to) throws IOException {
            if (++moved == failing) {
              throw new IOException("the device is busy");
            }
            Transaction.Disk.super.move(from, to);
          }
        },
        "the device is busy");
  }

  private void assertNothingChanges(Transaction.Disk disk, String reason) throws IOException {
    Map<String, String> before = contents();
    assertThatThrownBy(() -> new Transaction(disk).run(changes, read))
        .isInstanceOf(Transaction.Failure.class)
        .hasMessageContaining(reason)
        .hasMessageEndingWith("no file was changed");
    assertThat(contents()).isEqualTo(before);
  }

  private Path edit(String name) throws IOException {
    return edit(name, "the old name".getBytes(UTF_8), "fresh");
  }

  /** Writes a file, and plans to replace each "old" in it. */
  private Path edit(String name, byte[] saved, String replacement) throws IOException {
    Path file = Files.write(folder.resolve(name), saved);
    String text = Contents.text(Contents.read(file));
    read.put(file, text);
    for (int at = text.indexOf("old"); at >= 0; at = text.indexOf("old", at + 1)) {
      changes.add(file, new TextEdit(Changes.linesOf(text).range(at, at + 3), replacement));
    }
    return file;
  }

  private Map<String, String> contents() throws IOException {
    Map<String, String> all = new HashMap<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        all.put(file.getFileName().toString(), Files.readString(file, ISO_8859_1));
      }
    }
    return all;
  }
}

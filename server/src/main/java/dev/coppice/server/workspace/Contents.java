package dev.coppice.server.workspace;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.worker.text.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * The one way from a file's bytes, or an editor's text, to what is hashed and parsed: UTF-8, with
 * no byte order mark from the disk. Bytes that are not valid UTF-8 pass through, and read as
 * U+FFFD.
 */
public final class Contents {
  private Contents() {}

  public static byte[] read(Path file) throws IOException {
    return utf8(Files.readAllBytes(file));
  }

  /** The text of a regular file's first bytes. */
  public static String head(Path file, int bytes) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return decode(in.readNBytes(bytes));
    }
  }

  public static String decode(byte[] saved) {
    return text(utf8(saved));
  }

  public static byte[] utf8(byte[] saved) {
    return withLineFeeds(unmarked(saved));
  }

  /** A byte order mark stays, since an editor that sends one counts it in its positions. */
  public static byte[] utf8(String text) {
    return withLineFeeds(text.getBytes(UTF_8));
  }

  /** Whether a file is an editor's text in any encoding. It is read only if its size fits. */
  public static boolean isSavedAs(String text, Path file) throws IOException {
    byte[] plain = utf8(text.getBytes(UTF_8));
    long size = Files.size(file);
    return (Math.abs(size - plain.length) <= 3 || Math.abs(size - 2L * text.length()) <= 2)
        && Arrays.equals(read(file), plain);
  }

  /**
   * Grammars and the readers of project files end a line only at a line feed, so a file whose first
   * line ends in a lone carriage return gets line feeds instead. Every position stays the same.
   */
  private static byte[] withLineFeeds(byte[] text) {
    int at = 0;
    while (at < text.length && text[at] != '\n' && text[at] != '\r') {
      at++;
    }
    if (at == text.length || !isLoneReturn(text, at)) {
      return text;
    }
    byte[] fed = text.clone();
    for (; at < text.length; at++) {
      fed[at] = isLoneReturn(text, at) ? (byte) '\n' : text[at];
    }
    return fed;
  }

  private static boolean isLoneReturn(byte[] text, int at) {
    return text[at] == '\r' && (at + 1 == text.length || text[at + 1] != '\n');
  }

  private static byte[] unmarked(byte[] saved) {
    if (startsWith(saved, 0xff, 0xfe) || startsWith(saved, 0xfe, 0xff)) {
      return new String(saved, UTF_16).getBytes(UTF_8);
    }
    int start = Bytes.afterMark(saved);
    return start > 0 ? Arrays.copyOfRange(saved, start, saved.length) : saved;
  }

  public static String text(byte[] utf8) {
    return new String(utf8, UTF_8);
  }

  /** Why a file or folder could not be read, without repeating its path. */
  public static String reason(IOException failure) {
    if (failure instanceof AccessDeniedException) {
      return "cannot be read: permission denied";
    }
    String cause = failure instanceof FileSystemException e ? e.getReason() : failure.getMessage();
    return cause == null ? "cannot be read" : "cannot be read: " + cause;
  }

  /** Whether a read may succeed later with no change to the file, as when handles ran out. */
  public static boolean mayPass(IOException failure) {
    return !(failure instanceof AccessDeniedException || failure instanceof NoSuchFileException);
  }

  private static boolean startsWith(byte[] bytes, int first, int second) {
    return bytes.length >= 2 && bytes[0] == (byte) first && bytes[1] == (byte) second;
  }
}

package dev.coppice.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.GsonBuilder;
import dev.coppice.server.query.report.Output;
import dev.coppice.server.query.report.Style;
import dev.coppice.server.query.report.Styled;
import dev.coppice.server.query.report.Words;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Help.Ansi;

/**
 * Prints answers to stdout and notes to stderr. Whatever it is given stays text: control characters
 * are spelled out, and colour comes only from {@link Styled} parts. For one thread at a time.
 */
final class Terminal implements Output {
  private final Writer out;
  private final PrintWriter err;
  private final boolean colour;
  private boolean readerGone;

  Terminal(Writer out, Writer err, boolean colour) {
    this.out = out;
    this.err = new PrintWriter(err);
    this.colour = colour;
  }

  static Terminal ofProcess() {
    boolean dumb = "dumb".equals(System.getenv("TERM"));
    return new Terminal(
        writer(FileDescriptor.out), writer(FileDescriptor.err), !dumb && Ansi.AUTO.enabled());
  }

  /** Whether a line on stderr can be redrawn. Where /proc is missing, it goes by stdout. */
  boolean redraws() {
    try {
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString();
      return (device.startsWith("/dev/pts/") || device.startsWith("/dev/tty"))
          && !"dumb".equals(System.getenv("TERM"));
    } catch (IOException e) {
      return colour;
    }
  }

  /** Replaces the last line on stderr. */
  void redraw(String text) {
    err.print("\r" + text + "\033[K");
    err.flush();
  }

  @Override
  public void line(Object... parts) {
    StringBuilder line = new StringBuilder();
    for (Object part : parts) {
      String text = Styled.inert(part);
      String code = colour && part instanceof Styled styled ? code(styled.style()) : "";
      line.append(
          code.isEmpty() || text.isEmpty() ? text : "\033[" + code + "m" + text + "\033[0m");
    }
    verbatim(line.append('\n'));
  }

  /** Prints a value as one line of JSON, without its nulls. */
  void json(Object value) {
    line(toJson(value));
  }

  static String toJson(Object value) {
    return new GsonBuilder().disableHtmlEscaping().create().toJson(value);
  }

  /** Prints what is known to be safe. */
  void verbatim(CharSequence text) {
    try {
      if (!readerGone) {
        out.append(text);
      }
    } catch (IOException e) {
      failed(e);
    }
  }

  void flush() {
    try {
      if (!readerGone) {
        out.flush();
      }
    } catch (IOException e) {
      failed(e);
    }
  }

  /** Tells of an error or a caveat, after all that was printed so far. */
  @Override
  public void note(String text) {
    detail("coppice: " + text);
  }

  @Override
  public void detail(String text) {
    flush();
    err.print(Words.inert(text) + "\n");
    err.flush();
  }

  /** A reader that has seen enough, such as {@code head}, is no error. A full disk is. */
  private void failed(IOException failure) {
    readerGone = true;
    if (!String.valueOf(failure.getMessage()).contains("pipe")) {
      throw new CommandFailure("cannot write the output: " + failure.getMessage(), failure);
    }
  }

  private static String code(Style style) {
    return switch (style) {
      case PLACE -> "35";
      case STRONG -> "1";
      case FAINT -> "2";
      case MATCH -> "1;31";
      case CODE -> "";
    };
  }

  private static Writer writer(FileDescriptor stream) {
    return new BufferedWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8));
  }
}

package dev.coppice.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.GsonBuilder;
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
final class Terminal {
  /** The ANSI codes of the few styles in use. */
  enum Style {
    PLACE("35"),
    STRONG("1"),
    FAINT("2"),
    MATCH("1;31");

    private final String code;

    Style(String code) {
      this.code = code;
    }

    Styled of(String text) {
      return new Styled(this, text);
    }
  }

  /** A part of a line. */
  record Styled(Style style, String text) {}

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

  /** Prints these parts, each {@link Styled} or else plain, and ends the line. */
  void line(Object... parts) {
    StringBuilder line = new StringBuilder();
    for (Object part : parts) {
      if (!(part instanceof Styled styled)) {
        line.append(inert(part.toString()));
      } else if (colour && !styled.text.isEmpty()) {
        line.append("\033[" + styled.style.code + "m" + inert(styled.text) + "\033[0m");
      } else {
        line.append(inert(styled.text));
      }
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
  void note(String text) {
    detail("coppice: " + text);
  }

  /** Continues a note. */
  void detail(String text) {
    flush();
    err.print(inert(text) + "\n");
    err.flush();
  }

  /**
   * Spells out what could move the cursor or reorder a line, in a way that JSON strings allow too.
   */
  static String inert(String text) {
    StringBuilder safe = new StringBuilder();
    int copied = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isISOControl(c)
          || (c >= 0x2028 && c <= 0x202e)
          || (c >= 0x2066 && c <= 0x2069)) {
        safe.append(text, copied, i).append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
        copied = i + 1;
      }
    }
    return copied == 0 ? text : safe.append(text, copied, text.length()).toString();
  }

  /** A reader that has seen enough, such as {@code head}, is no error. A full disk is. */
  private void failed(IOException failure) {
    readerGone = true;
    if (!String.valueOf(failure.getMessage()).contains("pipe")) {
      throw new CommandFailure("cannot write the output: " + failure.getMessage(), failure);
    }
  }

  private static Writer writer(FileDescriptor stream) {
    return new BufferedWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8));
  }
}

package dev.coppice.server.resolve;

import com.google.common.base.Throwables;
import java.io.EOFException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts Gson's complaints, which speak of its classes and settings, into a user's words. */
final class JsonFaults {
  private static final Pattern PLACE = Pattern.compile(" at line (\\d+) column ");

  private JsonFaults() {}

  static Problem problem(Path path, String text, Exception failure) {
    Throwable cause = Throwables.getRootCause(failure);
    String complaint = String.valueOf(cause.getMessage());
    Matcher place = PLACE.matcher(complaint);
    int line = place.find() ? Integer.parseInt(place.group(1)) - 1 : 0;
    if (cause instanceof EOFException) {
      int last = (int) text.stripTrailing().lines().count() - 1;
      return new Problem(path, last, "not valid JSON: it ends before a closing } or ]");
    }
    return new Problem(path, line, "not valid JSON: " + reason(complaint));
  }

  private static String reason(String complaint) {
    return switch (complaint.split(" at line ", 2)[0]) {
      case "Unterminated object" -> "expected a comma or }";
      case "Unterminated array" -> "expected a comma or ]";
      case "Unterminated string" -> "a string lacks its closing quote";
      case "Expected name" -> "expected a key in double quotes";
      case "Expected ':'" -> "expected a colon after the key";
      case "Expected value", "Unexpected value" -> "expected a value";
      default -> {
        if (complaint.startsWith("Expected BEGIN_OBJECT")) {
          yield "it must be an object, in { and }";
        }
        yield complaint.contains("escape")
            ? "a string has an invalid escape; a backslash is written \\\\"
            : "unexpected text; keys and strings need double quotes, and commas between them";
      }
    };
  }
}

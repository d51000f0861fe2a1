package dev.coppice.server.query.report;

import java.util.Locale;

/** Numbers and text as people read them. */
public final class Words {
  private Words() {}

  /** With commas, and without the locale data that takes a formatter so long to load. */
  public static String number(long value) {
    StringBuilder digits = new StringBuilder(Long.toString(value));
    for (int at = digits.length() - 3; at > 0; at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  public static String count(long value, String noun) {
    return number(value) + " " + noun + (value == 1 ? "" : "s");
  }

  public static String megabytes(long bytes) {
    return String.format(Locale.ROOT, "%.1f MB", bytes / (double) (1 << 20));
  }

  /**
   * Spells out what could move the cursor or reorder a line, in a way that JSON strings allow too.
   */
  public static String inert(String text) {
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
}

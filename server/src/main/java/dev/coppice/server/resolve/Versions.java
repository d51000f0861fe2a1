package dev.coppice.server.resolve;

import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The order of version numbers, and of names that hold one. */
public final class Versions {
  /** Runs of digits count as numbers, and {@code 1.0-beta} comes before {@code 1.0}. */
  public static final Comparator<String> ORDER = Versions::compare;

  private static final Pattern PART = Pattern.compile("0*(\\d+)|\\D");

  private Versions() {}

  private static int compare(String one, String other) {
    Matcher left = PART.matcher(one);
    Matcher right = PART.matcher(other);
    while (left.find()) {
      if (!right.find()) {
        return left.group().equals("-") ? -1 : 1;
      }
      String a = left.group(1);
      String b = right.group(1);
      int order =
          a == null || b == null
              ? left.group().compareTo(right.group())
              : a.length() == b.length() ? a.compareTo(b) : a.length() - b.length();
      if (order != 0) {
        return order;
      }
    }
    return !right.find() ? 0 : right.group().equals("-") ? 1 : -1;
  }
}

package dev.coppice.worker.extract.rust;

/**
 * Reads attributes off the tokens. Nothing is left out for its {@code cfg}; conditions only rank
 * namesakes, and are judged as for a Linux test build with every feature on.
 */
final class Attributes {
  private static final String[] SET = {"unix", "debug_assertions", "true"};
  private static final String[] ALWAYS_MATCHING = {"feature", "target_has_atomic"};

  private final Tokens tokens;

  Attributes(Tokens tokens) {
    this.tokens = tokens;
  }

  /** The name of the nearest attribute before an item's first token or another's name, or -1. */
  int before(int token) {
    int last = tokens.kind(token - 1) == '[' ? token - 3 : token - 1;
    int open = tokens.partner(last);
    boolean paired = tokens.kind(last) == ']' && open < last;
    return paired && tokens.kind(open - 1) == '#' ? open + 1 : -1;
  }

  /** The name of an item's attribute, or -1. */
  int find(int item, String name) {
    int each = before(item);
    while (each >= 0 && !tokens.is(each, name)) {
      each = before(each);
    }
    return each;
  }

  boolean isInactive(int item) {
    return isInactive(item, true);
  }

  /** Whether an item's own conditions have the opposite result in a build without tests. */
  boolean turnsOnTest(int item) {
    return isInactive(item, true) != isInactive(item, false);
  }

  private boolean isInactive(int item, boolean test) {
    for (int each = before(item); each >= 0; each = before(each)) {
      if (tokens.is(each, "cfg") && !holds(each + 2, test)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the condition that starts at a token is met. */
  boolean holds(int condition) {
    return holds(condition, true);
  }

  private boolean holds(int condition, boolean test) {

    if (tokens.kind(condition + 1) == '=') {
      return tokens.isAny(condition, ALWAYS_MATCHING)
          || switch (tokens.content(condition + 2)) {
            case "linux", "unix", "gnu", "x86_64", "64", "little", "unwind" -> true;
            default -> false;
          };
    }
    if (tokens.kind(condition + 1) != '(') {
      return tokens.isAny(condition, SET) || (test && tokens.is(condition, "test"));
    }
    boolean any = false;
    boolean all = true;
    int close = tokens.partner(condition + 1);
    for (int each = condition + 2; each < close; each = tokens.after(each)) {
      if (each == condition + 2 || tokens.kind(each - 1) == ',') {
        boolean holds = holds(each, test);
        any |= holds;
        all &= holds;
      }
    }
    return tokens.is(condition, "not") ? !any : tokens.is(condition, "any") ? any : all;
  }
}

package dev.coppice.server.language.script;

import com.google.common.base.Splitter;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** The globs of bundlers and package managers, with braces, classes and groups. */
final class Globs {
  private static final String ANY_NAME = "(?!\\.)[^/]+";

  private Globs() {}

  /** Whether a workspace's list selects a folder. Of the globs that match, the last decides. */
  static boolean lists(Path root, List<String> globs, Path member) {
    boolean listed = false;
    for (String glob : globs) {
      boolean excludes = glob.startsWith("!");
      String plain = glob.substring(excludes ? 1 : 0);
      if (plain.contains("{")
          ? matcher(root, plain).test(member)
          : Specifiers.globMatches(root, plain, member, false)) {
        listed = !excludes;
      }
    }
    return listed;
  }

  /** Tests paths against a glob that is written in a folder. A malformed one matches none. */
  static Predicate<Path> matcher(Path folder, String glob) {
    List<String> parts = Splitter.on('/').omitEmptyStrings().splitToList(glob);
    int first = 0;
    Path at = folder;
    while (first < parts.size() && parts.get(first).matches("[\\w.-]+")) {
      at = Specifiers.resolve(at, parts.get(first++));
    }
    Path base = at;
    try {
      Pattern pattern =
          Pattern.compile(regex(String.join("/", parts.subList(first, parts.size()))));
      return path ->
          path.startsWith(base)
              && pattern.matcher(base.relativize(path).toString().replace('\\', '/')).matches();
    } catch (PatternSyntaxException e) {
      return path -> false;
    }
  }

  private static String regex(String glob) {
    StringBuilder regex = new StringBuilder();
    Deque<String> closers = new ArrayDeque<>();
    for (int at = 0; at < glob.length(); at++) {
      char sign = glob.charAt(at);
      boolean startsName = at == 0 || glob.charAt(at - 1) == '/';
      if ("@?+*!".indexOf(sign) >= 0 && glob.startsWith("(", at + 1)) {
        regex.append(sign == '!' ? "(?!(?:" : "(?:");
        closers.push(sign == '!' ? ")(?:[./]|$))[^/]*" : sign == '@' ? ")" : ")" + sign);
        at++;
      } else if (startsName && glob.startsWith("**/", at)) {
        regex.append("(?:" + ANY_NAME + "/)*");
        at += 2;
      } else if (startsName && glob.startsWith("**", at) && at + 2 == glob.length()) {
        regex.append("(?:" + ANY_NAME + "/?)*+");
        at++;
      } else if (sign == '*' || sign == '?') {
        regex.append(startsName ? "(?!\\.)" : "").append(sign == '*' ? "[^/]*" : "[^/]");
      } else if (sign == '{' || sign == '(') {
        regex.append("(?:");
        closers.push(")");
      } else if (!closers.isEmpty() && "}),|".indexOf(sign) >= 0) {
        regex.append(sign == ',' || sign == '|' ? "|" : closers.pop());
      } else if (sign == '[' && glob.indexOf(']', at) > 0) {
        int close = glob.indexOf(']', at);
        regex.append(glob.substring(at, close + 1).replace("[!", "[^"));
        at = close;
      } else {
        char plain = sign == '\\' && at + 1 < glob.length() ? glob.charAt(++at) : sign;
        regex.append(plain < 128 && !Character.isLetterOrDigit(plain) ? "\\" : "").append(plain);
      }
    }
    return regex.toString();
  }
}

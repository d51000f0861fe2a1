package dev.coppice.server.query.rules;

import java.util.List;
import org.eclipse.jgit.ignore.FastIgnoreRule;
import org.jspecify.annotations.Nullable;

/**
 * One pattern, in the syntax of .gitignore but always anchored at its start. Immutable.
 *
 * @param literal what every match starts with, which spares most paths the matcher
 */
record Glob(String written, boolean excludes, String literal, FastIgnoreRule matcher) {
  static Glob of(String written) {
    boolean excludes = written.startsWith("!");
    String body = written.substring(excludes ? 1 : 0).strip();
    body = body.substring(body.startsWith("./") ? 2 : body.startsWith("/") ? 1 : 0);
    body = body.equals(".") ? "**" : body;
    int plain = 0;
    while (plain < body.length() && "*?[\\".indexOf(body.charAt(plain)) < 0) {
      plain++;
    }
    String literal = body.substring(0, plain - (body.startsWith("/", plain - 1) ? 1 : 0));
    return new Glob(written, excludes, literal, new FastIgnoreRule("/" + body));
  }

  /** The deepest folder above a file that matches; else the file, if that does; else null. */
  @Nullable String match(String path) {
    if (!path.startsWith(literal)) {
      return null;
    }
    for (int end = path.length(); (end = path.lastIndexOf('/', end - 1)) >= literal.length(); ) {
      String folder = path.substring(0, end);
      if (matcher.isMatch(folder, true, true)) {
        return folder;
      }
    }
    return matcher.isMatch(path, false, true) ? path : null;
  }

  /** As {@link #match}, by the last of several patterns that matches. */
  static @Nullable String match(List<Glob> globs, String path) {
    for (int i = globs.size() - 1; i >= 0; i--) {
      String matched = globs.get(i).match(path);
      if (matched != null) {
        return globs.get(i).excludes ? null : matched;
      }
    }
    return null;
  }
}

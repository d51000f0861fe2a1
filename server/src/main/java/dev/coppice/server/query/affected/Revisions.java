package dev.coppice.server.query.affected;

import com.google.common.base.Strings;
import dev.coppice.server.query.lookup.LookupFailure;
import dev.coppice.server.workspace.GitHistory;
import dev.coppice.server.workspace.UserGit;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The two sides of a comparison, spelt as for {@code git diff}.
 *
 * @param bases the commits to compare with; several where branches have several merge bases
 * @param end the commit to compare, or null for the files on the disk
 */
record Revisions(List<String> bases, @Nullable String end) {
  private static final String HEAD = "HEAD";
  private static final Pattern RANGE = Pattern.compile("(?!:/)(.*?)(\\.{2,3})(?![^{}]*+})(.*)");
  private static final Pattern ONE_COMMIT = Pattern.compile("(.+)\\^(?:!|-(\\d*))");
  private static final String DEEPEN =
      "This clone is shallow: run git fetch --unshallow, or clone with the whole history";

  /**
   * A range that ends at the commit which is checked out goes on to the disk, where tests run.
   *
   * @throws LookupFailure where the repository cannot tell
   */
  static Revisions of(GitHistory history, String written) {
    Matcher one = ONE_COMMIT.matcher(written);
    Matcher range =
        RANGE.matcher(
            one.matches()
                ? one.group(1) + "^" + Strings.nullToEmpty(one.group(2)) + ".." + one.group(1)
                : written);
    if (!range.matches()) {
      return new Revisions(List.of(resolve(history, written)), null);
    }
    String left = range.group(1).isEmpty() ? HEAD : range.group(1);
    String right = range.group(3).isEmpty() ? HEAD : range.group(3);
    String start = resolve(history, left);
    String end = resolve(history, right);
    List<String> bases = List.of(start);
    if (range.group(2).equals("...")) {
      try {
        bases = history.mergeBases(start, end);
      } catch (IOException e) {
        bases = List.of();
      }
    }
    if (bases.isEmpty()) {
      throw new LookupFailure(
          left
              + " and "
              + right
              + " have no merge base here. "
              + (history.isShallow() ? DEEPEN : "To compare them as they are, use two dots"));
    }
    return new Revisions(bases, end.equals(resolve(history, HEAD)) ? null : end);
  }

  private static String resolve(GitHistory history, String revision) {
    try {
      return history.resolve(revision);
    } catch (UserGit.Absent e) {
      throw new LookupFailure(
          "cannot read " + revision + " from Git without the git program, and " + e.getMessage());
    } catch (IOException e) {
      throw new LookupFailure(
          "cannot read "
              + revision
              + " from Git: there is no such revision. "
              + (history.isShallow()
                  ? DEEPEN + ", and fetch any branch that you name"
                  : "If it is a remote's, fetch it first"));
    }
  }
}

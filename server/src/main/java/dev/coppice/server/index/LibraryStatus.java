package dev.coppice.server.index;

import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.List;

/**
 * What was found of one project's libraries, or of one toolchain.
 *
 * @param subject the manifest or folder that it is about
 * @param found what was found and where, for the user; may be empty
 * @param missing what is asked for and is not there, or cannot be read
 * @param remedy what the user would do about that, such as {@code npm install}
 */
public record LibraryStatus(
    Language language, Path subject, String found, List<String> missing, String remedy) {
  private static final int MOST_NAMED = 3;

  /** What is missing and what to do, as one clause. */
  public String complaint() {
    int named = Math.min(MOST_NAMED, missing.size());
    String rest = missing.size() > named ? " and " + (missing.size() - named) + " more" : "";
    return "not found: "
        + String.join(", ", missing.subList(0, named))
        + rest
        + (remedy.isEmpty() ? "" : " (" + remedy + ")");
  }
}

package dev.coppice.worker.facts;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/**
 * The part of a file's facts that stays in memory: enough to search, to find edges, and to tell
 * whose {@link FileFacts} are worth loading.
 *
 * @param packageName the dotted package that the whole file is in, or empty
 * @param generated whether its first lines say that a tool wrote it
 * @param truncated whether a part of it was passed over, as it is nested too deeply
 * @param invalidUtf8 whether some of its bytes are not UTF-8
 * @param signature a hash of all that can change where other files' imports lead
 * @param keys the {@link Keys} of what it declares, sorted
 * @param imports unpacks them anew on each call
 */
public record FileSummary(
    String packageName,
    boolean generated,
    boolean truncated,
    boolean invalidUtf8,
    int signature,
    int symbolCount,
    Symbols symbols,
    int[] keys,
    Mentions mentions,
    Supplier<List<Import>> imports) {
  public boolean hasKey(int key) {
    return Arrays.binarySearch(keys, key) >= 0;
  }

  /** With a symbol for the component that the file is. Its name is the path's, which facts lack. */
  public FileSummary asComponent(String name) {
    return new FileSummary(
        packageName,
        generated,
        truncated,
        invalidUtf8,
        signature,
        symbolCount + 1,
        symbols.plusWholeFile(name),
        keys,
        mentions,
        imports);
  }
}

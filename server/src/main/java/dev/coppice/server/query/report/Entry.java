package dev.coppice.server.query.report;

import dev.coppice.worker.facts.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One result in a file. Its words are found only if it is shown, as that may read the file.
 *
 * @param range null where the file itself is the result
 * @param heading the function or type that it stands in, or the empty string
 * @param parts as for {@link Output#line}
 */
public record Entry(
    String file,
    @Nullable Range range,
    boolean possible,
    Supplier<String> heading,
    Supplier<List<Object>> parts) {
  public static final String POSSIBLE = "  (possible)";

  /** The line that tells it without a heading. */
  public Object[] line() {
    List<Object> line = new ArrayList<>();
    line.add(
        range == null
            ? file
            : Style.PLACE.of(file + ":" + (range.line() + 1) + ":" + (range.column() + 1)));
    line.addAll(parts.get());
    line.add(Style.FAINT.of(possible ? POSSIBLE : ""));
    return line.toArray();
  }
}

package dev.coppice.server.mcp;

import dev.coppice.server.query.report.Output;
import dev.coppice.server.query.report.Styled;
import dev.coppice.server.query.report.Words;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps the wanted lines of an answer and its notes, and says how to get the rest. For one call.
 */
final class Page implements Output {
  private static final int MOST_NOTES = 30;

  private final int start;
  private final int end;
  private final List<String> lines = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private int count;
  private boolean endless;

  Page(int start, int end) {
    this.start = start;
    this.end = end;
  }

  @Override
  public void line(Object... parts) {
    if (count >= start && count < end) {
      StringBuilder line = new StringBuilder();
      for (Object part : parts) {
        line.append(part instanceof Styled styled ? styled.text() : part);
      }
      lines.add(line.toString());
    }
    count++;
  }

  @Override
  public void note(String text) {
    detail("Note: " + text);
  }

  @Override
  public void detail(String text) {
    notes.add(text);
  }

  /** Says that more lines follow, which were not counted. */
  void continues() {
    endless = true;
  }

  String text() {
    List<String> all = new ArrayList<>(lines);
    if (endless || count > end) {
      String total = endless ? "" : " of " + count;
      all.add(
          "Cut: lines "
              + (start + 1)
              + " to "
              + end
              + total
              + " are shown. For the rest, call again with offset "
              + end
              + ".");
    } else if (lines.isEmpty() && count > 0) {
      all.add("The answer has only " + Words.count(count, "line") + ".");
    }
    // The last notes are about this answer, and the first about project files.
    all.addAll(notes.subList(Math.max(0, notes.size() - MOST_NOTES), notes.size()));
    return String.join("\n", all.stream().map(Words::inert).toList());
  }
}

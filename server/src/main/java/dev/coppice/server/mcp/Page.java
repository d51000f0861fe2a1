package dev.coppice.server.mcp;

import dev.coppice.server.query.report.Entry;
import dev.coppice.server.query.report.Output;
import dev.coppice.server.query.report.Words;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps the wanted lines of an answer and its notes, and says where the rest lies and how to get
 * it. The headings of entries do not count as lines. For one target of one call.
 */
final class Page implements Output {
  private static final int MOST_NOTES = 10;

  private final int start;
  private final int end;
  private final List<String> lines = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final Spread rest = new Spread();

  /** Those since the last plain line. */
  private final List<Entry> entries = new ArrayList<>();

  private int count;
  private boolean endless;
  private boolean failed;

  Page(int start, int end) {
    this.start = start;
    this.end = end;
  }

  @Override
  public void line(Object... parts) {
    if (count >= start && count < end) {
      flush();
      lines.add(Grouping.text(List.of(parts)));
    }
    count++;
  }

  @Override
  public void entry(Entry entry) {
    if (count >= end) {
      rest.add(entry);
    } else if (count >= start) {
      entries.add(entry);
    }
    count++;
  }

  @Override
  public boolean groups() {
    return true;
  }

  @Override
  public void note(String text) {
    notes.add(Words.inert("Note: " + text));
  }

  @Override
  public void detail(String text) {
    String note = notes.isEmpty() ? "" : notes.remove(notes.size() - 1) + "\n";
    notes.add(note + Words.inert(text));
  }

  /** Says that the answer is an error. */
  void fail() {
    failed = true;
  }

  boolean hasFailed() {
    return failed;
  }

  /** Says that more lines follow, which were not counted. */
  void continues() {
    endless = true;
  }

  String text() {
    flush();
    List<String> all = new ArrayList<>(rest.lines(endless));
    all.addAll(lines);
    if (count > end) {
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
    return String.join("\n", all);
  }

  private void flush() {
    lines.addAll(Grouping.lines(entries));
    entries.clear();
  }
}

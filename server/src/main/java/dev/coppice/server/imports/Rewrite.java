package dev.coppice.server.imports;

import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Lines;
import dev.coppice.worker.facts.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One file's text, and the edits to it so far. All offsets are those of the unchanged text. */
public final class Rewrite {
  /** New text for the stretch between two offsets. */
  public record Splice(int start, int end, String text) {}

  private static final Pattern ONLY_COMMENT =
      Pattern.compile("[ \\t]*(//.*|#.*|/\\*.*\\*/[ \\t]*)?");

  private final Unit unit;
  private final String text;
  private final List<Splice> splices = new ArrayList<>();

  /** Where the whole lines that are removed end, by their start. */
  private final TreeMap<Integer, Integer> removedLines = new TreeMap<>();

  private Rewrite(Unit unit, String text) {
    this.unit = unit;
    this.text = text;
  }

  /** Null if the text is no longer the one that was indexed. */
  public static @Nullable Rewrite of(Unit unit, @Nullable String text) {
    Lines lines = unit.lines();
    return text == null || unit.isLost() || text.length() != lines.starts()[lines.count()]
        ? null
        : new Rewrite(unit, text);
  }

  /** The same file without any edit. */
  public Rewrite fresh() {
    return new Rewrite(unit, text);
  }

  public Unit unit() {
    return unit;
  }

  public SourceFile file() {
    return unit.file();
  }

  public String text() {
    return text;
  }

  /** Where the text starts, after any byte order mark. */
  public int top() {
    return text.startsWith("\uFEFF") ? 1 : 0;
  }

  public int start(Import each) {
    return unit.lines().offsetOf(each.range().line(), each.range().column());
  }

  public int end(Import each) {
    return unit.lines().offsetOf(each.range().endLine(), each.range().endColumn());
  }

  /** An import's specifier as it stands in the text. */
  public String written(Import each) {
    return text.substring(start(each), end(each));
  }

  public int lineStart(int offset) {
    return Math.max(Math.min(top(), offset), unit.lines().starts()[unit.lines().lineOf(offset)]);
  }

  /** Where a line ends, before its line break. */
  public int lineEnd(int offset) {
    int at = offset;
    while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
      at++;
    }
    return at;
  }

  /** Where the line after an offset's starts, or the text ends. */
  public int nextLine(int offset) {
    return unit.lines().starts()[unit.lines().lineOf(offset) + 1];
  }

  /** Whether the line at an offset holds only white space. Past the end there is none. */
  public boolean isBlankLine(int offset) {
    return offset >= 0
        && offset < text.length()
        && text.substring(lineStart(offset), lineEnd(offset)).isBlank();
  }

  /** The white space that starts an offset's line. */
  public String indent(int offset) {
    int start = lineStart(offset);
    int end = start;
    while (end < offset && (text.charAt(end) == ' ' || text.charAt(end) == '\t')) {
      end++;
    }
    return text.substring(start, end);
  }

  /** Whether a name is declared or used anywhere in the file. */
  public boolean mentions(String name) {
    return !unit.named(name).isEmpty()
        || Arrays.stream(unit.references(name)).anyMatch(each -> unit.exprs().is(each, Op.NAME));
  }

  /** Line breaks in the new text are given as {@code \n}, and become those of the file. */
  public void replace(int start, int end, String with) {
    if (with.length() != end - start || !text.startsWith(with, start)) {
      String lineBreak = text.substring(lineEnd(0), nextLine(0));
      splices.add(
          new Splice(start, end, lineBreak.isEmpty() ? with : with.replace("\n", lineBreak)));
    }
  }

  public void replace(Import each, String specifier) {
    replace(start(each), end(each), specifier);
  }

  /** Replaces the name of a reference. */
  public void rename(int reference, String name) {
    int start = unit.exprs().offset(reference);
    replace(start, start + unit.nameOf(reference).length(), name);
  }

  public void insert(int offset, String added) {
    replace(offset, offset, added);
  }

  /** Where a line can be added after a statement: past its comment, but before any other code. */
  public int after(int statementEnd) {
    int end = lineEnd(statementEnd);
    return ONLY_COMMENT.matcher(text).region(statementEnd, end).matches() ? end : statementEnd;
  }

  /** Removes a statement, and its line if it has that to itself. */
  public void remove(int start, int end) {
    if (text.substring(lineStart(start), start).isBlank() && after(end) == lineEnd(end)) {
      removedLines.put(lineStart(start), nextLine(end));
    } else {
      replace(start, end, "");
    }
  }

  public boolean isRemoved(int offset) {
    Map.Entry<Integer, Integer> lines = removedLines.floorEntry(offset);
    return lines != null && offset < lines.getValue();
  }

  /** By position. Those that touch are joined, as editors differ on their order. */
  public List<Splice> splices() {
    List<Splice> all = new ArrayList<>(splices);
    all.addAll(removals());
    all.sort(Comparator.comparingInt(Splice::start).thenComparingInt(Splice::end));
    List<Splice> joined = new ArrayList<>();
    for (Splice each : all) {
      int last = joined.size() - 1;
      if (last >= 0 && joined.get(last).end >= each.start) {
        Splice before = joined.get(last);
        joined.set(
            last,
            new Splice(before.start, Math.max(before.end, each.end), before.text + each.text));
      } else {
        joined.add(each);
      }
    }
    return joined;
  }

  /** Lines that stood between two blank ones take one of those along. */
  private List<Splice> removals() {
    List<Splice> removals = new ArrayList<>();
    int end = -1;
    for (int start : removedLines.keySet()) {
      if (start >= end) {
        end = start;
        boolean apart = start <= top() || isBlankLine(start - 1);
        while (removedLines.containsKey(end) || (apart && end > start && isBlankLine(end))) {
          end = removedLines.getOrDefault(end, nextLine(end));
        }
        removals.add(new Splice(start, end, ""));
      }
    }
    return removals;
  }
}

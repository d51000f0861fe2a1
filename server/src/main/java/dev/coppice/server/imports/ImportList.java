package dev.coppice.server.imports;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.List;

/** A file's import statements, among which a new one goes beside those that are most like it. */
public final class ImportList {
  /**
   * What decides a statement's place.
   *
   * @param section such as that of the standard library; lower ones usually come first
   * @param key by which the statements of a paragraph are usually sorted
   */
  public record Order(int section, String key) {}

  private record Statement(int start, int end, Order order) {}

  private final Rewrite file;
  private final boolean separatesSections;
  private final List<Statement> statements = new ArrayList<>();

  /** Takes whether the language's custom is a blank line between sections. */
  public ImportList(Rewrite file, boolean separatesSections) {
    this.file = file;
    this.separatesSections = separatesSections;
  }

  /** Notes the next statement that the file has. */
  public void note(int start, int end, Order order) {
    if (!file.isRemoved(start)) {
      statements.add(new Statement(start, end, order));
    }
  }

  public boolean isEmpty() {
    return statements.isEmpty();
  }

  /** Adds a statement to a list that is not empty. Several must be added in their order. */
  public void add(Order order, String text) {
    int nearest = -1;
    int most = -1;
    for (int i = 0; i < statements.size(); i++) {
      Order other = statements.get(i).order;
      int shared = Strings.commonPrefix(other.key, order.key).length();
      if (other.section == order.section && shared >= most) {
        nearest = i;
        most = shared;
      }
    }
    if (nearest < 0) {
      openSection(order, text);
      return;
    }
    while (nearest > 0 && isRun(nearest - 1) && follows(nearest - 1, order)) {
      nearest--;
    }
    while (!follows(nearest, order) && nearest + 1 < statements.size() && isRun(nearest)) {
      nearest++;
    }
    if (follows(nearest, order)) {
      before(nearest, text, "\n");
    } else {
      after(nearest, text, "\n");
    }
  }

  /**
   * Starts the imports of a file that has none, after what must come before them.
   *
   * @param headEnd where that ends, or 0
   */
  public static void start(Rewrite file, int headEnd, String text) {
    if (headEnd <= file.top()) {
      file.insert(file.top(), text + (file.isBlankLine(0) ? "\n" : "\n\n"));
    } else {
      String gap = file.isBlankLine(file.nextLine(headEnd)) ? "\n\n" : "\n";
      file.insert(file.after(headEnd), gap + text);
    }
  }

  private void openSection(Order order, String text) {
    String gap = separatesSections ? "\n\n" : "\n";
    int last = statements.size() - 1;
    while (last >= 0 && statements.get(last).order.section > order.section) {
      last--;
    }
    if (last < 0) {
      before(0, text, gap);
    } else {
      after(last, text, gap);
    }
  }

  private boolean follows(int index, Order order) {
    return statements.get(index).order.key.compareTo(order.key) > 0;
  }

  /** Whether a statement and the next are of one section, with no blank line between them. */
  private boolean isRun(int index) {
    Statement one = statements.get(index);
    return one.order.section == statements.get(index + 1).order.section
        && !file.isBlankLine(file.nextLine(one.end));
  }

  /** A comment between two statements belongs to the second, so nothing goes in between. */
  private void before(int index, String text, String gap) {
    int start = statements.get(index).start;
    if (index > 0 && isRun(index - 1)) {
      after(index - 1, text, gap);
    } else {
      file.insert(start, text + gap + file.indent(start));
    }
  }

  private void after(int index, String text, String gap) {
    Statement one = statements.get(index);
    file.insert(file.after(one.end), gap + file.indent(one.start) + text);
  }
}

package dev.coppice.server.imports;

import com.google.common.collect.Comparators;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names that one import statement takes, with commas between them. */
public record NameList(Rewrite file, List<Item> items) {
  /** A name, and the stretch that holds it with any alias and modifier. */
  public record Item(String name, int start, int end) {}

  private static final Pattern ITEM =
      Pattern.compile(
          "//.*|#.*|/\\*(?s:.*?)\\*/|(?:type\\s+)?([\\p{L}\\p{N}_$]+)(?:[\\s\\\\]+as[\\s\\\\]+[\\p{L}\\p{N}_$]+)?");

  /** Reads the list that stands between two offsets. */
  public static NameList in(Rewrite file, int start, int end) {
    List<Item> items = new ArrayList<>();
    for (Matcher each = ITEM.matcher(file.text()).region(start, end); each.find(); ) {
      if (each.group(1) != null) {
        items.add(new Item(each.group(1), each.start(), each.end()));
      }
    }
    return new NameList(file, items);
  }

  /**
   * Adds a name to a list that is not empty, in order and on a line of its own if the others are.
   */
  public void add(String name, String text) {
    Comparator<String> order =
        isSorted(String.CASE_INSENSITIVE_ORDER)
            ? String.CASE_INSENSITIVE_ORDER
            : Comparator.naturalOrder();
    Item last = items.get(items.size() - 1);
    boolean ownLines = file.lineStart(last.start) + file.indent(last.start).length() == last.start;
    boolean continued = file.text().substring(items.get(0).start, last.end).contains("\\");
    String gap = ownLines && !continued ? "\n" + file.indent(last.start) : " ";
    for (Item each : isSorted(order) ? items : List.<Item>of()) {
      if (order.compare(each.name, name) > 0) {
        file.insert(each.start, text + "," + gap);
        return;
      }
    }
    if (ownLines && !continued && file.text().startsWith(",", last.end)) {
      file.insert(file.after(last.end + 1), gap + text + ",");
    } else {
      file.insert(last.end, "," + gap + text);
    }
  }

  /** Removes some of the names, but not all. */
  public void remove(Collection<Item> unwanted) {
    int lastKept = items.size() - 1;
    while (unwanted.contains(items.get(lastKept))) {
      lastKept--;
    }
    for (int i = 0; i < items.size(); i++) {
      Item each = items.get(i);
      if (!unwanted.contains(each)) {
        continue;
      }
      int comma = each.end + (file.text().startsWith(",", each.end) ? 1 : 0);
      if (file.text().substring(file.lineStart(each.start), each.start).isBlank()
          && comma > each.end
          && file.after(comma) == file.lineEnd(comma)) {
        file.remove(each.start, comma);
      } else if (i < lastKept) {
        file.replace(each.start, items.get(i + 1).start, "");
      } else {
        file.replace(items.get(i - 1).end, each.end, "");
      }
    }
  }

  private boolean isSorted(Comparator<String> order) {
    return Comparators.isInOrder(items.stream().map(Item::name).toList(), order);
  }
}

package shop;

import java.util.List;
import static java.lang.Math.max;

/** Prices in €, for the café. */
public final class Shop<T extends Comparable<T>> implements Runnable {
  record Item(String name, int cents) {}

  enum Size { SMALL, LARGE }

  private final List<Item> items = List.of(new Item("crème 🍮", 0x1F));

  @Override
  public void run() {
    int total = 0; // so far
    for (Item item : items) {
      total += max(item.cents(), (int) 2.5f);
    }
    items.stream().map(Item::name).forEach(name -> System.out.println(name + '\n'));
    String size = switch (total) { case 0 -> "none"; default -> """
        some
        """; };
  }
}

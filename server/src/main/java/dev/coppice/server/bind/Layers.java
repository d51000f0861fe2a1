package dev.coppice.server.bind;

import dev.coppice.server.bind.Hierarchy.Layer;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;

/**
 * An immutable list of layers that shares its storage with a subclass's, so that a chain of classes
 * takes linear room and time. For one thread.
 */
final class Layers extends AbstractList<Layer> implements RandomAccess {
  /** The farthest layer first. Those past the size belong to subclasses. */
  private final List<Layer> reversed;

  private final int size;

  /** Takes over a list that has the farthest layer first. */
  Layers(List<Layer> reversed) {
    this.reversed = reversed;
    this.size = reversed.size();
  }

  /** These layers with a nearer one in front. */
  Layers after(Layer nearest) {
    List<Layer> longer =
        reversed.size() == size ? reversed : new ArrayList<>(reversed.subList(0, size));
    longer.add(nearest);
    return new Layers(longer);
  }

  @Override
  public Layer get(int index) {
    return reversed.get(size - 1 - Objects.checkIndex(index, size));
  }

  @Override
  public int size() {
    return size;
  }
}

package dev.coppice.worker.wire;

/**
 * Keeps a process's heap near what it uses. Java 25's serial collector lets garbage pile up in the
 * old generation until the heap has reached its maximum, which is most of the machine's memory.
 */
public final class Heap {
  private static final long SLACK_BYTES = 48L << 20;

  /** Zero until the first look, as what a start has loaded from the cache is no garbage. */
  private static volatile long limit;

  private Heap() {}

  /** Collects all garbage if the heap has grown by half since the last time. Cheap otherwise. */
  public static void trim() {
    trimPast(0);
  }

  /** The same with more slack, for when every pause also leaves the workers idle. */
  public static void trimLate() {
    trimPast(2 * SLACK_BYTES);
  }

  private static void trimPast(long moreSlack) {
    if (limit == 0 || used() > limit + moreSlack) {
      synchronized (Heap.class) {
        if (limit == 0) {
          allowGrowth();
        } else if (used() > limit + moreSlack) {
          collect();
        }
      }
    }
  }

  /** Collects all garbage, which also hands memory back to the system. */
  public static void collect() {
    System.gc();
    allowGrowth();
  }

  private static void allowGrowth() {
    limit = used() * 3 / 2 + SLACK_BYTES;
  }

  private static long used() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}

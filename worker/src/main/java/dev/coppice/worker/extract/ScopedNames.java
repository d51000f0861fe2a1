package dev.coppice.worker.extract;

/**
 * A table from a scope and a name to a declaration or a count, without an object for each entry.
 */
public final class ScopedNames {
  private long[] keys = new long[256];
  private int[] decls = new int[256];
  private int size;

  /** The declaration, or -1. */
  public int get(int scope, int name) {
    int slot = slotOf(keyOf(scope, name));
    return keys[slot] == 0 ? -1 : decls[slot];
  }

  public void put(int scope, int name, int decl) {
    put(keyOf(scope, name), decl);
    if (size * 2 > keys.length) {
      long[] oldKeys = keys;
      int[] oldDecls = decls;
      keys = new long[keys.length * 4];
      decls = new int[keys.length];
      size = 0;
      for (int slot = 0; slot < oldKeys.length; slot++) {
        if (oldKeys[slot] != 0) {
          put(oldKeys[slot], oldDecls[slot]);
        }
      }
    }
  }

  private void put(long key, int decl) {
    int slot = slotOf(key);
    size += keys[slot] == 0 ? 1 : 0;
    keys[slot] = key;
    decls[slot] = decl;
  }

  private int slotOf(long key) {
    int mask = keys.length - 1;
    int slot = (int) ((key * 0x9e3779b97f4a7c15L) >>> Integer.SIZE) & mask;
    while (keys[slot] != 0 && keys[slot] != key) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private static long keyOf(int scope, int name) {
    return ((long) (scope + 1) << Integer.SIZE) + name + 1;
  }
}

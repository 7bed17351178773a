package dev.inlay.internal.compute.store;

/** Numbers distinct longs from 0, in the order in which they are first seen. */
public final class LongTable {
  private static final long SPREAD = 0x9E3779B97F4A7C15L;
  private static final int FIRST_BITS = 8;

  /** Pairs of a key and its number plus one, which is 0 in a free place. */
  private long[] places = new long[2 << FIRST_BITS];

  private int shift = Long.SIZE - FIRST_BITS;
  private int size;

  public int size() {
    return size;
  }

  long bytes() {
    return (long) Long.BYTES * places.length;
  }

  /** Takes the next number for something that is not in the table. */
  int skipNumber() {
    return size++;
  }

  /** The key's number, or -1. */
  public int find(long key) {
    return (int) places[placeOf(key) + 1] - 1;
  }

  public int numberOf(long key) {
    int place = placeOf(key);
    int number = (int) places[place + 1] - 1;
    return number >= 0 ? number : add(key, place);
  }

  private int placeOf(long key) {
    long[] table = places;
    int place = (int) (((key ^ key >>> 29) * SPREAD) >>> shift) << 1;
    while (table[place] != key && table[place + 1] != 0) {
      place = (place + 2) & (table.length - 1);
    }
    return place;
  }

  private int add(long key, int place) {
    places[place] = key;
    places[place + 1] = ++size;
    // A collision is a mispredicted branch, so a table that fits the cache is kept nearly empty.
    if (size * (places.length < 1 << 15 ? 32L : 4L) > places.length) {
      long[] old = places;
      places = new long[2 * old.length];
      shift--;
      for (int i = 0; i < old.length; i += 2) {
        if (old[i + 1] != 0) {
          System.arraycopy(old, i, places, placeOf(old[i]), 2);
        }
      }
    }
    return size - 1;
  }
}

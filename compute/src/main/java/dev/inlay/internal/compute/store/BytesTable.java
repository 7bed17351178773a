package dev.inlay.internal.compute.store;

import dev.inlay.internal.vector.ByteSearch;
import dev.inlay.internal.vector.Positions;
import net.openhft.hashing.LongHashFunction;

/** Numbers distinct strings of bytes from 0, in the order in which they are first seen. */
public final class BytesTable {
  private static final LongHashFunction HASH = LongHashFunction.wy_3();

  /** A key's hash in the high half, and its number plus one in the low; 0 for a free place. */
  private long[] places = new long[256];

  /** Each key starts where the one before it ends. */
  private int[] ends = new int[16];

  private byte[] keys = new byte[256];
  private int size;

  int size() {
    return size;
  }

  long bytes() {
    return (long) Long.BYTES * places.length + (long) Integer.BYTES * ends.length + keys.length;
  }

  /** Takes the next number for something that is not in the table. */
  int skipNumber() {
    ends = Positions.grow(ends, size + 1);
    ends[size + 1] = ends[size];
    return size++;
  }

  public boolean contains(byte[] bytes, int start, int length) {
    return places[placeOf((int) HASH.hashBytes(bytes, start, length), bytes, start, length)] != 0;
  }

  public int numberOf(byte[] bytes, int start, int length) {
    int hash = (int) HASH.hashBytes(bytes, start, length);
    int place = placeOf(hash, bytes, start, length);
    if (places[place] != 0) {
      return (int) places[place] - 1;
    }
    int number = skipNumber();
    ends[size] = Math.addExact(ends[number], length);
    keys = Positions.grow(keys, ends[size]);
    System.arraycopy(bytes, start, keys, ends[number], length);
    places[place] = (long) hash << 32 | size;
    if (size * (places.length < 1 << 14 ? 8L : 2L) > places.length) {
      grow();
    }
    return number;
  }

  private int placeOf(int hash, byte[] bytes, int start, int length) {
    for (int place = hash & (places.length - 1); ; place = (place + 1) & (places.length - 1)) {
      long entry = places[place];
      int next = (int) entry;
      if (entry == 0
          || ((int) (entry >>> 32) == hash
              && ends[next] - ends[next - 1] == length
              && ByteSearch.equal(keys, ends[next - 1], bytes, start, length))) {
        return place;
      }
    }
  }

  private void grow() {
    long[] old = places;
    places = new long[2 * old.length];
    for (long entry : old) {
      if (entry != 0) {
        int place = (int) (entry >>> 32) & (places.length - 1);
        while (places[place] != 0) {
          place = (place + 1) & (places.length - 1);
        }
        places[place] = entry;
      }
    }
  }
}

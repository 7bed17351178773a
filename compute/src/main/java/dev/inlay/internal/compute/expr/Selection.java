package dev.inlay.internal.compute.expr;

import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.View;

/** Chooses rows of a scope for a subset of it. */
public final class Selection {
  public final Scope scope;
  private int[] rows = {};

  public Selection(Scope parent) {
    scope = parent.subset();
  }

  /** The chosen rows of the parent, in order. */
  public int[] rows() {
    return rows;
  }

  /** An array with room for this many rows. Fill it, and call {@link #choose}. */
  public int[] buffer(int count) {
    rows = Positions.grow(rows, count);
    return rows;
  }

  /** Chooses the first rows in the buffer, out of the parent's. Returns how many they are. */
  public int choose(int count, int parentCount) {
    scope.start(count, count == parentCount ? null : this::rows);
    return count;
  }

  /** Chooses the rows where a test is TRUE; or, if not {@code wanted}, FALSE or NULL. */
  public int whereTrue(View test, boolean wanted) {
    int[] out = buffer(test.size);
    long[] values = test.longs();
    boolean[] isNull = test.isNull;
    int flip = Positions.bit(!wanted);
    int count = 0;
    for (int i = 0, size = test.size; i < size; i++) {
      out[count] = i;
      count += ((int) values[i] & 1 & ~Positions.bit(isNull[i])) ^ flip;
    }
    return choose(count, test.size);
  }

  /** Chooses the rows, out of this many, whose flag is as wanted. */
  public int where(boolean[] flags, boolean wanted, int size) {
    int[] out = buffer(size);
    int flip = Positions.bit(!wanted);
    int count = 0;
    for (int i = 0; i < size; i++) {
      out[count] = i;
      count += Positions.bit(flags[i]) ^ flip;
    }
    return choose(count, size);
  }
}

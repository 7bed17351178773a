package dev.inlay.internal.vector;

import java.util.Arrays;

/** Read-only arrays of at least a given length, and growth for the buffers of kernels. */
public final class Positions {
  private static final int SHARED = 1 << 15;
  private static final int[] IN_ORDER = countUp(SHARED);
  private static final int[] ZEROS = new int[SHARED];
  private static final boolean[] NONE = new boolean[SHARED];

  private Positions() {}

  /** 0, 1, 2 and so on. */
  public static int[] inOrder(int count) {
    return count <= SHARED ? IN_ORDER : countUp(count);
  }

  public static int[] zeros(int count) {
    return count <= SHARED ? ZEROS : new int[count];
  }

  /** Flags that are all false. */
  public static boolean[] none(int count) {
    return count <= SHARED ? NONE : new boolean[count];
  }

  private static int[] countUp(int count) {
    int[] positions = new int[count];
    for (int i = 0; i < count; i++) {
      positions[i] = i;
    }
    return positions;
  }

  /** The buffer, or a copy that has room. There is always room for one more, and so for slot 0. */
  public static int[] grow(int[] buffer, int count) {
    return count < buffer.length ? buffer : Arrays.copyOf(buffer, capacityFor(count));
  }

  public static long[] grow(long[] buffer, int count) {
    return count < buffer.length ? buffer : Arrays.copyOf(buffer, capacityFor(count));
  }

  public static double[] grow(double[] buffer, int count) {
    return count < buffer.length ? buffer : Arrays.copyOf(buffer, capacityFor(count));
  }

  public static boolean[] grow(boolean[] buffer, int count) {
    return count < buffer.length ? buffer : Arrays.copyOf(buffer, capacityFor(count));
  }

  public static byte[] grow(byte[] buffer, int count) {
    return count < buffer.length ? buffer : Arrays.copyOf(buffer, capacityFor(count));
  }

  private static int capacityFor(int count) {
    return (int) Math.min(Integer.MAX_VALUE - 8, count + count / 2L + 8);
  }

  /** 1 for true. The JIT makes this no branch, which loops over NULLs would mispredict. */
  public static int bit(boolean flag) {
    return flag ? 1 : 0;
  }

  /** Sets {@code out[i]} to {@code values[positions[i]]}. The last two may be one array. */
  public static void gather(int[] values, int[] positions, int[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = values[positions[i]];
    }
  }
}

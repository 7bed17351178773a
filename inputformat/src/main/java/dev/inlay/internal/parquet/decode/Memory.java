package dev.inlay.internal.parquet.decode;

import java.lang.reflect.Field;
import java.nio.ByteOrder;
import sun.misc.Unsafe;

/**
 * Little-endian words at any offset of a byte array; Java 8 has no other fast way to reach them.
 * This is the only use of {@link Unsafe}, and every access is checked against its array.
 */
public final class Memory {
  /** Spare bytes after the data of every buffer, so that a whole word can be read at its end. */
  public static final int PADDING = 16;

  private static final int MAX_SLACK = 128 << 10;
  private static final Unsafe UNSAFE = loadUnsafe();
  private static final long BYTES = Unsafe.ARRAY_BYTE_BASE_OFFSET;
  private static final long BOOLEANS = Unsafe.ARRAY_BOOLEAN_BASE_OFFSET;
  private static final long CHARS = Unsafe.ARRAY_CHAR_BASE_OFFSET;
  private static final long LONGS = Unsafe.ARRAY_LONG_BASE_OFFSET;
  private static final long DOUBLES = Unsafe.ARRAY_DOUBLE_BASE_OFFSET;
  private static final boolean SWAP = ByteOrder.nativeOrder().equals(ByteOrder.BIG_ENDIAN);

  private Memory() {}

  public static int getInt(byte[] bytes, int at) {
    check(at, Integer.BYTES, bytes.length);
    int value = UNSAFE.getInt(bytes, BYTES + at);
    return SWAP ? Integer.reverseBytes(value) : value;
  }

  public static long getLong(byte[] bytes, int at) {
    check(at, Long.BYTES, bytes.length);
    long value = UNSAFE.getLong(bytes, BYTES + at);
    return SWAP ? Long.reverseBytes(value) : value;
  }

  static void putInt(byte[] bytes, int at, int value) {
    check(at, Integer.BYTES, bytes.length);
    UNSAFE.putInt(bytes, BYTES + at, SWAP ? Integer.reverseBytes(value) : value);
  }

  public static void putLong(byte[] bytes, int at, long value) {
    check(at, Long.BYTES, bytes.length);
    UNSAFE.putLong(bytes, BYTES + at, SWAP ? Long.reverseBytes(value) : value);
  }

  /** Stores eight flags, from a word whose bytes are each 0 or 1. */
  public static void putFlags(boolean[] flags, int at, long eight) {
    check(at, 8, flags.length);
    UNSAFE.putLong(flags, BOOLEANS + at, SWAP ? Long.reverseBytes(eight) : eight);
  }

  /** Stores eight chars, from the lowest of the first word to the highest of the second. */
  public static void putChars(char[] chars, int at, long low, long high) {
    check(at, 8, chars.length);
    UNSAFE.putLong(chars, CHARS + 2L * at, SWAP ? reverseChars(low) : low);
    UNSAFE.putLong(chars, CHARS + 2L * at + Long.BYTES, SWAP ? reverseChars(high) : high);
  }

  private static long reverseChars(long four) {
    return Long.rotateLeft(four, 16) & 0x0000ffff0000ffffL
        | Long.rotateRight(four, 16) & 0xffff0000ffff0000L;
  }

  static void getLongs(byte[] bytes, int at, long[] to, int count) {
    check(0, count, to.length);
    check(at, Math.multiplyExact(count, Long.BYTES), bytes.length);
    UNSAFE.copyMemory(bytes, BYTES + at, to, LONGS, (long) count * Long.BYTES);
    for (int i = 0; SWAP && i < count; i++) {
      to[i] = Long.reverseBytes(to[i]);
    }
  }

  /** Copies the first words as the doubles whose bits they are. */
  public static void copyBits(long[] from, double[] to, int at, int count) {
    check(0, count, from.length);
    check(at, count, to.length);
    UNSAFE.copyMemory(from, LONGS, to, DOUBLES + (long) at * Long.BYTES, (long) count * Long.BYTES);
  }

  /** The buffer if it holds the size and the padding; otherwise a new, empty one that does. */
  public static byte[] reuse(byte[] buffer, int size) {
    // A column's pages differ in size, and grow as its dictionary ids widen.
    return buffer.length - PADDING >= size
        ? buffer
        : new byte[size + Math.min(size / 3, MAX_SLACK) + PADDING];
  }

  private static void check(int at, int count, int length) {
    if (at < 0 || count < 0 || at > length - count) {
      throw new ArrayIndexOutOfBoundsException(at);
    }
  }

  private static Unsafe loadUnsafe() {
    try {
      Field instance = Unsafe.class.getDeclaredField("theUnsafe");
      instance.setAccessible(true);
      return (Unsafe) instance.get(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This JVM has no sun.misc.Unsafe", e);
    }
  }
}

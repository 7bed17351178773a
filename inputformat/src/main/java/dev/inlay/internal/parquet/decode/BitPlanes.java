package dev.inlay.internal.parquet.decode;

/** Splits bit-packed levels into planes: one mask for each bit of a level. */
final class BitPlanes {
  private BitPlanes() {}

  /** Fills the first words of a plane with one bit of every level. */
  static void slice(byte[] packed, int width, int bit, long[] plane, int words) {
    if (width == 1) {
      Memory.getLongs(packed, 0, plane, words);
    } else if (width == 2) {
      for (int word = 0, at = 0; word < words; word++, at += 16) {
        plane[word] = everySecond(packed, at, bit) | everySecond(packed, at + 8, bit) << 32;
      }
    } else if (width == 3) {
      for (int word = 0, at = 0; word < words; word++, at += 24) {
        plane[word] =
            everyThird(packed, at, bit)
                | everyThird(packed, at + 6, bit) << 16
                | everyThird(packed, at + 12, bit) << 32
                | everyThird(packed, at + 18, bit) << 48;
      }
    } else if (width == 4) {
      for (int word = 0, at = 0; word < words; word++, at += 32) {
        plane[word] =
            everyFourth(packed, at, bit)
                | everyFourth(packed, at + 8, bit) << 16
                | everyFourth(packed, at + 16, bit) << 32
                | everyFourth(packed, at + 24, bit) << 48;
      }
    } else {
      sliceWide(packed, width, bit, plane, words);
    }
  }

  // Each multiplication adds shifted copies that never overlap, and so moves neighbours together.

  private static long everySecond(byte[] packed, int at, int bit) {
    long x = Memory.getLong(packed, at) >>> bit & 0x5555555555555555L;
    x = x * 0x3 & 0x6666666666666666L;
    x = x * 0x5 & 0x7878787878787878L;
    x = x * 0x11 & 0x7f807f807f807f80L;
    x = x * 0x101 & 0x7fff80007fff8000L;
    return x * 0x10001 >>> 31 & 0xffffffffL;
  }

  private static long everyThird(byte[] packed, int at, int bit) {
    long x = Memory.getLong(packed, at) >>> bit & 0x249249249249L;
    x = x * 0x15 & 0xe070381c0e070L;
    x = x * 0x1041 & 0xff80001ff0000L;
    return x * 0x40001 >>> 34 & 0xffff;
  }

  private static long everyFourth(byte[] packed, int at, int bit) {
    long x = Memory.getLong(packed, at) >>> bit & 0x1111111111111111L;
    x = x * 0x249 & 0x1e001e001e001e00L;
    return x * 0x1001001001L >>> 45 & 0xffff;
  }

  /** Eight levels at a time: two groups of four, and then the pair of them. */
  private static void sliceWide(byte[] packed, int width, int bit, long[] plane, int words) {
    long lowBits = 0;
    long spread = 0;
    for (int i = 0; i < 4; i++) {
      lowBits |= (1L << 4 * width | 1) << i * width;
      spread |= 1L << i * (width - 1);
    }
    for (int word = 0, at = 0; word < words; word++) {
      long bits = 0;
      for (int i = 0; i < Long.SIZE; i += 8, at += width) {
        long x = (Memory.getLong(packed, at) >>> bit & lowBits) * spread >>> 3 * (width - 1);
        bits |= (x & 0xf | x >>> 4 * width - 4 & 0xf0) << i;
      }
      plane[word] = bits;
    }
  }
}

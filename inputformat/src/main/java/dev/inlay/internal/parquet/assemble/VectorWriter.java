package dev.inlay.internal.parquet.assemble;

import dev.inlay.internal.parquet.convert.Decimals;
import dev.inlay.internal.parquet.decode.ByteSink;
import dev.inlay.internal.parquet.decode.Levels;
import dev.inlay.internal.parquet.decode.Memory;
import dev.inlay.internal.parquet.decode.Values;
import dev.inlay.internal.vector.Vectors;
import dev.inlay.type.DataType;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.jspecify.annotations.Nullable;

/** Stores runs of values in one column's vector, whichever class of vector Hive hands over. */
public final class VectorWriter {
  /** A {@link HiveDecimalWritable} and its reference. */
  private static final int BYTES_PER_DECIMAL = 80;

  private static final char[] IN_ORDER = new char[Levels.WINDOW];

  static {
    for (int i = 0; i < IN_ORDER.length; i++) {
      IN_ORDER[i] = (char) i;
    }
  }

  private final DataType type;
  private final BatchWeight weight;

  /** The batch's strings that are not in a dictionary. Pages can then be reused within a batch. */
  private final ByteSink text = new ByteSink();

  VectorWriter(DataType type, BatchWeight weight) {
    this.type = type;
    this.weight = weight;
  }

  /** A writer for values that are not part of a batch, such as bounds. */
  public static VectorWriter standalone(DataType type) {
    return new VectorWriter(type, new BatchWeight());
  }

  /** Fills a vector with up to a window of the source's values. Strings point into the source. */
  public void writeAll(Values source, int first, int count, ColumnVector vector) {
    Vectors.reserve(vector, count);
    write(source.copyOfRange(first, first + count), true, count, vector, 0, null);
  }

  void begin() {
    text.clear();
  }

  int bytesPerSlot(ColumnVector vector) {
    if (vector instanceof DecimalColumnVector) {
      return BYTES_PER_DECIMAL;
    }
    return vector instanceof LongColumnVector || vector instanceof DoubleColumnVector ? 9 : 13;
  }

  /**
   * Stores the source's first values, of which there must be one.
   *
   * @param lasting whether the source's bytes stay unchanged until the next batch
   * @param places each value's slot, counted from {@code first}; or null if they follow one another
   */
  void write(
      Values source,
      boolean lasting,
      int count,
      ColumnVector vector,
      int first,
      char @Nullable [] places) {
    long[] words = source.words;
    if (vector instanceof LongColumnVector) {
      long[] out = ((LongColumnVector) vector).vector;
      if (places == null) {
        System.arraycopy(words, 0, out, first, count);
      } else {
        scatter(words, count, out, first, places);
      }
    } else if (vector instanceof DoubleColumnVector) {
      double[] out = ((DoubleColumnVector) vector).vector;
      if (places == null) {
        Memory.copyBits(words, out, first, count);
      } else {
        scatter(words, count, out, first, places);
      }
    } else if (vector instanceof BytesColumnVector) {
      writeBytes(source, lasting, count, (BytesColumnVector) vector, first, places);
    } else if (vector instanceof TimestampColumnVector) {
      writeTimestamps(
          source, count, (TimestampColumnVector) vector, first, places == null ? IN_ORDER : places);
    } else {
      writeDecimals(
          source,
          count,
          ((DecimalColumnVector) vector).vector,
          first,
          places == null ? IN_ORDER : places);
    }
  }

  static void scatter(int[] ids, int count, int[] out, int first, char[] places) {
    for (int i = 0; i < count; i++) {
      out[first + places[i]] = ids[i];
    }
  }

  private static void scatter(long[] words, int count, long[] out, int first, char[] places) {
    for (int i = 0; i < count; i++) {
      out[first + places[i]] = words[i];
    }
  }

  private static void scatter(long[] words, int count, double[] out, int first, char[] places) {
    for (int i = 0; i < count; i++) {
      out[first + places[i]] = Double.longBitsToDouble(words[i]);
    }
  }

  private void writeBytes(
      Values source,
      boolean lasting,
      int count,
      BytesColumnVector out,
      int first,
      char @Nullable [] places) {
    long[] words = source.words;
    byte[] bytes = source.bytes;
    int moved = 0;
    if (!lasting) {
      int from = Values.start(words[0]);
      int size = Values.start(words[count - 1]) + Values.length(words[count - 1]) - from;
      weight.add(size);
      moved = text.append(bytes, from, size) - from;
      bytes = text.bytes();
    }
    if (places == null) {
      fill(out.vector, first, first + count, bytes);
      splitSlices(words, count, moved, out.start, out.length, first);
    } else {
      fill(out.vector, first + places[0], first + places[count - 1] + 1, bytes);
      scatterSlices(words, count, moved, out.start, out.length, first, places);
    }
  }

  private static void splitSlices(
      long[] words, int count, int moved, int[] starts, int[] lengths, int first) {
    for (int i = 0; i < count; i++) {
      long slice = words[i];
      starts[first + i] = Values.start(slice) + moved;
      lengths[first + i] = Values.length(slice);
    }
  }

  private static void scatterSlices(
      long[] words, int count, int moved, int[] starts, int[] lengths, int first, char[] places) {
    for (int i = 0; i < count; i++) {
      long slice = words[i];
      int slot = first + places[i];
      starts[slot] = Values.start(slice) + moved;
      lengths[slot] = Values.length(slice);
    }
  }

  /** Doubles the filled part, because storing references one by one pays a GC barrier for each. */
  private static void fill(byte[][] references, int from, int to, byte[] bytes) {
    references[from] = bytes;
    for (int filled = 1; filled < to - from; filled *= 2) {
      System.arraycopy(
          references, from, references, from + filled, Math.min(filled, to - from - filled));
    }
  }

  private static void writeTimestamps(
      Values source, int count, TimestampColumnVector out, int first, char[] places) {
    for (int i = 0; i < count; i++) {
      out.time[first + places[i]] = source.words[i];
      out.nanos[first + places[i]] = source.nanos[i];
    }
  }

  private void writeDecimals(
      Values source, int count, HiveDecimalWritable[] out, int first, char[] places) {
    int scale = type.scale();
    for (int i = 0; i < count; i++) {
      HiveDecimalWritable decimal = out[first + places[i]];
      long word = source.words[i];
      if (type.precision() <= DataType.MAX_LONG_PRECISION) {
        decimal.deserialize64(word, scale);
      } else {
        Decimals.set(decimal, source.bytes, word, type);
      }
    }
  }
}

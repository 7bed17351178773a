package dev.inlay.type;

import java.util.Map;
import java.util.WeakHashMap;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Says which dictionary the strings of a vector may point into, as of its last batch. */
public final class Dictionaries {
  /**
   * The bytes of one dictionary. For as long as a vector has this object, its strings that start at
   * the same one of these bytes are equal, or one of them is empty.
   */
  public static final class Text {
    private static final int MIN_ALLOWANCE = 256 << 10;
    private static final int MAX_ALLOWANCE = 16 << 20;

    public final byte[] bytes;
    private long allowance;

    public Text(byte[] bytes) {
      this.bytes = bytes;
      allowance = Math.max(MIN_ALLOWANCE, Math.min(MAX_ALLOWANCE, 4L * bytes.length));
    }

    /**
     * Whether the caller may keep an array as long as {@link #bytes}. Only the first few may, so
     * that memory does not grow with the terms of a filter.
     */
    public boolean reserveArray() {
      allowance -= bytes.length;
      return allowance >= 0;
    }
  }

  private final Map<ColumnVector, @Nullable Text> texts = new WeakHashMap<>();

  public void set(ColumnVector vector, @Nullable Text text) {
    texts.put(vector, text);
  }

  public @Nullable Text of(ColumnVector vector) {
    return texts.get(vector);
  }
}

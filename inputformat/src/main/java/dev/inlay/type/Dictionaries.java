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
    public final byte[] bytes;

    public Text(byte[] bytes) {
      this.bytes = bytes;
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

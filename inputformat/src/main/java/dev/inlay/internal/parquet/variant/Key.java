package dev.inlay.internal.parquet.variant;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.SerializedString;
import dev.inlay.internal.parquet.decode.Memory;
import dev.inlay.internal.parquet.decode.Values;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import org.apache.hadoop.hive.ql.exec.vector.expressions.StringExpr;
import org.jspecify.annotations.Nullable;

/** The name of an object's member. */
public final class Key implements Comparable<Key> {
  public final String text;

  /** As a table's field would be named. */
  public final String lowerCase;

  /** Padded, as the bytes of {@link Values} are. */
  private final byte[] bytes;

  private final int length;
  private @Nullable SerializedString json;

  public Key(String text) {
    this.text = text;
    lowerCase = text.toLowerCase(Locale.ROOT);
    byte[] exact = text.getBytes(UTF_8);
    length = exact.length;
    bytes = Arrays.copyOf(exact, length + Memory.PADDING);
  }

  /** Makes the name the first of the values. */
  public void load(Values into) {
    into.bytes = bytes;
    into.words[0] = Values.slice(0, length);
  }

  SerializedString json() {
    if (json == null) {
      json = new SerializedString(text);
    }
    return json;
  }

  /** The indexes of an object's members, in the order of their names' bytes. */
  public static int[] order(Variant object) {
    int[] indexes = new int[object.size()];
    boolean sorted = true;
    for (int i = 0; i < indexes.length; i++) {
      indexes[i] = i;
      sorted = sorted && (i == 0 || object.key(i - 1).compareTo(object.key(i)) < 0);
    }
    return sorted
        ? indexes
        : Arrays.stream(indexes)
            .boxed()
            .sorted(Comparator.comparing(object::key))
            .mapToInt(index -> index)
            .toArray();
  }

  @Override
  public int compareTo(Key other) {
    return StringExpr.compare(bytes, 0, length, other.bytes, 0, other.length);
  }
}

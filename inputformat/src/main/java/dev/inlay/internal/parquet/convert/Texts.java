package dev.inlay.internal.parquet.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.parquet.decode.ByteSink;
import dev.inlay.internal.parquet.decode.Memory;
import dev.inlay.internal.parquet.decode.Values;
import dev.inlay.internal.type.Scalars;
import dev.inlay.type.DataType;
import java.util.UUID;
import org.apache.hadoop.hive.ql.exec.vector.expressions.StringExpr;

/** Conversions to STRING, VARCHAR and CHAR. */
final class Texts {
  static final Conversion FROM_UUID =
      format(
          (values, i) -> {
            int at = Values.start(values.words[i]);
            return new UUID(
                Long.reverseBytes(Memory.getLong(values.bytes, at)),
                Long.reverseBytes(Memory.getLong(values.bytes, at + Long.BYTES)));
          });

  private Texts() {}

  static Conversion format(Boxer<?> source) {
    return (values, count) -> {
      ByteSink sink = values.converted;
      sink.clear();
      for (int i = 0; i < count; i++) {
        byte[] text = Scalars.format(source.box(values, i)).getBytes(UTF_8);
        values.words[i] = Values.slice(sink.append(text, 0, text.length), text.length);
      }
      values.bytes = sink.bytes();
    };
  }

  /** Cuts text to the type's length, as Hive does. A CHAR in a vector has no padding. */
  static Conversion limit(DataType type) {
    if (type.kind() == DataType.Kind.STRING) {
      return Conversion.NONE;
    }
    boolean padded = type.kind() == DataType.Kind.CHAR;
    int characters = type.precision();
    return (values, count) -> {
      long[] words = values.words;
      for (int i = 0; i < count; i++) {
        int start = Values.start(words[i]);
        int length = Values.length(words[i]);
        if (length > characters) {
          length = StringExpr.truncate(values.bytes, start, length, characters);
        }
        words[i] =
            Values.slice(
                start, padded ? StringExpr.rightTrim(values.bytes, start, length) : length);
      }
    };
  }
}

package dev.inlay.internal.compute.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.vector.Dictionary;
import dev.inlay.internal.vector.DictionaryStrings;
import dev.inlay.internal.vector.Vectors;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;

/**
 * Lays the batches of one column out in any way that the vector contract allows: with rubbish in
 * NULL slots, gaps between lists, and strings as ids of dictionaries that grow and are replaced.
 */
public final class RandomVectors {
  private final DataType type;
  private final Random random;
  private final boolean forFilter;
  private final List<RandomVectors> children;
  private final Map<Object, Integer> ids = new HashMap<>();
  private Dictionary dictionary;

  /** The vectors that a scan's filter tests have no wide decimals in longs. */
  public RandomVectors(DataType type, Random random, boolean forFilter) {
    this.type = type;
    this.random = random;
    this.forFilter = forFilter;
    children =
        type.children().stream().map(child -> new RandomVectors(child, random, forFilter)).toList();
  }

  public ColumnVector of(List<?> values) {
    ColumnVector vector =
        switch (type.kind()) {
          case STRUCT -> structs(values);
          case ARRAY, MAP -> collections(values);
          case STRING, CHAR, VARCHAR, BINARY -> random.nextInt(3) > 0 ? ids(values) : flat(values);
          default -> flat(values);
        };
    for (int i = 0; i < values.size(); i++) {
      vector.isNull[i] = values.get(i) == null;
      vector.noNulls &= !vector.isNull[i];
    }
    vector.noNulls &= random.nextInt(4) > 0;
    return vector;
  }

  private ColumnVector structs(List<?> values) {
    ColumnVector[] fields = new ColumnVector[children.size()];
    Arrays.setAll(
        fields,
        i ->
            children
                .get(i)
                .of(
                    values.stream()
                        .map(struct -> struct == null ? null : ((List<?>) struct).get(i))
                        .toList()));
    return new StructColumnVector(values.size() + 1, fields);
  }

  private ColumnVector collections(List<?> values) {
    int size = values.size() + 1;
    MultiValuedColumnVector vector =
        type.kind() == Kind.MAP
            ? new MapColumnVector(size, null, null)
            : new ListColumnVector(size, null);
    List<Object> keys = new ArrayList<>();
    List<Object> entries = new ArrayList<>();
    RandomValues strays = random.nextInt(3) == 0 ? new RandomValues(random) : null;
    for (int i = 0; i < values.size(); i++) {
      if (strays != null && random.nextInt(4) == 0) {
        keys.add(strays.next(type.child(0)));
        entries.add(strays.next(type.child(children.size() - 1)));
      }
      vector.offsets[i] = entries.size();
      if (values.get(i) instanceof Map<?, ?> map) {
        keys.addAll(map.keySet());
        entries.addAll(map.values());
      } else if (values.get(i) instanceof List<?> list) {
        entries.addAll(list);
      }
      vector.lengths[i] = entries.size() - vector.offsets[i];
      if (values.get(i) == null && !forFilter) {
        vector.offsets[i] = random.nextInt(9999);
        vector.lengths[i] = random.nextInt(9);
      }
    }
    vector.childCount = entries.size();
    if (vector instanceof MapColumnVector maps) {
      maps.keys = children.get(0).of(keys);
      maps.values = children.get(1).of(entries);
    } else {
      ((ListColumnVector) vector).child = children.get(0).of(entries);
    }
    return vector;
  }

  private ColumnVector ids(List<?> values) {
    if (dictionary == null || random.nextInt(3) == 0) {
      ids.clear();
      dictionary = new Dictionary(new BytesColumnVector(1), 1);
      dictionary.entries.isNull[0] = true;
      dictionary.entries.noNulls = false;
    }
    DictionaryStrings vector = new DictionaryStrings(values.size() + 1);
    vector.dictionary = dictionary;
    for (int i = 0; i < values.size(); i++) {
      Object value = values.get(i);
      // Two ids may have one value.
      if (value != null && (!ids.containsKey(value) || random.nextInt(50) == 0)) {
        Vectors.reserve(dictionary.entries, dictionary.size + 1);
        set(dictionary.entries, dictionary.size, value);
        ids.put(value, dictionary.size++);
      }
      vector.ids[i] = value == null ? 0 : ids.get(value);
    }
    return vector;
  }

  private ColumnVector flat(List<?> values) {
    boolean longs =
        type.kind() == Kind.DECIMAL
            && !forFilter
            && random.nextInt(4) > 0
            && values.stream()
                .allMatch(value -> value == null || unscaled(value).bitLength() < Long.SIZE);
    ColumnVector vector =
        longs ? new LongColumnVector(values.size() + 1) : Vectors.create(type, values.size() + 1);
    for (int i = 0; i < values.size(); i++) {
      if (values.get(i) != null) {
        set(vector, i, values.get(i));
      } else if (vector instanceof LongColumnVector numbers) {
        numbers.vector[i] = random.nextLong() >> random.nextInt(64);
      } else if (vector instanceof DoubleColumnVector numbers) {
        numbers.vector[i] = Double.NaN;
      } else if (vector instanceof BytesColumnVector text) {
        text.length[i] = random.nextInt(9);
      }
    }
    return vector;
  }

  private BigInteger unscaled(Object decimal) {
    return ((BigDecimal) decimal).movePointRight(type.scale()).toBigIntegerExact();
  }

  private void set(ColumnVector vector, int slot, Object value) {
    if (vector instanceof BytesColumnVector text) {
      byte[] bytes =
          value instanceof String string ? string.getBytes(UTF_8) : ((ByteBuffer) value).array();
      byte[] padded = new byte[bytes.length + 16];
      System.arraycopy(bytes, 0, padded, 3, bytes.length);
      text.setRef(slot, padded, 3, bytes.length);
    } else if (vector instanceof DoubleColumnVector numbers) {
      numbers.vector[slot] = (Double) value;
    } else if (vector instanceof DecimalColumnVector decimals) {
      decimals.vector[slot].set((HiveDecimalWritable) HiveObjects.of(value, type));
    } else if (vector instanceof TimestampColumnVector times) {
      times.time[slot] = ((LocalDateTime) value).toInstant(ZoneOffset.UTC).toEpochMilli();
      times.nanos[slot] = ((LocalDateTime) value).get(ChronoField.NANO_OF_SECOND);
    } else {
      ((LongColumnVector) vector).vector[slot] =
          switch (type.kind()) {
            case BOOLEAN -> (Boolean) value ? 1 : 0;
            case DATE -> ((LocalDate) value).toEpochDay();
            case DECIMAL -> unscaled(value).longValueExact();
            default -> (Long) value;
          };
    }
  }
}

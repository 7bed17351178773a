package dev.inlay.internal.filter;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.vector.SlotOrder;
import dev.inlay.internal.vector.SlotTest;
import dev.inlay.internal.vector.Vectors;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * A union of intervals, held as the cuts at which membership flips.
 *
 * <pre>
 * x = 3            starts outside, cuts before 3 and after 3
 * x &lt; 1 OR x &gt; 5   starts inside, cuts before 1 and after 5
 * </pre>
 */
final class Ranges implements ValueSet {
  static final Ranges NONE = new Ranges(false, Collections.emptyList());

  private static final BigDecimal MIN_LONG = BigDecimal.valueOf(Long.MIN_VALUE);
  private static final BigDecimal MAX_LONG = BigDecimal.valueOf(Long.MAX_VALUE);

  private final boolean startsInside;
  private final List<Cut> cuts;

  /** The place just before a value, or just after it. */
  private static final class Cut {
    static final Comparator<Cut> ORDER =
        Comparator.<Cut, Object>comparing(cut -> cut.key, Ordering::compare)
            .thenComparing(cut -> cut.after);

    final Object value;
    final Object key;
    final boolean after;

    Cut(Object value, boolean after) {
      this.value = value;
      this.key = Ordering.keyOf(value);
      this.after = after;
    }

    /** Takes the sign of a value compared with this cut's. */
    boolean isBelow(int sign) {
      return sign > 0 || (sign == 0 && !after);
    }
  }

  private Ranges(boolean startsInside, List<Cut> cuts) {
    this.startsInside = startsInside;
    this.cuts = cuts;
  }

  /** The values of a type that compare so with a value that has the same class of key. */
  static Ranges of(DataType type, Comparison comparison, Object value) {
    List<Cut> cuts = new ArrayList<>();
    // Nothing lies below the empty string.
    boolean lowest = type.kind().isText() && value.equals("");
    if (comparison.below != comparison.equal && !lowest) {
      cuts.add(new Cut(value, false));
    }
    if (comparison.equal != comparison.above) {
      cuts.add(new Cut(value, true));
    }
    return new Ranges(lowest ? comparison.equal : comparison.below, cuts);
  }

  /** The intersection or the union, in one sweep over all the cuts. */
  static Ranges combine(boolean and, List<Ranges> sets) {
    Map<Cut, Integer> changes = new TreeMap<>(Cut.ORDER);
    int covering = 0;
    for (Ranges set : sets) {
      covering += set.startsInside ? 1 : 0;
      int change = set.startsInside ? -1 : 1;
      for (Cut cut : set.cuts) {
        changes.merge(cut, change, Integer::sum);
        change = -change;
      }
    }
    int needed = and ? sets.size() : 1;
    Ranges combined = new Ranges(covering >= needed, new ArrayList<>());
    for (Map.Entry<Cut, Integer> change : changes.entrySet()) {
      covering += change.getValue();
      if (covering >= needed != combined.isInside(combined.cuts.size())) {
        combined.cuts.add(change.getKey());
      }
    }
    return combined;
  }

  private boolean isInside(int cutsBelow) {
    return startsInside == (cutsBelow % 2 == 0);
  }

  private int cutsBelow(Object value) {
    int found = Collections.binarySearch(cuts, new Cut(value, false), Cut.ORDER);
    return found >= 0 ? found + 1 : ~found;
  }

  @Override
  public boolean contains(Object value) {
    return isInside(cuts.isEmpty() ? 0 : cutsBelow(value));
  }

  @Override
  public boolean mayOverlap(Object min, Object max) {
    return contains(min) || cutsBelow(min) != cutsBelow(max);
  }

  @Override
  public Ranges complement() {
    return new Ranges(!startsInside, cuts);
  }

  @Override
  public boolean isSelective(DataType type) {
    boolean flag = type.kind() == Kind.BOOLEAN;
    if (complement().points() != null) {
      return false;
    }
    if (!flag && !type.kind().isInteger()) {
      return true;
    }
    // What is left out may hold no value of the type, as with "n <= 1 OR n >= 2".
    long min = flag ? 0 : ~type.maxValue();
    long max = flag ? 1 : type.maxValue();
    return LongStream.concat(LongStream.of(min), Arrays.stream(firstLongs(BigDecimal.ONE)))
        .anyMatch(value -> value >= min && value <= max && !contains(value));
  }

  /** The values, if the set is only some single values. */
  @Nullable List<Object> points() {
    List<Object> points = new ArrayList<>();
    for (int i = 0;
        i + 1 < cuts.size() && Ordering.compare(cuts.get(i).key, cuts.get(i + 1).key) == 0;
        i += 2) {
      points.add(cuts.get(i).value);
    }
    return !startsInside && 2 * points.size() == cuts.size() ? points : null;
  }

  @Override
  public SlotTest bind(DataType type) {
    Kind kind = type.kind();
    if (cuts.isEmpty()) {
      return (vector, slot) -> startsInside;
    }
    if (kind.isFloating()) {
      return search(type, doubleKeys());
    }
    if (kind.isText() || kind == Kind.BINARY) {
      ColumnVector keys = byteKeys();
      // Most strings differ in length or in their last byte, which equal tries first.
      return cuts.size() == 2 && Vectors.equal(keys, 0, keys, 1)
          ? (vector, slot) -> startsInside != Vectors.equal(vector, slot, keys, 0)
          : search(type, keys);
    }
    if (kind == Kind.TIMESTAMP) {
      return search(type, timestampKeys());
    }
    return new LongRanges(
        startsInside,
        firstLongs(Ordering.unitOf(type)),
        (vector, slot) -> contains(requireNonNull(Vectors.scalar(vector, type, slot))));
  }

  @Override
  public ViewTest bindToViews(DataType type, Allowance allowance) {
    if (cuts.isEmpty()) {
      // IS NULL and IS NOT NULL read no value.
      return (view, matches) -> Arrays.fill(matches, 0, view.size, startsInside);
    }
    SlotTest test = bind(type);
    return test instanceof LongRanges ? (LongRanges) test : new OncePerEntry(test, allowance);
  }

  private ColumnVector doubleKeys() {
    DoubleColumnVector keys = new DoubleColumnVector(cuts.size());
    Arrays.setAll(keys.vector, cut -> (Double) cuts.get(cut).key);
    return keys;
  }

  private ColumnVector byteKeys() {
    BytesColumnVector keys = new BytesColumnVector(cuts.size());
    for (int cut = 0; cut < cuts.size(); cut++) {
      byte[] key = (byte[]) cuts.get(cut).key;
      keys.setRef(cut, key, 0, key.length);
    }
    return keys;
  }

  private ColumnVector timestampKeys() {
    TimestampColumnVector keys = new TimestampColumnVector(cuts.size());
    for (int cut = 0; cut < cuts.size(); cut++) {
      BigDecimal seconds = (BigDecimal) cuts.get(cut).key;
      keys.time[cut] = seconds.movePointRight(3).setScale(0, RoundingMode.FLOOR).longValue();
      keys.nanos[cut] =
          seconds.movePointRight(9).toBigInteger().mod(BigInteger.TEN.pow(9)).intValue();
    }
    return keys;
  }

  /** Turns each cut into the first long above it. */
  private long[] firstLongs(BigDecimal unit) {
    return cuts.stream()
        .map(
            cut ->
                ((BigDecimal) cut.key)
                    .divide(unit, 0, cut.after ? RoundingMode.FLOOR : RoundingMode.CEILING)
                    .add(cut.after ? BigDecimal.ONE : BigDecimal.ZERO))
        .filter(first -> first.compareTo(MAX_LONG) <= 0)
        .mapToLong(first -> first.max(MIN_LONG).longValue())
        .toArray();
  }

  /** Takes a vector of the cuts' keys. */
  private SlotTest search(DataType type, ColumnVector keys) {
    SlotOrder order = SlotOrder.of(type);
    Cut[] sorted = cuts.toArray(new Cut[0]);
    return (vector, slot) -> {
      int low = 0;
      for (int high = sorted.length; low < high; ) {
        int middle = (low + high) >>> 1;
        if (sorted[middle].isBelow(order.compare(vector, slot, keys, middle))) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      return isInside(low);
    };
  }
}

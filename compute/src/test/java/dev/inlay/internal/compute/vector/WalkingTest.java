package dev.inlay.internal.compute.vector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.compute.testing.Plain;
import dev.inlay.internal.compute.testing.RandomValues;
import dev.inlay.internal.compute.testing.RandomVectors;
import dev.inlay.internal.type.TypeParser;
import dev.inlay.internal.vector.EntryFinder;
import dev.inlay.internal.vector.SlotTest;
import dev.inlay.internal.vector.Unnesting;
import dev.inlay.internal.vector.Vectors;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Views, the finder of entries and unnesting, on vectors in every layout. */
class WalkingTest {
  private static final DataType TEXT = DataType.of(Kind.STRING);
  private static final DataType TEXTS = DataType.array(TEXT);
  private static final int BATCHES = 200;

  private final Random random = new Random(11);
  private final RandomVectors layout = new RandomVectors(TEXTS, random, false);

  private List<Object> values(DataType type, int count) {
    RandomValues values = new RandomValues(random);
    return Stream.generate(() -> values.next(type)).limit(count).toList();
  }

  /** Points a view at random positions of a vector, and returns what it should then show. */
  private List<Object> pick(View view, ColumnVector vector, List<Object> values) {
    int[] positions =
        random.nextBoolean()
            ? random.ints(random.nextInt(1, 40), 0, values.size()).toArray()
            : null;
    int count = positions == null ? random.nextInt(values.size()) + 1 : positions.length;
    boolean[] missing = random.nextBoolean() ? new boolean[count] : null;
    List<Object> shown = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      boolean absent = missing != null && random.nextInt(4) == 0;
      if (absent) {
        missing[i] = true;
      }
      shown.add(absent ? null : values.get(positions == null ? i : positions[i]));
    }
    view.pick(vector, positions, missing, count);
    return shown;
  }

  private List<? extends List<?>> lists(View view) {
    List<Object> values = values(TEXTS, random.nextInt(1, 30));
    return pick(view, layout.of(values), values).stream()
        .map(list -> list == null ? List.of() : (List<?>) list)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "bigint",
        "string",
        "decimal(30,2)",
        "map<string,int>",
        "struct<a:string,b:struct<c:int>>"
      })
  void aFieldOfAViewOfAView(String field) throws IOException {
    DataType type = TypeParser.parseType("struct<f:" + field + ">");
    RandomVectors structs = new RandomVectors(type, random, false);
    View inner = new View();
    View outer = new View();
    View fields = new View();
    for (int batch = 0; batch < BATCHES; batch++) {
      List<Object> values = values(type, random.nextInt(1, 30));
      List<Object> shown = pick(outer, inner, pick(inner, structs.of(values), values));
      assertThat(Plain.values(outer, type)).isEqualTo(shown);
      assertThat(Plain.values(fields.field(outer, 0), type.child(0)))
          .isEqualTo(
              shown.stream()
                  .map(struct -> struct == null ? null : ((List<?>) struct).get(0))
                  .toList());
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theFirstOrLastMatchIsFound(boolean last) {
    EntryFinder finder = new EntryFinder(last);
    SlotTest isA = (vector, slot) -> "a".equals(Vectors.scalar(vector, TEXT, slot));
    View view = new View();
    for (int batch = 0; batch < BATCHES; batch++) {
      List<? extends List<?>> lists = lists(view);
      finder.passing(view, isA);
      long[] indexes = new long[view.size];
      finder.indexes(view, indexes);
      assertThat(
              IntStream.range(0, view.size)
                  .mapToObj(i -> finder.missing()[i] ? -1 : (int) indexes[i]))
          .isEqualTo(
              lists.stream()
                  .map(list -> last ? list.lastIndexOf("a") : list.indexOf("a"))
                  .toList());
    }
  }

  @ParameterizedTest
  @CsvSource({"false, 1", "false, 7", "false, 1000", "true, 1", "true, 7", "true, 1000"})
  void stretchesHoldEveryEntryOnce(boolean outer, int stretch) {
    Unnesting entries = new Unnesting(outer);
    View view = new View();
    View elements = new View();
    for (int batch = 0; batch < BATCHES; batch++) {
      List<? extends List<?>> lists = lists(view);
      List<Object> expected = new ArrayList<>();
      for (int row = 0; row < lists.size(); row++) {
        for (int i = 0; i < lists.get(row).size(); i++) {
          expected.add(Arrays.asList(row, (long) i, lists.get(row).get(i)));
        }
        if (outer && lists.get(row).isEmpty()) {
          expected.add(Arrays.asList(row, null, null));
        }
      }
      List<Object> found = new ArrayList<>();
      entries.start(view);
      for (int count = entries.next(stretch); count > 0; count = entries.next(stretch)) {
        long[] indexes = new long[count];
        entries.indexes(indexes);
        entries.pick(EntryFinder.valuesOf(view.base), elements);
        for (int i = 0; i < count; i++) {
          Long index = entries.missing() != null && entries.missing()[i] ? null : indexes[i];
          found.add(Arrays.asList(entries.rows()[i], index, Plain.value(elements, TEXT, i)));
        }
      }
      assertThat(found).isEqualTo(expected);
    }
  }
}

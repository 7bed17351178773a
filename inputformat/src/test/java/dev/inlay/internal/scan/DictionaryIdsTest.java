package dev.inlay.internal.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.Options;
import dev.inlay.internal.filter.Condition;
import dev.inlay.internal.type.Use;
import dev.inlay.internal.vector.Dictionary;
import dev.inlay.internal.vector.DictionaryStrings;
import dev.inlay.internal.vector.Vectors;
import dev.inlay.testing.ParquetJava;
import dev.inlay.testing.Scan;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.parquet.example.data.Group;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Strings that the reader gives as dictionary ids are the strings that were written. */
class DictionaryIdsTest {
  private static final String FIELDS =
      """
      optional binary s (STRING);
      optional group l (LIST) { repeated group list { optional binary element (STRING); } }
      optional group m (MAP) { repeated group key_value { required binary key (STRING); optional binary value (STRING); } }
      """;

  @TempDir Path directory;

  private final Random random = new Random(7);
  private final List<List<Object>> written = new ArrayList<>();
  private final Map<Dictionary, Map<Integer, Object>> meanings = new HashMap<>();
  private int plainStrings;

  /** New words keep coming, so a small dictionary overflows. Whole pages are NULL at times. */
  private String word(boolean optional) {
    boolean absent = optional && (random.nextInt(5) == 0 || (written.size() + 600) % 1300 < 150);
    int number = random.nextInt(4);
    return absent ? null : number == 0 ? "" : "é" + (number + written.size() / 10);
  }

  private static void add(Group group, String field, String value) {
    if (value != null) {
      group.add(field, value);
    }
  }

  private void fill(Group row, int mapWidth) {
    String text = word(true);
    add(row, "s", text);
    List<String> list = null;
    Map<String, String> map = null;
    if (random.nextInt(6) > 0) {
      list = Stream.generate(() -> word(true)).limit(random.nextInt(4)).toList();
      Group elements = row.addGroup("l");
      list.forEach(element -> add(elements.addGroup("list"), "element", element));
      map = new HashMap<>();
      Group entries = row.addGroup("m");
      for (int left = random.nextInt(mapWidth); left > 0; left--) {
        String key = word(false);
        String value = word(true);
        add(entries.addGroup("key_value").append("key", key), "value", value);
        map.put(key, value);
      }
    }
    written.add(Arrays.asList(text, list, map));
  }

  @ParameterizedTest
  @CsvSource({"100000, 5, false", "100000, 60, false", "1300, 5, true", "1300, 60, true"})
  void throughRowGroupsPlainPagesAndRepeatedKeys(
      int dictionaryBytes, int mapWidth, boolean overflows) throws IOException {
    Path file =
        ParquetJava.write(
            directory.resolve("t"),
            FIELDS,
            builder ->
                builder
                    .withDictionaryPageSize(dictionaryBytes)
                    .withPageRowCountLimit(100)
                    .withRowGroupRowCountLimit(2500),
            Collections.nCopies(6000, row -> fill(row, mapWidth)));
    Scan scan = Scan.of(file);
    DataType type = scan.columns();
    ReadRequest request =
        ReadRequest.advisory(
            type,
            type.names().stream().map(Use::of).toList(),
            Condition.TRUE,
            Options.from(key -> null));
    VectorizedRowBatch batch = request.createBatch();
    int rows = 0;
    try (SplitReader reader = new SplitReader(scan.splits().get(0), request, scan.conf())) {
      while (reader.next(batch)) {
        for (int row = 0; row < batch.size; row++) {
          List<Object> read =
              Arrays.asList(
                  value(batch.cols[0], row), value(batch.cols[1], row), value(batch.cols[2], row));
          assertThat(read).as("row %d", rows).isEqualTo(written.get(rows++));
        }
      }
    }
    assertThat(rows).isEqualTo(written.size());
    assertThat(meanings).isNotEmpty();
    assertThat(plainStrings > 0).as("some strings came without ids").isEqualTo(overflows);
  }

  private Object value(ColumnVector vector, int slot) {
    if (!(vector instanceof MultiValuedColumnVector collections)) {
      return string((DictionaryStrings) vector, slot);
    }
    if (vector.isNull[slot]) {
      return null;
    }
    IntStream entries =
        IntStream.range(0, (int) collections.lengths[slot])
            .map(i -> i + (int) collections.offsets[slot]);
    if (vector instanceof MapColumnVector maps) {
      Map<Object, Object> map = new HashMap<>();
      entries.forEach(entry -> map.put(value(maps.keys, entry), value(maps.values, entry)));
      assertThat(map).as("distinct keys").hasSize((int) maps.lengths[slot]);
      return map;
    }
    return entries.mapToObj(entry -> value(((ListColumnVector) vector).child, entry)).toList();
  }

  private Object string(DictionaryStrings strings, int slot) {
    Dictionary dictionary = strings.dictionary;
    if (dictionary == null) {
      plainStrings += strings.isNull[slot] ? 0 : 1;
      return Vectors.scalar(strings, DataType.of(Kind.STRING), slot);
    }
    int id = strings.ids[slot];
    assertThat(id).isLessThan(dictionary.size);
    assertThat(id == 0).as("id 0 is NULL").isEqualTo(strings.isNull[slot]);
    Object text = Vectors.scalar(dictionary.entries, DataType.of(Kind.STRING), id);
    assertThat(
            meanings
                .computeIfAbsent(dictionary, unused -> new HashMap<>())
                .computeIfAbsent(id, unused -> text))
        .as("an id keeps its value")
        .isEqualTo(text);
    return text;
  }
}

package dev.inlay.internal.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.ParquetJava;
import dev.inlay.testing.Scan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.parquet.example.data.Group;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A job gets ordinary strings in the columns that its filter tests by dictionary id. */
class TestedStringsTest {
  private static final int ROWS = 6000;

  @TempDir static Path table;

  /** Late in each row group the strings stop repeating, and outgrow their dictionary. */
  private static String text(int id) {
    return id % 7 == 0 ? null : (id % 3 == 0 ? "a" : "b") + (id % 3000 < 2000 ? id % 5 : id);
  }

  @BeforeAll
  static void writeTable() throws IOException {
    ParquetJava.write(
        table.resolve("f"),
        """
        optional binary s (STRING);
        required group u { optional binary s (STRING); required binary other (STRING); }
        required group l (LIST) { repeated group list { optional binary element (STRING); } }
        required group m (MAP) {
          repeated group key_value { required binary key (STRING); optional binary value (STRING); }
        }
        """,
        builder ->
            builder
                .withRowGroupRowCountLimit(3000)
                .withPageRowCountLimit(300)
                .withDictionaryPageSize(2000),
        IntStream.range(0, ROWS).<Consumer<Group>>mapToObj(id -> row -> fill(row, id)).toList());
  }

  private static void fill(Group row, int id) {
    Group struct = row.addGroup("u").append("other", "o" + id % 2);
    Group element = row.addGroup("l").addGroup("list");
    Group entry = row.addGroup("m").addGroup("key_value").append("key", "k");
    if (text(id) != null) {
      row.add("s", text(id));
      struct.add("s", text(id));
      element.add("element", text(id));
      entry.add("value", text(id));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"s", "u.s", "l[0]", "m['k']"})
  void matchingRowsHaveTheirStrings(String field) throws IOException {
    List<Object> expected =
        IntStream.range(0, ROWS)
            .filter(id -> text(id) == null || text(id).startsWith("a"))
            .<Object>mapToObj(TestedStringsTest::written)
            .toList();
    Scan scan = Scan.of(table).with("inlay.filter", field + " LIKE 'a%' OR " + field + " IS NULL");

    assertThat(scan.rowsFromBatches(1024)).isEqualTo(expected);
    assertThat(scan.rows()).isEqualTo(expected);
  }

  private static List<Object> written(int id) {
    String text = text(id);
    Map<String, String> map = Collections.singletonMap("k", text);
    return Arrays.asList(
        text, Arrays.asList(text, "o" + id % 2), Collections.singletonList(text), map);
  }
}

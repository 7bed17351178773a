package dev.inlay.internal.parquet;

import static dev.inlay.testing.RawFile.bytes;
import static dev.inlay.testing.RawFile.concat;
import static dev.inlay.testing.RawFile.ints;
import static dev.inlay.testing.RawFile.levels;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.ParquetJava;
import dev.inlay.testing.RawFile;
import dev.inlay.testing.RawFile.Page;
import dev.inlay.testing.Scan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A repeated key keeps its last value, however the keys are stored. */
class DuplicateKeysTest {
  private static final String MAP =
      "required group m (MAP) { repeated group key_value { required binary key (STRING); required int32 value; } }";

  @TempDir Path directory;

  /**
   * A small dictionary overflows part of the way through. As varchar(2), "k1" and "k10" are equal.
   */
  @ParameterizedTest
  @CsvSource({
    "3, 100000, string",
    "60, 100000, string",
    "60, 3000, string",
    "60, 100000, varchar(2)"
  })
  void inNarrowAndWideMaps(int width, int dictionaryBytes, String keyType) throws IOException {
    Random random = new Random(width);
    List<Object> expected = new ArrayList<>();
    Consumer<Group> fill =
        row -> {
          Group map = row.addGroup("m");
          Map<String, Long> distinct = new HashMap<>();
          // Most batches have no repeat, and a few have just one.
          int repeated = random.nextInt(900) == 0 ? random.nextInt(width) : -1;
          for (int i = 0; i < width; i++) {
            int number = i == repeated ? (i + 1) % width : i;
            String key = number == 0 ? "" : "k" + (number + expected.size() / 5);
            map.addGroup("key_value").append("key", key).add("value", i);
            distinct.put(
                keyType.equals("string") || key.isEmpty() ? key : key.substring(0, 2), (long) i);
          }
          expected.add(List.of(distinct));
        };
    Path file =
        ParquetJava.write(
            directory.resolve("t"),
            MAP,
            builder ->
                builder.withDictionaryPageSize(dictionaryBytes).withRowGroupRowCountLimit(2500),
            Collections.nCopies(4000, fill));
    assertThat(expected).anyMatch(row -> ((Map<?, ?>) ((List<?>) row).get(0)).size() < width);
    assertThat(Scan.of(file).schema("m map<" + keyType + ",int>").rows().equals(expected)).isTrue();
  }

  @Test
  void whereTheDictionaryItselfHasAKeyTwice() throws IOException {
    byte[] repetition = levels(0, 1);
    byte[] definition = levels(1, 1);
    Path file =
        RawFile.write(
            directory.resolve("t"),
            MAP,
            1,
            CompressionCodec.UNCOMPRESSED,
            List.of(
                List.of(
                    Page.dictionary(2, concat(ints(1), bytes('a'), ints(1), bytes('a'))),
                    Page.data(
                        2, Encoding.RLE_DICTIONARY, repetition, definition, bytes(1, 2, 0, 2, 1))),
                List.of(Page.data(2, Encoding.PLAIN, repetition, definition, ints(7, 8)))));
    assertThat(Scan.of(file).text()).isEqualTo("[{a=8}]");
  }
}

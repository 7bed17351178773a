package dev.inlay.itests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.ScanCounter;
import dev.inlay.testing.Outline;
import dev.inlay.testing.Variants;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** VARIANTs in Hive, as text and as types. */
class VariantsIT {
  private static final int ROWS = 2500;

  @TempDir Path lake;
  private Hive hive;

  @BeforeEach
  void connect() throws Exception {
    hive = new Hive();
  }

  @AfterEach
  void disconnect() throws SQLException {
    hive.close();
  }

  /** One file is DuckDB's. Two are parquet-java's, marked only as Spark 4.0 marks them. */
  private List<Object> write(Outline outline, Random random) throws Exception {
    List<Object> documents =
        Stream.generate(() -> outline.document(random))
            .filter(document -> document != null && Outline.suitsDuckDb(document))
            .limit(3 * ROWS)
            .toList();
    Path lines =
        Files.write(
            lake.resolve("json"), documents.stream().limit(ROWS).map(Outline::json).toList());
    Tables.write(
        "SELECT (row_number() OVER () - 1)::INT id, json::VARIANT v FROM read_ndjson_objects('%s')"
            .formatted(lines),
        lake.resolve("t/0"));
    for (int file = 1; file <= 2; file++) {
      MessageType schema =
          MessageTypeParser.parseMessageType(
              "message m { required int32 id; optional group v { %s } }"
                  .formatted(Variants.randomShredding(outline, random)));
      try (ParquetWriter<Group> writer =
          ExampleParquetWriter.builder(
                  new org.apache.hadoop.fs.Path(lake.resolve("t/" + file).toUri()))
              .withType(schema)
              .withExtraMetaData(
                  Map.of(
                      "org.apache.spark.version",
                      "4.0.0",
                      "org.apache.spark.sql.parquet.row.metadata",
                      "{\"name\":\"v\",\"type\":\"variant\"}"))
              .build()) {
        for (int id = file * ROWS; id < (file + 1) * ROWS; id++) {
          Group row = new SimpleGroup(schema).append("id", id);
          Variants.fill(row.addGroup("v"), documents.get(id));
          writer.write(row);
        }
      }
    }
    return documents;
  }

  @ParameterizedTest
  @CsvSource({"1, TEZ_VECTORS", "2, TEZ_VECTORS", "3, MR_VECTORS", "4, TEZ_ROWS", "5, FETCH"})
  void randomDocumentsReadAsTheirJsonDoes(int seed, Mode mode) throws Exception {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    Outline outline = Outline.ofPlainJson(random);
    List<Object> documents = write(outline, random);
    hive.create("as_text", "", lake.resolve("t"));
    hive.create("typed", "id int, v " + outline.type(), lake.resolve("t"));
    // Hive's own readers of text give the expected answers.
    List<String> texts = new ArrayList<>();
    List<String> records = new ArrayList<>();
    for (int id = 0; id < documents.size(); id++) {
      texts.add(id + "\1" + Outline.json(documents.get(id)));
      records.add(
          "{\"id\":%d,\"v\":%s}"
              .formatted(id, Outline.json(outline.asDeclared(documents.get(id)))));
    }
    hive.run(
        "CREATE EXTERNAL TABLE plain_text (id int, v string) LOCATION '%s'"
            .formatted(directoryOf("texts", texts)),
        "CREATE EXTERNAL TABLE plain_typed (id int, v %s) STORED AS JSONFILE LOCATION '%s'"
            .formatted(outline.type(), directoryOf("records", records)));

    assertSame(mode, "SELECT id FROM %s WHERE v IS NOT NULL", "as_text", "plain_text");
    assertSame(mode, "SELECT id, v FROM %s", "as_text", "plain_text");
    assertSame(mode, "SELECT id, v FROM %s", "typed", "plain_typed");
    assertSame(mode, "SELECT id, v.a FROM %s WHERE v.a IS NOT NULL", "typed", "plain_typed");
    assertSame(
        mode,
        "SELECT id, get_json_object(v, '$.a'), get_json_object(v, '$.userId.a'), get_json_object(v, '$.zeta[0].b2'),"
            + " get_json_object(v, '$.extra1'), get_json_object(v, '$.A') FROM %s",
        "as_text",
        "plain_text");
  }

  private Path directoryOf(String name, List<String> lines) throws IOException {
    return Files.write(Files.createDirectory(lake.resolve(name)).resolve("0"), lines).getParent();
  }

  private void assertSame(Mode mode, String query, String table, String plain) throws Exception {
    List<String> expected = hive.in(Mode.PLAIN_ROWS).rows(query.formatted(plain));
    Tables.assertSameRows(hive.in(mode).rows(query.formatted(table)), expected);
  }

  @Test
  void aPathOfTheTextReadsOnlyItsOwnColumns() throws Exception {
    String rows =
        "SELECT {o: {n: i % 5, text: md5(i::VARCHAR)}, text: md5(i::VARCHAR)}::VARIANT v FROM range(50000) t(i)";
    Path file = Tables.write(rows, lake.resolve("t/0"));
    hive.in(Mode.TEZ_VECTORS).create("t", "", file.getParent());
    String query =
        "SELECT get_json_object(v, '$.o.n'), count(*) FROM t GROUP BY get_json_object(v, '$.o.n')";

    assertThat(hive.rows(query))
        .containsExactly("0 10000", "1 10000", "2 10000", "3 10000", "4 10000");
    assertThat(hive.counter(ScanCounter.BYTES_READ)).isLessThan(Files.size(file) / 10);
    assertThat(hive.rows("SELECT sum(get_json_object(v, '$.o.n')), min(length(v)) FROM t"))
        .containsExactly("100000.0 97");
  }
}

package dev.inlay.itests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.ScanCounter;
import dev.inlay.sandbox.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Every type has the same values in Hive's vector mode, its row mode and its fetch task. */
class TypesIT {
  /** DuckDB's value, the declared type, and what Hive should print. */
  private static final String[][] TYPES = {
    {"true", "boolean", "TRUE"},
    {"(-128)::TINYINT", "tinyint", "-128"},
    {"255::UTINYINT", "smallint", "255"},
    {"4294967295::UINTEGER", "bigint", "4294967295"},
    {"18446744073709551615::UBIGINT", "decimal(20,0)", "18446744073709551615"},
    {"0.1::FLOAT", "float", "0.1"},
    {"1e300", "double", "1.0E300"},
    {"-0.05::DECIMAL(4,2)", "decimal(12,2)", "-0.05"},
    {"12345678901234567890123.45::DECIMAL(38,2)", "decimal(38,2)", "12345678901234567890123.45"},
    {"'é😀cd'", "varchar(2)", "é😀"},
    {"'ab  x'", "char(4)", "ab"},
    {"'abc'::BLOB", "binary", "abc"},
    {
      "UUID '00112233-4455-6677-8899-aabbccddeeff'",
      "string",
      "00112233-4455-6677-8899-aabbccddeeff"
    },
    {"TIME '07:00:00.25'", "string", "07:00:00.25"},
    {"DATE '1901-01-01'", "date", "1901-01-01"},
    {"TIMESTAMP_NS '1969-12-31 23:59:59.999999999'", "timestamp", "1969-12-31 23:59:59.999999999"},
    {"TIMESTAMPTZ '2020-07-01 07:00:00+00'", "timestamp", "2020-07-01 00:00:00"},
  };

  @TempDir static Path directory;
  private static Hive hive;

  private static String each(String template, String separator) {
    return IntStream.range(0, TYPES.length)
        .mapToObj(
            i ->
                template
                    .replace("#", "" + i)
                    .replace("$V", TYPES[i][0])
                    .replace("$T", TYPES[i][1])
                    .replace("$P", TYPES[i][2]))
        .collect(Collectors.joining(separator));
  }

  @BeforeAll
  static void createTable() throws Exception {
    hive = new Hive();
    Tables.write(
        "SELECT " + each("$V AS c#, [NULL, {v: map([1], [$V])}] AS deep#", ", "),
        directory.resolve("t/f"));
    hive.create(
        "t", each("c# $T, deep# array<struct<v:map<int,$T>>>", ", "), directory.resolve("t"));
  }

  @AfterAll
  static void disconnect() throws SQLException {
    hive.close();
  }

  @ParameterizedTest
  @EnumSource(names = {"FETCH", "TEZ_VECTORS", "TEZ_ROWS"})
  void atTheTopAndDeepDown(Mode mode) throws SQLException {
    assertThat(
            hive.in(mode)
                .rows(
                    "SELECT "
                        + each(
                            "cast(c# AS string), cast(deep#[1].v[1] AS string), deep#[0].v[1]",
                            ", ")
                        + " FROM t"))
        .containsExactly(each("$P $P NULL", " "));
    if (mode == Mode.TEZ_VECTORS) {
      assertThat(hive.counter(ScanCounter.VECTOR_BATCHES)).isPositive();
    }
  }

  /** The project's files from real writers, and those in ../shared if it is there. */
  static Stream<Path> files() throws IOException {
    List<Path> files = new ArrayList<>();
    for (String folder :
        List.of("inputformat/src/test/resources/writers", "../shared/parquet-testing")) {
      if (Files.isDirectory(Checkout.home().resolve(folder))) {
        try (Stream<Path> listing = Files.list(Checkout.home().resolve(folder))) {
          listing
              .filter(
                  file ->
                      file.toString().endsWith(".parquet") && !file.toString().contains("corrupt"))
              .sorted()
              .forEach(files::add);
        }
      }
    }
    return files.stream();
  }

  @ParameterizedTest
  @MethodSource("files")
  void vectorsAndRowsAgree(Path file, @TempDir Path table) throws Exception {
    Files.copy(file, table.resolve("f"));
    hive.run("DROP TABLE IF EXISTS f");
    hive.create("f", "", table);

    List<String> rows = hive.in(Mode.PLAIN_ROWS).rows("SELECT * FROM f");
    List<String> vectors = hive.in(Mode.TEZ_VECTORS).rows("SELECT * FROM f");
    assertThat(hive.counter(ScanCounter.VECTOR_BATCHES) > 0).isEqualTo(!rows.isEmpty());
    assertThat(vectors).isEqualTo(rows);
  }
}

package dev.inlay.harness.queries;

import static dev.inlay.harness.queries.Scalar.BIGINT;
import static dev.inlay.harness.queries.Scalar.BINARY;
import static dev.inlay.harness.queries.Scalar.BOOLEAN;
import static dev.inlay.harness.queries.Scalar.CHAR;
import static dev.inlay.harness.queries.Scalar.DATE;
import static dev.inlay.harness.queries.Scalar.DOUBLE;
import static dev.inlay.harness.queries.Scalar.FLOAT;
import static dev.inlay.harness.queries.Scalar.INT;
import static dev.inlay.harness.queries.Scalar.MONEY;
import static dev.inlay.harness.queries.Scalar.PRECISE;
import static dev.inlay.harness.queries.Scalar.SMALLINT;
import static dev.inlay.harness.queries.Scalar.STRING;
import static dev.inlay.harness.queries.Scalar.TIMESTAMP;
import static dev.inlay.harness.queries.Scalar.TINYINT;
import static dev.inlay.harness.queries.Scalar.VARCHAR;
import static dev.inlay.harness.queries.Scalar.WIDE;
import static java.util.stream.Collectors.joining;

import dev.inlay.harness.DuckDb;
import dev.inlay.harness.Planning;
import dev.inlay.harness.Session;
import dev.inlay.harness.queries.Type.ListOf;
import dev.inlay.harness.queries.Type.MapOf;
import dev.inlay.harness.queries.Type.StructOf;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The tables that generated queries read: {@code facts}, of several batches from three writers,
 * {@code dims}, which is small enough for any join, and two views.
 *
 * <p>Both have a unique {@code id}, the {@link #COLUMNS}, and {@link #LONG_LIST}.
 */
final class SampleTables {
  /** The database in which the tables are as a user would declare them. */
  static final String USUAL = "usual";

  /** The database in which the same tables are read without skipping. */
  static final String UNSKIPPED = "unskipped";

  static final int DIMS = 24;

  static final StructOf ITEM =
      new StructOf(
          new Value("sku", STRING),
          new Value("qty", INT),
          new Value("price", MONEY),
          new Value("sold", BOOLEAN));

  /** Its elements are never NULL, since row mode's {@code inline} throws on those. */
  static final ListOf PAYMENTS =
      new ListOf(
          new StructOf(
              new Value("payer", STRING),
              new Value("amount", MONEY),
              new Value("codes", new ListOf(INT))));

  /** Mostly empty, but a few rows have more elements than a batch has rows. */
  static final Value LONG_LIST = new Value("long_list", new ListOf(INT));

  private static final List<Value> STORED = stored();

  /** The stored columns, and then the path fields. */
  static final List<Value> COLUMNS =
      Stream.concat(STORED.stream(), Stream.of(new Value("part", STRING), new Value("shard", INT)))
          .toList();

  /** The columns of the view {@code sales}, beside its {@code id} and {@code place}. */
  static final List<Value> SALES =
      Stream.concat(Stream.of(new Value("sale", ITEM)), COLUMNS.stream()).toList();

  private static final List<String> VIEWS =
      List.of(
          "CREATE VIEW sales AS SELECT f.*, place, sale FROM facts f LATERAL VIEW posexplode(items) x AS place, sale",
          "CREATE VIEW recent AS SELECT * FROM facts WHERE id % 5 > 0 AND (shard > 1 OR size(items) > 1)");

  private SampleTables() {}

  private static List<Value> stored() {
    List<Value> columns = new ArrayList<>();
    for (Scalar type : Scalar.values()) {
      String name = type.name().toLowerCase(Locale.ROOT);
      columns.add(new Value("a_" + name, type));
      columns.add(new Value(name + "_list", new ListOf(type)));
    }
    StructOf spot = new StructOf(new Value("city", VARCHAR), new Value("lat", DOUBLE));
    StructOf visit =
        new StructOf(
            new Value("seen", TIMESTAMP),
            new Value("pages", new ListOf(SMALLINT)),
            new Value("costs", new MapOf(STRING, PRECISE)));
    columns.addAll(
        List.of(
            new Value("item", ITEM),
            new Value("items", new ListOf(ITEM)),
            new Value("visits", new ListOf(visit)),
            new Value("payments", PAYMENTS),
            new Value("grid", new ListOf(new ListOf(INT))),
            new Value("labels", new MapOf(STRING, STRING)),
            new Value("stock", new MapOf(INT, ITEM)),
            new Value("words", new MapOf(BIGINT, new ListOf(STRING))),
            new Value("rates", new MapOf(DOUBLE, FLOAT)),
            new Value("dues", new MapOf(DATE, WIDE)),
            new Value("bands", new MapOf(MONEY, TINYINT)),
            new Value(
                "buyer",
                new StructOf(
                    new Value("code", CHAR),
                    new Value("token", BINARY),
                    new Value("member", BOOLEAN),
                    new Value("spot", spot),
                    new Value("scores", new ListOf(INT))))));
    return List.copyOf(columns);
  }

  /** Writes the files below a directory, and creates both databases. */
  static void create(Session hive, Path lake) throws IOException, SQLException {
    List<Value> all = Stream.concat(Stream.of(LONG_LIST), STORED.stream()).toList();
    // Rows from before some columns were added.
    List<Value> older =
        all.stream().filter(c -> !c.sql().matches("a_int|money_list|item")).toList();
    String plain = "PARQUET_VERSION v2, DICTIONARY_SIZE_LIMIT 0, COMPRESSION zstd";
    try (DuckDb duckDb = new DuckDb()) {
      write(duckDb, all, 0, 2200, lake.resolve("facts/part=a/shard=1"), "ROW_GROUP_SIZE 2048");
      write(duckDb, all, 2200, 2500, lake.resolve("facts/part=ab/shard=2"), plain);
      write(duckDb, all, 2500, 2900, lake.resolve("for_hive"), plain);
      write(
          duckDb,
          older,
          2900,
          2950,
          lake.resolve("facts/part=__HIVE_DEFAULT_PARTITION__/shard=2"),
          plain);
      write(duckDb, all, 0, DIMS / 2, lake.resolve("dims/part=a/shard=1"), "COMPRESSION snappy");
      write(duckDb, all, DIMS / 2, DIMS, lake.resolve("dims/part=b/shard=2"), plain);
    }

    hive.use(Planning.PLAIN_ROWS);
    String columns = declared(Stream.concat(Stream.of(LONG_LIST), COLUMNS.stream()).toList());
    for (String database : List.of(UNSKIPPED, USUAL)) {
      hive.run("CREATE DATABASE " + database);
      hive.run("USE " + database);
      String[] properties =
          database.equals(USUAL) ? new String[0] : new String[] {"'inlay.skipping'='false'"};
      hive.create("facts " + columns, lake.resolve("facts"), properties);
      hive.create("dims " + columns, lake.resolve("dims"), properties);
      for (String view : VIEWS) {
        hive.run(view);
      }
    }
    // Hive's own writer is parquet-java, with older forms of lists, decimals and timestamps.
    hive.create("for_hive " + declared(all), lake.resolve("for_hive"));
    hive.run(
        "CREATE EXTERNAL TABLE by_hive %s STORED AS PARQUET LOCATION '%s'"
            .formatted(declared(all), lake.resolve("facts/part=b/shard=3")));
    hive.run("INSERT INTO by_hive SELECT * FROM for_hive");
  }

  private static String declared(List<Value> columns) {
    return columns.stream()
        .map(column -> column.sql() + " " + column.type().sql())
        .collect(joining(", ", "(id int, ", ")"));
  }

  private static void write(
      DuckDb duckDb, List<Value> columns, int firstId, int endId, Path directory, String options)
      throws IOException, SQLException {
    duckDb.copy(
        SampleRows.query(columns, firstId, endId),
        Files.createDirectories(directory).resolve("rows.parquet"),
        "FORMAT parquet, " + options);
  }
}

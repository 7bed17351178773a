package dev.inlay.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Statements that would change the files of a table with path fields. */
class NothingLostIT {
  @TempDir Path lake;
  private Hive hive;
  private Path root;
  private Path incoming;

  @BeforeEach
  void createTable() throws Exception {
    root = lake.resolve("t");
    Tables.write("SELECT 1 AS id", root.resolve("dt=1/a.parquet"));
    Tables.write("SELECT 2 AS id", root.resolve("dt=2/b.parquet"));
    incoming = Tables.write("SELECT 9 AS id", lake.resolve("incoming/f.parquet"));
    hive = new Hive();
    hive.create("t", "id int, dt string", root);
  }

  @AfterEach
  void disconnect() throws SQLException {
    hive.close();
  }

  private void assertRefused(String statement, String reason) throws Exception {
    List<String> before = Tables.files(lake);
    assertThatThrownBy(() -> hive.run(statement), statement).hasMessageContaining(reason);
    assertThat(Tables.files(lake)).as(statement).isEqualTo(before);
  }

  @ParameterizedTest
  @EnumSource(names = {"TEZ_VECTORS", "TEZ_ROWS", "MR_ROWS"})
  void overwritesWithNoRowsAreRefused(Mode mode) throws Exception {
    hive.in(mode).run("CREATE EXTERNAL TABLE nothing (id int, dt string) STORED AS PARQUET");

    for (String rows :
        List.of(
            "SELECT * FROM nothing",
            "SELECT * FROM t LIMIT 0",
            "SELECT id, max(dt) FROM nothing GROUP BY id")) {
      List<String> before = Tables.files(lake);
      Throwable refusal = catchThrowable(() -> hive.run("INSERT OVERWRITE TABLE t " + rows));

      assertThat(refusal).as(rows).isInstanceOf(SQLException.class);
      // A failed MR job tells the client only its return code.
      assertThat(mode == Mode.MR_ROWS ? hive.serverLog() : refusal.getMessage())
          .as(rows)
          .contains(hive.database() + ".t is read-only");
      assertThat(Tables.files(lake)).as(rows).isEqualTo(before);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"TEZ_VECTORS", "TEZ_ROWS"})
  void loadsAreRefused(Mode mode) throws Exception {
    hive.in(mode);

    for (String load :
        List.of(
            "LOAD DATA INPATH '%s' INTO TABLE t",
            "LOAD DATA INPATH '%s' OVERWRITE INTO TABLE T",
            "-- nightly\n load data local inpath '%s' overwrite into table `%s`.`t`")) {
      assertRefused(load.formatted(incoming, hive.database()), "is read-only");
    }
    assertThat(hive.in(Mode.FETCH).rows("SELECT * FROM t")).containsExactly("1 1", "2 2");
  }

  @ParameterizedTest
  @EnumSource(names = {"TEZ_VECTORS", "TEZ_ROWS"})
  void otherWritesAreRefused(Mode mode) throws Exception {
    hive.in(mode).create("source", "id int, dt string", incoming.getParent());
    hive.run("EXPORT TABLE source TO '" + lake.resolve("export") + "'");

    assertRefused("IMPORT TABLE t FROM '" + lake.resolve("export") + "'", "not compatible");
    assertRefused("TRUNCATE TABLE t", "Cannot truncate non-managed table");
    assertRefused("ALTER TABLE t CONCATENATE", "Concatenate");
    assertRefused("DELETE FROM t", "update or delete");
    assertRefused(
        "CREATE EXTERNAL TABLE c" + Hive.INLAY + "LOCATION '" + root + "' AS SELECT 1 AS id",
        "non-empty directory");
    assertRefused("CREATE EXTERNAL TABLE c" + Hive.INLAY + "AS SELECT 1 AS id", "is read-only");
    assertRefused("ALTER TABLE t SET TBLPROPERTIES ('EXTERNAL'='FALSE')", "at least one column");
    assertThat(hive.rows("SHOW TABLES")).containsExactly("source", "t");

    hive.run("DROP TABLE t PURGE");
    assertThat(Tables.duckDb("SELECT id FROM '" + root + "/*/*.parquet'"))
        .containsExactly("1", "2");
  }

  @Test
  void hookRefusesAForcedTruncate() throws Exception {
    hive.in(Mode.TEZ_VECTORS);

    assertRefused("TRUNCATE TABLE t FORCE", "is read-only");
  }

  @ParameterizedTest
  @EnumSource(names = {"TEZ_VECTORS", "TEZ_ROWS"})
  void importIntoATableThatLooksEmptyIsRefused(Mode mode) throws Exception {
    hive.in(mode).create("source", "id int, dt string", incoming.getParent());
    // Hive takes a directory for empty if every name in it starts with an underscore.
    Tables.write("SELECT 3 AS id", lake.resolve("hidden/_dt=1/c.parquet"));
    hive.create("hidden", "id int, dt string", lake.resolve("hidden"));
    hive.run("EXPORT TABLE source TO '" + lake.resolve("export") + "'");

    // Hive swallows the SerDe's refusal, and then finds no columns.
    assertRefused("IMPORT TABLE hidden FROM '" + lake.resolve("export") + "'", "not compatible");
  }

  @ParameterizedTest
  @EnumSource(names = {"TEZ_VECTORS", "TEZ_ROWS"})
  void partitionOfATableWithInlaysOutputFormatTakesNoLoad(Mode mode) throws Exception {
    hive.in(mode)
        .run(
            "CREATE EXTERNAL TABLE p (id int) PARTITIONED BY (dt string)%sLOCATION '%s'"
                .formatted(Hive.INLAY, root),
            "ALTER TABLE p ADD PARTITION (dt='1')");

    assertRefused(
        "LOAD DATA INPATH '" + incoming + "' OVERWRITE INTO TABLE p PARTITION (dt='1')",
        "is read-only");
    hive.run("ANALYZE TABLE p PARTITION (dt='1') COMPUTE STATISTICS");
  }

  /** Keeps the list in docs/moving.md true: none of these consults the table's format. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "TRUNCATE TABLE t FORCE",
        "TRUNCATE TABLE purged",
        "DROP TABLE purged",
        "DROP DATABASE ${db} CASCADE",
        "INSERT OVERWRITE DIRECTORY '${root}' SELECT 1"
      })
  void withoutTheHookHiveObeysAnOrderToDelete(String order) throws Exception {
    hive.in(Mode.TEZ_ROWS).create("purged", "id int", root, "'external.table.purge'='true'");

    hive.run("SET hivevar:db=" + hive.database(), "SET hivevar:root=" + root, order);
    assertThat(root.resolve("dt=1/a.parquet")).doesNotExist();
  }
}

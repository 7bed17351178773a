package dev.inlay.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.harness.Planning;
import dev.inlay.harness.TestRedactor;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What a statement does is found from its parse tree, however it is written. */
class StatementFormsIT {
  @TempDir Path lake;
  private Hive hive;
  private String load;

  @BeforeEach
  void createTable() throws Exception {
    Tables.write("SELECT 1 AS id", lake.resolve("t/dt=1/a.parquet"));
    Path incoming = Tables.write("SELECT 9 AS id", lake.resolve("incoming/f.parquet"));
    load = "LOAD DATA LOCAL INPATH '" + incoming + "' OVERWRITE INTO TABLE ";
    hive = new Hive();
    hive.create("t", "id int, dt string", lake.resolve("t"));
  }

  @AfterEach
  void disconnect() throws SQLException {
    hive.close();
  }

  private void assertRefused(String statement) throws Exception {
    List<String> before = Tables.files(lake);
    assertThatThrownBy(() -> hive.run(statement), statement).hasMessageContaining("is read-only");
    assertThat(Tables.files(lake)).as(statement).isEqualTo(before);
  }

  @ParameterizedTest
  @EnumSource(names = {"HOOK", "NO_HOOK"})
  void everySpellingOfLoadIsRefused(Planning planning) throws Exception {
    hive.with(planning).run("SET hivevar:verb=/* a */ load");

    assertRefused("/* SELECT */ -- x\n /* y */" + load + "t");
    assertRefused(load.replace(" DATA ", "/* x */DATA\n") + "`" + hive.database() + "` . `T`");
    assertRefused(load.replace("LOAD", "${verb}") + "t");
    assertRefused("EXPLAIN ANALYZE " + load + "t");
    assertRefused(
        "/* x */ CREATE EXTERNAL TABLE c" + Hive.INLAY + "AS SELECT /*+ MAPJOIN(t) */ id FROM t");

    // Hive shows the SerDe this property in place of the table's name.
    hive.run("ALTER TABLE t SET TBLPROPERTIES ('name'='Events')");
    assertRefused(load + "t");
  }

  @ParameterizedTest
  @CsvSource({"HOOK, <hidden>", "NO_HOOK, <hidden>", "NO_HOOK, SELECT 1"})
  void redactedLoadIsRefusedAndQueriesRun(Planning planning, String shown) throws Exception {
    hive.with(planning);
    redactAs(shown);

    assertRefused(load + "t");
    assertThat(hive.rows("SELECT * FROM t")).containsExactly("1 1");
  }

  @Test
  void hookLetsARedactedCreateInferItsColumns() throws Exception {
    hive.with(Planning.HOOK);
    redactAs("<hidden>");

    hive.create("inferred", "", lake.resolve("t"));
    assertThat(hive.rows("SELECT id, dt FROM inferred")).containsExactly("1 1");
  }

  private void redactAs(String shown) throws SQLException {
    hive.run(
        "SET test.redacted.text=" + shown,
        "SET hive.exec.query.redactor.hooks=" + TestRedactor.class.getName());
  }

  @ParameterizedTest
  @EnumSource(names = {"HOOK", "NO_HOOK"})
  void wordsInCommentsAndStringsDecideNothing(Planning planning) throws Exception {
    hive.with(planning);

    assertThat(hive.rows("/* LOAD DATA */ SELECT id, 'LOAD' FROM t")).containsExactly("1 LOAD");
    hive.run(
        "/* x */ CREATE EXTERNAL TABLE copied STORED AS ORC AS SELECT * FROM t",
        "EXPLAIN CREATE EXTERNAL TABLE explained" + Hive.INLAY + "LOCATION '" + lake + "/t'",
        "CREATE EXTERNAL TABLE b (id int) CLUSTERED BY (id) INTO 2 BUCKETS STORED AS TEXTFILE",
        "ALTER TABLE b /* not 'dev.inlay.hive.InlaySerDe' */ SET FILEFORMAT PARQUET");
    assertThat(hive.rows("SELECT * FROM copied")).containsExactly("1 1");
  }

  @ParameterizedTest
  @EnumSource(names = {"HOOK", "NO_HOOK"})
  void loadFindsThePartitionsOfAWritableTable(Planning planning) throws Exception {
    Tables.write("SELECT 7 AS id, 'x' AS dt", lake.resolve("rows/f.parquet"));
    String writable =
        Hive.INLAY.replace(
            "dev.inlay.hive.InlayOutputFormat",
            "org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat");

    hive.with(planning)
        .run(
            "CREATE EXTERNAL TABLE p (id int) PARTITIONED BY (dt string)" + writable,
            "LOAD DATA INPATH '" + lake + "/rows' INTO TABLE p");
    assertThat(hive.rows("SELECT * FROM p")).containsExactly("7 x");
  }

  @Test
  void hookSeesAMoveWhoseClassIsWrittenInParts() throws Exception {
    hive.with(Planning.HOOK)
        .run("CREATE EXTERNAL TABLE b (id int) CLUSTERED BY (id) INTO 2 BUCKETS STORED AS PARQUET");

    assertThatThrownBy(() -> hive.run("ALTER TABLE b SET SERDE 'dev.inlay.hive.''InlaySerDe'"))
        .hasMessageContaining("is bucketed");
  }
}

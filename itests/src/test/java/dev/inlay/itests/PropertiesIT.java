package dev.inlay.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.harness.Planning;
import dev.inlay.harness.TestRedactor;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A property that Inlay would ignore is refused when it is set. */
class PropertiesIT {
  private static final String MISSPELT = "'inlay.require.partition.filters'='true'";
  private static final Map<String, String> REASONS =
      Map.of(
          MISSPELT,
          "The nearest is inlay.require.partition.filter",
          "'INLAY.skipping'='false'",
          "The nearest is inlay.skipping",
          "'inlay.filter'='id > 1'",
          "has no effect on a table",
          "'inlay.require.partition.filter'='yes'",
          "Set it to true or false",
          "'parquet.column.index.access'='1'",
          "Set it to true or false",
          "'inlay.layout'='year/month'",
          "one name for each directory");

  @TempDir Path lake;
  private Hive hive;

  @BeforeEach
  void createTable() throws Exception {
    Tables.write("SELECT 1 AS id", lake.resolve("dt=1/a.parquet"));
    hive = new Hive();
    hive.create("t", "id int, dt string", lake);
  }

  @AfterEach
  void disconnect() throws SQLException {
    hive.close();
  }

  /** Without the hook, Hive puts the reason for refusing an ALTER only in the statement's log. */
  private void assertRefused(String statement, String reason) {
    assertThatThrownBy(() -> hive.run(statement), statement)
        .satisfies(
            error -> assertThat(error.getMessage() + hive.log()).as(statement).contains(reason));
  }

  @ParameterizedTest
  @EnumSource(names = {"HOOK", "NO_HOOK"})
  void createAndAlterAreRefused(Planning planning) throws SQLException {
    List<String> before = hive.with(planning).lines("SHOW CREATE TABLE t");
    String create = "CREATE EXTERNAL TABLE n (id int)" + Hive.INLAY;

    REASONS.forEach(
        (property, reason) -> {
          assertRefused(create + "TBLPROPERTIES (" + property + ")", reason);
          assertRefused(
              create.replace(" STORED", " WITH SERDEPROPERTIES (" + property + ") STORED"), reason);
          assertRefused("ALTER TABLE t SET TBLPROPERTIES (" + property + ")", reason);
          assertRefused("ALTER TABLE t SET SERDEPROPERTIES (" + property + ")", reason);
        });
    hive.run("SET hive.table.parameters.default=inlay.skiping=false");
    assertRefused(create, "The nearest is inlay.skipping");

    assertThat(hive.rows("SHOW TABLES")).containsExactly("t");
    assertThat(hive.lines("SHOW CREATE TABLE t")).isEqualTo(before);
  }

  @Test
  void hookRefusesOptionsOutsideTables() throws SQLException {
    String guard = "('inlay.require.partition.filter'='true')";
    hive.with(Planning.HOOK)
        .run(
            "CREATE EXTERNAL TABLE p (id int) PARTITIONED BY (dt string) STORED AS PARQUET",
            "ALTER TABLE p ADD PARTITION (dt='1')",
            "ALTER TABLE p SET TBLPROPERTIES " + guard);

    assertRefused(
        "ALTER TABLE p PARTITION (dt='1') SET SERDEPROPERTIES " + guard, "on a partition");
    assertRefused("CREATE VIEW v TBLPROPERTIES " + guard + " AS SELECT * FROM t", "on a view");
    assertRefused(
        "ALTER DATABASE " + hive.database() + " SET DBPROPERTIES " + guard, "on a database");
    assertRefused("ALTER TABLE p SET TBLPROPERTIES ('inlay.writeable'='true')", "inlay.writable");
  }

  @ParameterizedTest
  @EnumSource(names = {"HOOK", "NO_HOOK"})
  void tableWithSuchAKeyDoesNotMove(Planning planning) throws SQLException {
    hive.run(
        "CREATE EXTERNAL TABLE stock (id int) STORED AS PARQUET TBLPROPERTIES (" + MISSPELT + ")");

    hive.with(planning);
    assertRefused("ALTER TABLE stock SET SERDE 'dev.inlay.hive.InlaySerDe'", "The nearest is");
  }

  @ParameterizedTest
  @EnumSource(names = {"HOOK", "NO_HOOK"})
  void storedKeyOnlyWarnsAndCanBeRemoved(Planning planning) throws SQLException {
    // With no hook and no text to read, nothing checks a statement, as in earlier releases.
    hive.run(
        "SET test.redacted.text=<hidden>",
        "SET hive.exec.query.redactor.hooks=" + TestRedactor.class.getName());
    hive.create("mended", "id int", lake, MISSPELT);
    hive.create("dropped", "id int", lake, MISSPELT);
    hive.with(planning).run("SET hive.exec.query.redactor.hooks=");

    assertThat(hive.rows("SELECT id FROM mended")).containsExactly("1");
    assertThat(hive.log()).contains("Warning", "inlay.require.partition.filters");

    hive.run(
        "ALTER TABLE mended SET TBLPROPERTIES ('inlay.skipping'='false')",
        "ALTER TABLE mended UNSET TBLPROPERTIES ('inlay.require.partition.filters')",
        "DROP TABLE dropped");
    assertThat(hive.rows("SELECT id FROM mended")).containsExactly("1");
    assertThat(hive.log()).doesNotContain("Warning");
    assertThat(hive.rows("SHOW TABLES")).containsExactly("mended", "t");
  }
}

package dev.inlay.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.harness.Planning;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the hook does for CREATE TABLE and UPDATE COLUMNS. */
class DefinitionsIT {
  @TempDir Path lake;
  private Path root;
  private Hive hive;

  @BeforeEach
  void connect() throws Exception {
    root = lake.resolve("t");
    Tables.write("SELECT 1 id, [{a: 1}] items, 'x' kind", root.resolve("dt=1/f"));
    Tables.write(
        "SELECT 3000000000 id, [{b: 'y', a: 2, \"+1\": 7}] items, true flag",
        root.resolve("dt=2/f"));
    hive = new Hive().in(Mode.TEZ_VECTORS);
  }

  @AfterEach
  void disconnect() throws SQLException {
    hive.close();
  }

  private List<String> columns() throws SQLException {
    return hive.lines("DESCRIBE t").stream().map(String::strip).toList();
  }

  @Test
  void storedAsInlayStandsForTheThreeClasses() throws SQLException {
    hive.run("create external table t (id bigint, dt int) stored as inlay location '" + root + "'");

    assertThat(hive.rows("SELECT * FROM t")).containsExactly("1 1", "3000000000 2");
    assertThat(String.join("", hive.lines("SHOW CREATE TABLE t")))
        .contains("InlaySerDe", "InlayInputFormat", "InlayOutputFormat");
  }

  @Test
  void aTableThatMovesToInlayKeepsItsWriter() throws SQLException {
    hive.run(
        "CREATE EXTERNAL TABLE t (id int) STORED AS PARQUET TBLPROPERTIES ('inlay.writable'='true')",
        "ALTER TABLE t SET FILEFORMAT INLAY",
        "INSERT INTO t VALUES (4)");

    assertThat(hive.rows("SELECT sum(id) FROM t")).containsExactly("4");
    assertThat(hive.readByInlay()).isTrue();
  }

  @Test
  void createWarnsOfWhatWouldReadAsNothing() throws Exception {
    hive.create("t", "id bigint, flag boolean, dt int", root);
    assertThat(hive.log()).doesNotContain("Warning");

    hive.create("misspelt", "id bigint, flag boolean, `day` int", root);
    assertThat(hive.log()).contains("Warning", "declares [day]", "path fields are [dt]");

    hive.create("nothing", "id int", Files.createDirectory(lake.resolve("nothing")));
    assertThat(hive.log()).contains("Warning", "no data files").doesNotContain("inlay.glob");

    hive.create("globbed", "id int", root.resolve("dt=*"));
    assertThat(hive.log()).contains("Warning", "no data files", "inlay.glob");
    assertThatThrownBy(() -> hive.create("inferred", "", root.resolve("dt=*")))
        .hasMessageContaining("inlay.glob");
  }

  @Test
  void warningsComeOnlyOnceTheStatementRuns() throws SQLException {
    String create = "CREATE EXTERNAL TABLE t (`day` int) STORED AS INLAY LOCATION '" + root + "'";

    assertThat(hive.explain(create) + hive.log()).doesNotContain("[dt]");
    hive.run(create);
    assertThat(hive.log()).contains("[dt]");
  }

  @Test
  void inferenceLeavesOutAFieldThatHiveCannotName() throws SQLException {
    hive.with(Planning.NO_HOOK).create("t", "", root);

    assertThat(hive.log()).contains("Left out `items`.`+1`");
    assertThat(hive.rows("SELECT items FROM t"))
        .containsExactly("[{\"a\":1,\"b\":null}]", "[{\"a\":2,\"b\":\"y\"}]");
  }

  @Test
  void updateColumnsAddsAndWidensAndKeepsTheRest() throws Exception {
    hive.create(
        "t",
        "dt int COMMENT 'day', id int, items array<struct<a:bigint>>, kind varchar(9), gone int",
        root);
    Path other = Tables.write("SELECT 2 AS salary", lake.resolve("other/f")).getParent();
    hive.run("ALTER TABLE t SET TBLPROPERTIES ('location'='file:" + other + "')");

    hive.run("ALTER TABLE t UPDATE COLUMNS");

    assertThat(hive.log())
        .contains("Added column flag boolean", "Changed column id bigint", "`+1`");
    assertThat(columns())
        .containsExactly(
            "dt int day",
            "id bigint",
            "items array<struct<a:bigint,b:string>>",
            "kind varchar(9)",
            "gone int",
            "flag boolean");
    assertThat(hive.rows("SELECT id, items[0].b, flag FROM t WHERE dt = 2"))
        .containsExactly("3000000000 y true");
  }

  @Test
  void updateColumnsSaysWhyItChangesNothing() throws SQLException {
    hive.create("t", "id int", root, "'parquet.column.index.access'='true'");

    assertThatThrownBy(() -> hive.run("ALTER TABLE t UPDATE COLUMNS"))
        .hasMessageContaining("by position");
    hive.with(Planning.NO_HOOK).run("ALTER TABLE t UPDATE COLUMNS");
    assertThat(hive.log()).contains("Warning", "InlayHook");
    assertThat(columns()).containsExactly("id int");
  }
}

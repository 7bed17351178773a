package dev.inlay.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Columns are inferred from the LOCATION clause, and from no other path. */
class InferenceIT {
  @TempDir Path lake;
  private Hive hive;
  private Path own;
  private Path other;

  @BeforeEach
  void connect() throws Exception {
    own = Tables.write("SELECT 1 AS id", lake.resolve("own dir/f.parquet")).getParent();
    other = Tables.write("SELECT 2 AS salary", lake.resolve("other/f.parquet")).getParent();
    hive = new Hive();
  }

  @AfterEach
  void disconnect() throws SQLException {
    hive.close();
  }

  @ParameterizedTest
  @EnumSource(names = {"TEZ_VECTORS", "TEZ_ROWS"})
  void locationPropertyIsNotFollowed(Mode mode) throws SQLException {
    String property = "('location'='file:" + other + "')";
    String create = "CREATE EXTERNAL TABLE t" + Hive.INLAY;
    String located = create + "LOCATION '" + own + "'";
    hive.in(mode);

    for (String statement :
        List.of(
            located + " TBLPROPERTIES " + property,
            located.replace(" STORED", " WITH SERDEPROPERTIES " + property + " STORED"))) {
      assertThatThrownBy(() -> hive.run(statement), statement)
          .hasMessageContaining("a property named 'location'");
    }
    assertThatThrownBy(() -> hive.run(create + "TBLPROPERTIES " + property))
        .hasMessageContaining("give CREATE TABLE a LOCATION");
    hive.run("SET hive.table.parameters.default=location=" + other);
    assertThatThrownBy(() -> hive.run(located)).hasMessageContaining("a property named 'location'");
    assertThat(hive.rows("SHOW TABLES")).isEmpty();
  }

  @Test
  void laterPropertyChangesNeitherColumnsNorRows() throws SQLException {
    hive.in(Mode.FETCH).create("t", "", own);
    hive.run("ALTER TABLE t SET TBLPROPERTIES ('location'='file:" + other + "')");

    assertThat(hive.lines("DESCRIBE t")).map(String::strip).containsExactly("id int");
    assertThat(hive.rows("SELECT * FROM t")).containsExactly("1");
  }

  @ParameterizedTest
  @EnumSource(names = {"TEZ_VECTORS", "TEZ_ROWS"})
  void commentsAroundTheStatementChangeNothing(Mode mode) throws SQLException {
    hive.in(mode)
        .run(
            "/* job 12 */ CREATE /* LOCATION '%s' */ EXTERNAL TABLE t%sLOCATION /* mine */ '%s'"
                .formatted(other, Hive.INLAY, own));

    assertThat(hive.lines("DESCRIBE t")).map(String::strip).containsExactly("id int");
  }

  @Test
  void everySpellingOfTheClauseIsAccepted() throws SQLException {
    hive.run("SET hivevar:lake=" + lake);
    List<String> spellings =
        List.of("'file://" + own + "/'", "\"file:" + own + "\"", "'${lake}/other/../own dir'");

    for (String location : spellings) {
      hive.run("-- new\ncreate temporary external table `t`" + Hive.INLAY + "location " + location);
      assertThat(hive.rows("SELECT id FROM t")).as(location).containsExactly("1");
      hive.run("DROP TABLE t");
    }
  }
}

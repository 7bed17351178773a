package dev.inlay.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.harness.HiveServer;
import dev.inlay.harness.HiveVersion;
import dev.inlay.harness.Session;
import dev.inlay.harness.SetUp;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A real transactional table, whose directories still hold rows that were overwritten. */
class TransactionalTest {
  /** In test mode, Hive 3's metastore creates its own transaction tables. */
  private static final Map<String, String> TRANSACTIONS =
      Map.of(
          "hive.in.test", "true",
          "hive.support.concurrency", "true",
          "hive.txn.manager", "org.apache.hadoop.hive.ql.lockmgr.DbTxnManager");

  private static final String TO_INLAY =
      "ALTER TABLE t SET FILEFORMAT INPUTFORMAT 'dev.inlay.hive.InlayInputFormat' OUTPUTFORMAT"
          + " 'org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat'"
          + " SERDE 'dev.inlay.hive.InlaySerDe'";

  @Test
  void isRefusedByNameAndLeftWhole() throws Exception {
    Path files = Build.newDirectory("transactional");
    try (HiveServer server =
            Build.hive(HiveVersion.HIVE_3_1, launcher -> launcher.settings(TRANSACTIONS));
        Session hive = server.connect(SetUp.ADD_JAR_AND_HOOK, "tez")) {
      hive.run(
          "CREATE TABLE t (id int) STORED AS PARQUET LOCATION '%s' TBLPROPERTIES".formatted(files)
              + " ('transactional'='true', 'transactional_properties'='insert_only',"
              + " 'inlay.writable'='true')");
      hive.run("INSERT INTO t VALUES (1)");
      hive.run("INSERT OVERWRITE TABLE t VALUES (2)");

      assertThatThrownBy(() -> hive.run(TO_INLAY)).hasMessageContaining("is transactional");
      hive.create("over_its_files (id int)", files);
      assertThatThrownBy(() -> hive.run("SELECT id FROM over_its_files"))
          .hasMessageContaining("transactional Hive table");

      hive.run("SET hive.semantic.analyzer.hook=");
      hive.run(TO_INLAY);
      for (String query : List.of("SELECT id FROM t", "SELECT sum(id) FROM t")) {
        assertThatThrownBy(() -> hive.run(query), query).hasMessageContaining("is transactional");
      }
      hive.run("ALTER TABLE t SET FILEFORMAT PARQUET");
      assertThat(hive.rows("SELECT id FROM t")).containsExactly("2");
    }
  }
}

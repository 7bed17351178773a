package dev.inlay.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.harness.DuckDb;
import dev.inlay.harness.HiveServer;
import dev.inlay.harness.HiveVersion;
import dev.inlay.harness.SetUp;
import java.net.URI;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestReporter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The core of the suite through S3A, and what a scan costs in requests. */
class S3Test extends CoreSuite {
  /** The end of the file, and then the footer. */
  private static final int FOOTER_REQUESTS = 2;

  private static final int SMALL_FILES = 12;

  /** Enough to be more than the end that is read of a large file. */
  private static final int SMALL_ROWS = 4000;

  private final Configuration conf = new Configuration();
  private ObjectStore store;
  private FileSystem bucket;
  private HiveServer server;

  @BeforeAll
  void start() throws Exception {
    store = new ObjectStore();
    store.settings().forEach(conf::set);
    bucket = FileSystem.get(URI.create(ObjectStore.BUCKET), conf);
    try (Stream<java.nio.file.Path> all = Files.walk(Lake.root())) {
      for (java.nio.file.Path file : all.filter(Files::isRegularFile).toList()) {
        bucket.copyFromLocalFile(
            new Path(file.toUri()), new Path("/tables/" + Lake.root().relativize(file)));
      }
    }
    server = Build.hive(HiveVersion.HIVE_4_0, launcher -> launcher.settings(store.settings()));
    open(server, SetUp.ADD_JAR_AND_HOOK, "tez", ObjectStore.BUCKET + "/tables");
  }

  @AfterAll
  void stop() throws Exception {
    server.close();
    store.close();
  }

  /** Columns a and b are large, and lie between id and c. */
  @ParameterizedTest(name = "{0}: {1} for a row group")
  @CsvSource({"'id,a,b,c', 1", "id, 1", "'id,c', 2"})
  void getRequests(String columns, long perRowGroup, TestReporter reporter) throws Exception {
    Configuration job = new Configuration(conf);
    job.set("inlay.columns", columns);
    Scan scan = new Scan(job, new Path(lake, "wide"));
    long before = getRequests();
    long headsBefore = count("action_http_head_request");

    assertThat(scan.ids()).isEqualTo(Scan.idsBelow(Lake.WIDE_ROWS));

    long requests = getRequests() - before;
    reporter.publishEntry("GET requests", Long.toString(requests));
    assertThat(requests).isBetween(1L, FOOTER_REQUESTS + perRowGroup * Lake.WIDE_ROW_GROUPS);
    assertThat(count("action_http_head_request")).isEqualTo(headsBefore);
    assertThat(count("stream_read_vectored_operations")).isPositive();
  }

  @Test
  void aSmallFileCostsOneRequest() throws Exception {
    Scan scan = new Scan(conf, smallFiles("whole"));
    long before = count("store_io_request");

    assertThat(scan.ids()).isEqualTo(Scan.idsBelow(SMALL_FILES * SMALL_ROWS));
    assertThat(count("store_io_request") - before).isEqualTo(SMALL_FILES);
  }

  /** No request checks the listing before the file is read. */
  @ParameterizedTest
  @ValueSource(ints = {0, SMALL_ROWS / 2, SMALL_ROWS * 2})
  void aFileThatChangesAfterTheListingIsNamed(int rows) throws Exception {
    Path table = smallFiles("changed-" + rows);
    Scan scan = new Scan(conf, table);
    bucket.delete(new Path(table, "5.parquet"), false);
    if (rows > 0) {
      write(new Path(table, "5.parquet"), 0, rows);
    }

    assertThatThrownBy(scan::ids).hasMessageContainingAll("5.parquet", "after it was listed");
  }

  private Path smallFiles(String name) throws Exception {
    Path table = new Path(ObjectStore.BUCKET + "/" + name);
    for (int i = 0; i < SMALL_FILES; i++) {
      write(new Path(table, i + ".parquet"), i * SMALL_ROWS, SMALL_ROWS);
    }
    return table;
  }

  private void write(Path file, int firstId, int rows) throws Exception {
    java.nio.file.Path local = Build.newDirectory("object").resolve("0.parquet");
    try (DuckDb duckDb = new DuckDb()) {
      duckDb.copy(
          "(SELECT range + %d id, md5(range::VARCHAR) s FROM range(%d))".formatted(firstId, rows),
          local,
          "FORMAT parquet");
    }
    bucket.copyFromLocalFile(new Path(local.toUri()), file);
  }

  private long count(String statistic) {
    return bucket.getStorageStatistics().getLong(statistic);
  }

  private long getRequests() {
    return count("action_http_get_request");
  }
}

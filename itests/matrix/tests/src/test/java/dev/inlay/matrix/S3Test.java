package dev.inlay.matrix;

import static org.assertj.core.api.Assertions.assertThat;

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
import org.junit.jupiter.api.TestReporter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The core of the suite through S3A, and what a scan costs in requests. */
class S3Test extends CoreSuite {
  /** The end of the file, and then the footer. */
  private static final int FOOTER_REQUESTS = 2;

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

    assertThat(scan.ids()).isEqualTo(Scan.idsBelow(Lake.WIDE_ROWS));

    long requests = getRequests() - before;
    reporter.publishEntry("GET requests", Long.toString(requests));
    assertThat(requests).isBetween(1L, FOOTER_REQUESTS + perRowGroup * Lake.WIDE_ROW_GROUPS);
  }

  private long getRequests() {
    return bucket.getStorageStatistics().getLong("action_http_get_request");
  }
}

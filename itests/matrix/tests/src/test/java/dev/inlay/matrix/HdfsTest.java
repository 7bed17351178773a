package dev.inlay.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.mapred.InputSplit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The MapReduce format on HDFS, and what it does when HDFS fails it. */
class HdfsTest {
  private Hdfs hdfs;

  @BeforeAll
  void start() throws Exception {
    hdfs = new Hdfs();
  }

  @AfterAll
  void stop() {
    hdfs.close();
  }

  @Test
  void splitsFollowBlocksAndCarryHosts() throws Exception {
    Scan scan = new Scan(new Configuration(), hdfs.table("wide"));

    assertThat(scan.splits()).hasSizeGreaterThan(2);
    for (InputSplit split : scan.splits()) {
      assertThat(split.getLocations()).containsExactly("127.0.0.1");
    }
    assertThat(scan.ids()).isEqualTo(Scan.idsBelow(Lake.WIDE_ROWS));
  }

  @Test
  void progressFollowsTheRows() throws Exception {
    List<Float> reported = new ArrayList<>();

    new Scan(oneSplit(), hdfs.table("wide")).ids((rows, progress) -> reported.add(progress));

    assertThat(reported).isSorted();
    assertThat(reported.get(0)).isLessThan(0.15f);
    assertThat(reported.get(Lake.WIDE_ROWS / 2)).isBetween(0.4f, 0.65f);
    assertThat(reported.get(Lake.WIDE_ROWS - 1)).isBetween(0.85f, 1f);
  }

  /** Whichever DataNode the client prefers, one of the two runs loses it. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void survivesALostDataNode(int lost) throws Exception {
    try (Hdfs failing = new Hdfs()) {
      List<Long> ids =
          new Scan(oneSplit(), failing.table("wide"))
              .ids(
                  (rows, progress) -> {
                    if (rows == 100) {
                      failing.cluster().stopDataNode(lost);
                    }
                  });

      assertThat(failing.cluster().getDataNodes()).hasSize(1);
      assertThat(ids).isEqualTo(Scan.idsBelow(Lake.WIDE_ROWS));
    }
  }

  @Test
  void namesTheFileWhenEveryDataNodeIsLost() throws Exception {
    try (Hdfs failing = new Hdfs()) {
      Configuration conf = oneSplit();
      conf.setBoolean("fs.hdfs.impl.disable.cache", true);
      conf.setInt("dfs.client.retry.window.base", 10);
      Scan scan = new Scan(conf, failing.table("wide"));

      assertThatIOException()
          .isThrownBy(
              () ->
                  scan.ids(
                      (rows, progress) -> {
                        if (rows == 100) {
                          failing.cluster().shutdownDataNodes();
                        }
                      }))
          .withMessageContaining("wide/part.parquet");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"dt=d1", "dt=d1/data_0.parquet"})
  void namesWhatVanishedAfterTheListing(String name) throws Exception {
    Path table = hdfs.table("events");
    Scan scan = new Scan(new Configuration(), table);

    assertThat(hdfs.files().delete(new Path(table, name), true)).isTrue();

    assertThatIOException().isThrownBy(scan::ids).withMessageContaining(name);
  }

  @Test
  void namesAnUnreadableDirectory() throws Exception {
    Path table = hdfs.table("events");
    hdfs.files().setPermission(new Path(table, "dt=d1"), new FsPermission("000"));

    assertThatIOException()
        .isThrownBy(() -> new Scan(new Configuration(), table).ids())
        .withMessageContaining("dt=d1")
        .withMessageContaining("Permission denied");
  }

  private static Configuration oneSplit() {
    Configuration conf = new Configuration();
    conf.setLong("mapreduce.input.fileinputformat.split.minsize", 1L << 30);
    return conf;
  }
}

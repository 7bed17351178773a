package dev.inlay.internal.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.mapreduce.InlayBatchInputFormat;
import dev.inlay.testing.ParquetJava;
import dev.inlay.testing.Scan;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.parquet.example.data.Group;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SplitsTest {
  private static final String MAX_SIZE = "mapreduce.input.fileinputformat.split.maxsize";

  @TempDir Path table;

  @ParameterizedTest
  @ValueSource(ints = {97, 1000, 4096, 30_000})
  void eachRowOfALargeFileIsReadOnce(int splitSize) throws IOException {
    ParquetJava.write(
        table.resolve("k=1/f"),
        "required int64 id;",
        builder -> builder.withRowGroupRowCountLimit(700),
        LongStream.range(0, 10_000)
            .<Consumer<Group>>mapToObj(id -> row -> row.add("id", id))
            .toList());
    Scan scan = Scan.of(table).with(MAX_SIZE, splitSize);

    assertThat(scan.splits()).hasSizeGreaterThan(2);
    assertThat(scan.rows())
        .isEqualTo(LongStream.range(0, 10_000).mapToObj(id -> List.of(id, "1")).toList());
  }

  @Test
  void rangesOfOneFileRefuseAnotherVersionOfIt() throws IOException {
    Path file = table.resolve("f");
    ParquetJava.writeIds(file, 1);
    Files.setLastModifiedTime(file, FileTime.fromMillis(1_700_000_000_250L));
    long length = Files.size(file);
    Scan scan = Scan.of(table);
    InlaySplit whole = scan.splits().get(0);
    List<InlaySplit> parts = scan.with(MAX_SIZE, 100).splits();
    assertThat(parts).hasSizeGreaterThan(1);

    Files.setLastModifiedTime(file, FileTime.fromMillis(1_700_000_000_000L));
    assertThat(parts.stream().mapToLong(part -> sumOfIds(scan, part)).sum())
        .as("with the same time in whole seconds")
        .isEqualTo(1);

    Files.delete(file);
    ParquetJava.writeIds(file, 2);
    assertThat(file).hasSize(length);
    for (InlaySplit part : parts) {
      assertThatThrownBy(() -> sumOfIds(scan, part))
          .hasMessageContaining(file + ": it was modified after it was listed");
    }
    assertThat(sumOfIds(scan, whole)).isEqualTo(2);
  }

  private static long sumOfIds(Scan scan, InlaySplit split) {
    try (JobReader reader = new JobScan(scan.conf()).open(split)) {
      long sum = 0;
      while (reader.next()) {
        long[] ids = ((LongColumnVector) reader.batch().cols[0]).vector;
        sum += LongStream.of(ids).limit(reader.batch().size).sum();
      }
      return sum;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void smallFilesShareASplitOnlyWithinTheirLeaf() throws IOException {
    for (int id = 0; id < 6; id++) {
      ParquetJava.writeIds(table.resolve("k=" + id / 3 + "/f" + id), id);
    }
    ParquetJava.writeIds(table.resolve("k=0/f0-no-rows"));
    List<InputSplit> splits =
        new InlayBatchInputFormat().getSplits(Job.getInstance(Scan.of(table).conf()));

    assertThat(splits)
        .map(split -> ((InlaySplit) split).partition().values())
        .containsExactly(List.of("0"), List.of("1"));
    assertThat(((InlaySplit) splits.get(0)).getLocations()).containsExactly("localhost");
    assertThat(Scan.of(table).text()).isEqualTo("[0, 0] [1, 0] [2, 0] [3, 1] [4, 1] [5, 1]");
  }

  @Test
  void declaredSchemaNeedsNoFooterToPlan() throws IOException {
    Files.writeString(table.resolve("f"), "not yet Parquet");

    assertThat(Scan.of(table).schema("id int").splits()).hasSize(1);
  }

  @Test
  void progressRisesToOne() throws IOException {
    ParquetJava.writeIds(table.resolve("a"), LongStream.range(0, 3000).toArray());
    ParquetJava.writeIds(table.resolve("b"), LongStream.range(0, 3000).toArray());
    Scan scan = Scan.of(table);

    List<Float> progress = new ArrayList<>();
    try (JobReader reader = new JobScan(scan.conf()).open(scan.splits().get(0))) {
      do {
        progress.add(reader.progress());
      } while (reader.next());
    }
    assertThat(progress)
        .hasSize(7)
        .isSorted()
        .doesNotHaveDuplicates()
        .startsWith(0f)
        .contains(0.5f)
        .endsWith(1f);
  }
}

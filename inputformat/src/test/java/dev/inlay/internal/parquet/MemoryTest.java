package dev.inlay.internal.parquet;

import static dev.inlay.testing.RawFile.concat;
import static dev.inlay.testing.RawFile.ints;
import static dev.inlay.testing.RawFile.runs;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.scan.JobReader;
import dev.inlay.internal.scan.JobScan;
import dev.inlay.internal.vector.Vectors;
import dev.inlay.mapreduce.InlayRowInputFormat;
import dev.inlay.testing.RawFile;
import dev.inlay.testing.RawFile.Page;
import dev.inlay.testing.Scan;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Memory follows the batch, not the file. */
class MemoryTest {
  private static final int MB = 1 << 20;

  private Path file;

  @BeforeEach
  void nameFile(@TempDir Path directory) {
    assertThat(Runtime.getRuntime().maxMemory())
        .as("the heap that the build sets")
        .isLessThanOrEqualTo(256L * MB);
    file = directory.resolve("t.parquet");
  }

  /** A page of a repeated required field: rows of one length, in which every value is the same. */
  private static Page page(int rows, int length, byte[] value) {
    int[] repetition =
        IntStream.range(0, rows).flatMap(row -> IntStream.of(1, 0, length - 1, 1)).toArray();
    return Page.data(
        rows * length,
        Encoding.PLAIN,
        runs(repetition),
        runs(rows * length, 1),
        concat(Collections.nCopies(rows * length, value).toArray(byte[][]::new)));
  }

  @Test
  void gigabyteRowGroupOfWideNestedData() throws IOException {
    int leaves = 80;
    int pages = 13;
    int rowsPerPage = 1024;
    byte[] number = ints(3, 0);
    byte[] text = concat(ints(4), "text".getBytes(UTF_8));
    StringBuilder fields = new StringBuilder();
    List<List<Page>> chunks = new ArrayList<>();
    List<List<Page>> kinds = new ArrayList<>();
    for (byte[] value : List.of(number, text)) {
      // Like a real writer's, each chunk starts with a full dictionary that it then gives up.
      kinds.add(
          Stream.concat(
                  Stream.of(
                      Page.dictionary(
                          MB / 8,
                          concat(Collections.nCopies(MB / 8, value).toArray(byte[][]::new)))),
                  Collections.nCopies(pages, page(rowsPerPage, 128, value)).stream())
              .toList());
    }
    for (int leaf = 0; leaf < leaves; leaf++) {
      fields.append(
          leaf % 2 == 0
              ? "required int64 f%d;".formatted(leaf)
              : "required binary f%d (STRING);".formatted(leaf));
      chunks.add(kinds.get(leaf % 2));
    }
    RawFile.write(
        file,
        "repeated group s {" + fields + "}",
        (long) pages * rowsPerPage,
        CompressionCodec.UNCOMPRESSED,
        chunks);
    assertThat(Files.size(file)).isGreaterThan(1024L * MB);

    LongAdder sum = new LongAdder();
    Scan.of(file)
        .forEachBatch(
            batch -> {
              ListColumnVector lists = (ListColumnVector) batch.cols[0];
              ColumnVector[] vectors = ((StructColumnVector) lists.child).fields;
              sum.add(
                  Arrays.stream(
                          ((LongColumnVector) vectors[leaves - 2]).vector, 0, lists.childCount)
                      .sum());
              sum.add(
                  Arrays.stream(
                          ((BytesColumnVector) vectors[leaves - 1]).length, 0, lists.childCount)
                      .sum());
            });
    assertThat(sum.sum()).isEqualTo((3L + 4) * 128 * rowsPerPage * pages);
  }

  @Test
  void batchesShrinkWhereRowsAreHugeAndGrowBack() throws IOException {
    Page small = page(5000, 2, concat(ints(1), new byte[1]));
    Page huge = page(1, 2, concat(ints(MB), new byte[MB]));
    List<Page> pages = new ArrayList<>(List.of(small));
    pages.addAll(Collections.nCopies(200, huge));
    pages.add(small);
    RawFile.write(
        file, "repeated binary b;", 10_200, CompressionCodec.UNCOMPRESSED, List.of(pages));

    List<Integer> sizes = new ArrayList<>();
    Scan.of(file).forEachBatch(batch -> sizes.add(batch.size));
    assertThat(sizes.stream().mapToInt(size -> size).sum()).isEqualTo(10_200);
    assertThat(sizes).startsWith(1024).containsSequence(1, 1, 1);
    assertThat(sizes.get(sizes.size() - 2)).isEqualTo(1024);
  }

  /** Each column has the numbers of the rows, as the given type. */
  @ParameterizedTest
  @CsvSource({"bigint,100", "string,100", "decimal(30),100", "bigint,1500"})
  void tenThousandColumns(String type, int rows) throws IOException {
    int columns = 10_000;
    Page page =
        Page.data(rows, Encoding.PLAIN, runs(rows, 1), ints(IntStream.range(0, rows).toArray()));
    RawFile.write(
        file,
        IntStream.range(0, columns).mapToObj("optional int32 c%d;"::formatted).collect(joining()),
        rows,
        CompressionCodec.UNCOMPRESSED,
        Collections.nCopies(columns, List.of(page)));

    List<String> last = new ArrayList<>();
    Scan.of(file)
        .schema(
            IntStream.range(0, columns).mapToObj(i -> "c" + i + " " + type).collect(joining(",")))
        .forEach(new InlayRowInputFormat(), row -> last.add(String.valueOf(row.get(columns - 1))));
    assertThat(last).isEqualTo(IntStream.range(0, rows).mapToObj(String::valueOf).toList());
  }

  @Test
  void aVectorOfBytesTakesItsBufferOnlyToCopyAValue() {
    BytesColumnVector text = (BytesColumnVector) Vectors.create(DataType.of(Kind.STRING), 2);
    text.reset();
    assertThat(text.bufferSize()).isZero();

    text.setVal(1, "text".getBytes(UTF_8));
    assertThat(text.toString(1)).isEqualTo("text");
  }

  @Test
  void steadyStateAllocatesNothingForABatch() throws IOException {
    int rows = 200_000;
    RawFile.write(
        file,
        "repeated int64 n; repeated binary s;",
        rows,
        CompressionCodec.UNCOMPRESSED,
        List.of(
            List.of(page(rows, 4, ints(1, 0))),
            List.of(page(rows, 4, concat(ints(2), new byte[2])))));
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();

    Scan scan = Scan.of(file);
    try (JobReader reader = new JobScan(scan.conf()).open(scan.splits().get(0))) {
      for (int batch = 0; batch < 10; batch++) {
        assertThat(reader.next()).isTrue();
      }
      int batches = 0;
      long before = threads.getCurrentThreadAllocatedBytes();
      while (batches < 150 && reader.next()) {
        batches++;
      }
      long allocated = threads.getCurrentThreadAllocatedBytes() - before;
      assertThat(batches).isEqualTo(150);
      // The smallest object has 16 bytes.
      assertThat(allocated).isLessThan(16L * batches);
    }
  }
}

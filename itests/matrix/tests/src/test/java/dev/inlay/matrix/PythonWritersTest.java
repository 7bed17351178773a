package dev.inlay.matrix;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.mapred.InlayRowInputFormat;
import dev.inlay.row.InlayRow;
import dev.inlay.row.ValueView;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random filters on random tables from pyarrow and Polars, with skipping on and off. */
class PythonWritersTest {
  private static final int SEEDS = Integer.getInteger("seeds", 5);
  private static final Path SCRIPT =
      Path.of(
          System.getProperty("inlay.home"),
          "itests/matrix/tests/src/test/resources/random_tables.py");

  @TempDir Path directory;

  @Test
  void pyarrow() throws IOException, InterruptedException {
    checkTablesFrom("pyarrow");
  }

  @Test
  void polars() throws IOException, InterruptedException {
    checkTablesFrom("polars");
  }

  private void checkTablesFrom(String writer) throws IOException, InterruptedException {
    for (int seed = 0; seed < SEEDS; seed++) {
      Path file = directory.resolve(writer + seed + ".parquet");
      JobConf job = new JobConf();
      FileInputFormat.setInputPaths(job, file.toUri().toString());
      for (String line : write(writer, seed, file)) {
        String[] filterAndIds = line.split("\t", -1);
        job.set("inlay.filter", filterAndIds[0]);
        Map<Long, List<Object>> found = read(job, true);
        String query = file.getFileName() + " where " + filterAndIds[0];

        assertThat(found.keySet().toString().equals(filterAndIds[1]))
            .as("the ids written to %s", query)
            .isTrue();
        assertThat(found.equals(read(job, false))).as("the same rows of %s", query).isTrue();
      }
    }
  }

  private static List<String> write(String writer, int seed, Path file)
      throws IOException, InterruptedException {
    Process python =
        new ProcessBuilder(
                System.getenv("PYTHON"), SCRIPT.toString(), writer, "" + seed, file.toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    List<String> lines = new String(python.getInputStream().readAllBytes(), UTF_8).lines().toList();
    assertThat(python.waitFor()).isZero();
    assertThat(lines).isNotEmpty();
    return lines;
  }

  /** The values of each row that matches, by its id. */
  private static Map<Long, List<Object>> read(JobConf job, boolean skipping) throws IOException {
    job.setBoolean("inlay.skipping", skipping);
    InlayRowInputFormat format = new InlayRowInputFormat();
    Map<Long, List<Object>> rows = new LinkedHashMap<>();
    for (InputSplit split : format.getSplits(job, 1)) {
      try (RecordReader<NullWritable, InlayRow> reader =
          format.getRecordReader(split, job, Reporter.NULL)) {
        for (InlayRow row = reader.createValue(); reader.next(NullWritable.get(), row); ) {
          assertThat(rows.put(row.getLong("id"), copy(row))).isNull();
        }
      }
    }
    return rows;
  }

  private static List<Object> copy(ValueView view) {
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < view.size(); i++) {
      Object value = view.get(i);
      values.add(value instanceof ValueView nested ? copy(nested) : value);
    }
    return values;
  }
}

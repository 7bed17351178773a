package dev.inlay.internal.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.InlayException;
import dev.inlay.mapred.InlayRowInputFormat;
import dev.inlay.testing.ParquetJava;
import dev.inlay.testing.Scan;
import java.io.IOException;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** FileInputFormat.setInputPathFilter, in both APIs. */
class InputPathFilterTest {
  @TempDir static java.nio.file.Path lake;

  /** Rejects the names that match a pattern in the job's settings. */
  public static final class Rejecting extends Configured implements PathFilter {
    @Override
    public boolean accept(Path path) {
      return !path.getName().matches(getConf().get("rejected"));
    }
  }

  @BeforeAll
  static void writeTable() throws IOException {
    ParquetJava.writeIds(lake.resolve("t/dt=1/a"), 1);
    ParquetJava.writeIds(lake.resolve("t/dt=2/b"), 2);
    ParquetJava.writeIds(lake.resolve("t/dt=3/c"), 3);
  }

  private static Scan newApi(String input, String rejected) throws IOException {
    Job job = Job.getInstance();
    FileInputFormat.setInputPathFilter(job, Rejecting.class);
    return Scan.of(lake + "/" + input)
        .with("rejected", rejected)
        .with(
            FileInputFormat.PATHFILTER_CLASS,
            job.getConfiguration().get(FileInputFormat.PATHFILTER_CLASS));
  }

  @ParameterizedTest
  @CsvSource({
    "t, b, a c",
    "t, dt=[12], c",
    "t/*, dt=1|c, b",
    "t/*/*, a, b c",
    "t/*/*, t|dt=1, a b c",
    "t/dt=2, a, b"
  })
  void rejectedFilesAndDirectoriesAreNotRead(String input, String rejected, String files)
      throws IOException {
    Scan oldApi = Scan.of(lake + "/" + input).with("rejected", rejected);
    org.apache.hadoop.mapred.FileInputFormat.setInputPathFilter(oldApi.conf(), Rejecting.class);

    assertThat(newApi(input, rejected).splits())
        .extracting(split -> split.getPath().getName())
        .containsExactly(files.split(" ", -1));
    assertThat(new InlayRowInputFormat().getSplits(oldApi.conf(), 1))
        .extracting(split -> ((FileSplit) split).getPath().getName())
        .containsExactly(files.split(" ", -1));
  }

  @ParameterizedTest
  @CsvSource({"t, t", "t/dt=1/a, a", "t/*, dt=."})
  void rejectedInputIsAnErrorAsInHadoop(String input, String rejected) throws IOException {
    assertThatThrownBy(newApi(input, rejected)::splits)
        .isInstanceOf(InlayException.class)
        .hasMessageContainingAll(input, "input path filter");
  }
}

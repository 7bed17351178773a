package dev.inlay.internal.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.InlayException;
import dev.inlay.internal.ColonPaths;
import dev.inlay.testing.ParquetJava;
import dev.inlay.testing.Scan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.TimeZone;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Names and directories as real writers leave them. */
class WritersTreesTest {
  private static final String QUERY = "20260101_101500_00012_abcde";

  @TempDir Path lake;

  private void write(long id, String... names) throws IOException {
    for (String name : names) {
      ParquetJava.writeIds(lake.resolve(name), id);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2021-01-02%2003%3A04%3A06.000000Z",
        "2021-01-02%2003%3A04%3A06%2B00",
        "2021-01-02T03:04:06Z",
        "2021-01-01 22%3A04%3A06.000-0500",
        "2021-01-01 19:04:06-08",
        "2021-01-02 08:34:06+05:30",
        "2021-01-02 08:34:06 +0530",
        "2021-01-02 03:23:38+00:19:32",
        "2021-01-02 03:04:06.000 UTC",
        "2021-01-02 04:04:06 Europe%2FParis"
      })
  void timestampWithAZoneIsShownInTheJvmsZone(String value) throws IOException {
    write(1, "t/ts=" + value + "/f");
    write(2, "t/ts=2021-01-02 03:04:06/f");
    TimeZone original = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("Asia/Tokyo"));
    try {
      Scan scan = Scan.of(lake + "/t").with("inlay.filter", "ts > TIMESTAMP '2021-01-02 12:00:00'");

      assertThat(scan.with("inlay.columns", "id").text()).as("as a string").isEqualTo("[1]");
      assertThat(scan.with("inlay.columns", "ts").schema("ts timestamp").text())
          .isEqualTo("[2021-01-02T12:04:06]");
    } finally {
      TimeZone.setDefault(original);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"2021-01-02 03:04:06+25", "2021-01-02 03:04:06 Nowhere", "2021-01-02Z"})
  void unknownZoneIsAnError(String value) throws IOException {
    write(1, "t/ts=" + value + "/f");

    assertThatThrownBy(Scan.of(lake + "/t").schema("ts timestamp")::splits)
        .hasMessageContainingAll(value, "does not fit");
  }

  @Test
  void midnightInAnyZoneIsItsOwnDate() throws IOException {
    write(1, "t/d=2021-01-02 00:00:00+09/f");

    assertThat(Scan.of(lake + "/t").schema("d date").text()).isEqualTo("[2021-01-02]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "/h=09:00", "/*/*:11.parquet", "/h=09:00/09:23:11.parquet"})
  void colonsAreOrdinaryCharacters(String below) throws IOException {
    write(1, "a:b/h=09:00/09:23:11.parquet");
    Files.writeString(lake.resolve("a:b/h=09:00/.09:23:11.parquet.crc"), "crc");

    assertThat(Scan.of(lake + "/a:b" + below).text()).isEqualTo("[1, 09:00]");
    assertThat(
            Scan.of("viewfs://colons/up/" + lake.getFileName() + "/a:b" + below)
                .with("fs.viewfs.impl.disable.cache", true)
                .with("fs.viewfs.mounttable.colons.link./up", lake.getParent().toUri())
                .text())
        .isEqualTo("[1, 09:00]");
  }

  @ParameterizedTest
  @CsvSource({
    "09:23.parquet, , 09:23.parquet",
    "T09:23.parquet, , T09:23.parquet",
    "h=09:00/f, , h=09:00/f",
    "/t/a:b, , /t/a:b",
    "file:/t/a:b, file, /t/a:b",
    "s3a://bucket/a:b, s3a, /a:b"
  })
  void typedPathHasASchemeOnlyBeforeASlash(String text, String scheme, String path) {
    assertThat(ColonPaths.parse(text).toUri().getScheme()).isEqualTo(scheme);
    assertThat(ColonPaths.parse(text).toUri().getPath().replaceFirst("^\\./", "")).isEqualTo(path);
  }

  @ParameterizedTest
  @ValueSource(strings = {"t", "t/*", "t/*/*"})
  void partitionsThatWritersSetAsideAreSkipped(String input) throws IOException {
    write(1, "t/_year=2020/_temp_c=20/f");
    write(
        2,
        "t/_temp__year=2020_" + QUERY + "/_temp_c=20/f",
        "t/_year=2020/_temp__temp_c=20_" + QUERY + "/f",
        "t/_year=2020/_tmp._temp_c=20/f",
        "t/_year=2020/_task_tmp._temp_c=20/f",
        "t/_year=2020/_temp_c=20/_started=1");

    assertThat(Scan.of(lake + "/" + input).text()).isEqualTo("[1, 2020, 20]");
  }

  @Test
  void tableWithoutPathFieldsHidesEveryUnderscore() throws IOException {
    write(1, "t/f", "t/k=1/g", "t/_k=1/hidden", "t/_k=2");
    Table table =
        new Table(
            TableInput.ofLocation(new org.apache.hadoop.fs.Path(lake + "/t"), null),
            PathRules.withoutFields(),
            new Configuration());

    assertThat(table.list(DirectoryFilter.ALL).files())
        .extracting(file -> file.getPath().getName())
        .containsExactly("f", "g");
  }

  @ParameterizedTest
  @CsvSource({
    "dt=1/bucket-0/f, ''",
    "dt=1/bucket-0/f, dt=1",
    "dt=1/bucket-0/f, dt=*",
    "dt=1/bucket-0/f, */bucket-*",
    "dt=1/bucket-0/f, dt=1/bucket-0",
    "dt=1/bucket-0/f, dt=1/bucket-0/f",
    "bucket-12/f, bucket-12",
    "bucket-postpone/f, bucket-*",
    "data/dt=1/bucket-0/f, data"
  })
  void paimonIsRefusedFromAnyInput(String file, String input) throws IOException {
    write(1, "t/" + file);
    Scan scan = Scan.of(lake + "/t/" + input);
    assertThat(scan.rows()).as("buckets alone").hasSize(1);

    for (String metadata : new String[] {"schema/schema-0", "snapshot/snapshot-7"}) {
      Path evidence = lake.resolve("t/" + metadata);
      Files.createDirectories(evidence.getParent());
      Files.writeString(evidence, "{}");
      assertThatThrownBy(scan::splits)
          .isInstanceOf(InlayException.class)
          .hasMessageContainingAll("Paimon", evidence.getParent().toString());
      Files.delete(evidence);
    }
  }

  @Test
  void directoriesNamedLikePaimonsFilesAreRead() throws IOException {
    write(1, "t/snapshot/snapshot-1/f", "t/bucket-0/f");

    assertThat(Scan.of(lake + "/t").rows()).hasSize(2);
  }
}

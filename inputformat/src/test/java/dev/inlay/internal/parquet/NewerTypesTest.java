package dev.inlay.internal.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.testing.ParquetJava;
import dev.inlay.testing.RawFile;
import dev.inlay.testing.Scan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Types that Hive lacks, and encodings that Inlay does. */
class NewerTypesTest {
  private static final String POINT = "0101000000000000000000f03f0000000000000040";

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "binary b (GEOMETRY)",
        "binary b (GEOGRAPHY)",
        "binary b (BSON)",
        "fixed_len_byte_array(12) b (INTERVAL)"
      })
  void readAsTheirBytesWhateverTheBoundsSay(String column) throws IOException {
    String hex = column.contains("INTERVAL") ? "010000000200000003000000" : POINT;
    Binary value = Binary.fromConstantByteArray(HexFormat.of().parseHex(hex));
    Binary text = Binary.fromString("twelve bytes");
    Path file =
        ParquetJava.write(
            directory.resolve("t"),
            "optional " + column + ";",
            row -> row.add("b", value),
            row -> row.add("b", text));
    byte[] bound = "zzzzzzzzzzzz".getBytes(UTF_8);
    RawFile.editFooter(
        file,
        footer ->
            footer
                .row_groups
                .get(0)
                .columns
                .get(0)
                .meta_data
                .setStatistics(
                    new Statistics().setMin_value(bound).setMax_value(bound).setNull_count(0)));

    assertThat(Scan.of(file).columns()).hasToString("struct<b:binary>");
    assertThat(Scan.of(file).rows()).first().isEqualTo(List.of(hex));
    assertThat(Scan.of(file).schema("b string").with("inlay.filter", "b = 'twelve bytes'").text())
        .isEqualTo("[twelve bytes]");
  }

  @ParameterizedTest
  @CsvSource({"10, the encoding ALP", "33, the encoding number 33"})
  void anUnknownEncodingIsRefusedByNameWhereItIsRead(int number, String name) throws IOException {
    Path file =
        ParquetJava.write(
            directory.resolve("t"),
            "required double d; required int32 id;",
            builder -> builder.withDictionaryEncoding(false).withByteStreamSplitEncoding(true),
            List.of(row -> row.append("d", 1.5).append("id", 7)));
    // In Thrift's compact form, the field after the first says BYTE_STREAM_SPLIT, in the page's
    // header and in the footer's counts.
    String bytes = Files.readString(file, ISO_8859_1);
    String field = "\u0015" + (char) (2 * 9) + "\u0015";
    assertThat(bytes.split(field, -1).length).isGreaterThan(2);
    Files.writeString(
        file, bytes.replace(field, "\u0015" + (char) (2 * number) + "\u0015"), ISO_8859_1);

    assertThat(Scan.of(file).with("inlay.columns", "id").text()).isEqualTo("[7]");
    assertThatThrownBy(Scan.of(file)::rows).hasMessageContainingAll("column d", name);
  }
}

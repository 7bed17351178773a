package dev.inlay.internal.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.ScanCounter;
import dev.inlay.testing.ParquetJava;
import dev.inlay.testing.RawFile;
import dev.inlay.testing.Scan;
import dev.inlay.testing.Variants;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VariantTest {
  private static final String ENCODED = "required binary metadata; optional binary value;";
  private static final String SHREDDED =
      ENCODED
          + " optional group typed_value { required group id { optional binary value; optional int64 typed_value; }"
          + " required group text { optional binary value; optional binary typed_value (STRING); } }";

  @TempDir Path directory;

  private Path write(String columns, Object... documents) throws IOException {
    return ParquetJava.write(
        directory.resolve(UUID.randomUUID().toString()),
        "optional group v (VARIANT(1)) { " + columns + " }",
        builder -> builder.withRowGroupRowCountLimit(5000),
        Arrays.stream(documents)
            .<Consumer<Group>>map(each -> row -> Variants.fill(row.addGroup("v"), each))
            .toList());
  }

  private Path writeBytes(byte[] metadata, byte[] value) throws IOException {
    return ParquetJava.write(
        directory.resolve("bytes"),
        "optional group v (VARIANT(1)) { " + ENCODED + " }",
        row ->
            row.addGroup("v")
                .append("metadata", Binary.fromConstantByteArray(metadata))
                .append("value", Binary.fromConstantByteArray(value)));
  }

  @Test
  void aShreddedPartIsReadAloneAndSkips() throws IOException {
    Object[] documents =
        LongStream.range(0, 20_000)
            .mapToObj(
                id ->
                    id % 50 == 3
                        ? Map.of("rest", 1L)
                        : Map.of(
                            "id",
                            id,
                            "text",
                            new UUID(id * 977, id).toString(),
                            "rest",
                            new UUID(id, 31 * id).toString()))
            .toArray();
    Path file = write(SHREDDED, documents);
    Scan ids =
        Scan.of(file)
            .schema("v struct<id:bigint,text:string,rest:string>")
            .with("inlay.columns", "v.id");

    assertThat(ids.count(ScanCounter.BYTES_READ)).isLessThan(Files.size(file) / 5);
    assertThat(ids.with("inlay.filter", "v.id = 7000").text()).isEqualTo("[[7000]]");
    assertThat(ids.count(ScanCounter.ROW_GROUPS_SKIPPED)).isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {ENCODED, SHREDDED})
  void aPartThatCannotConvertIsAnError(String columns) throws IOException {
    Map<Object, String> types =
        Map.of(
            Map.of("id", "secret"),
            "struct<id:bigint>",
            Map.of("id", 300L),
            "struct<id:tinyint>",
            Map.of("text", "secret"),
            "struct<text:array<int>>",
            Map.of("id", List.of()),
            "struct<id:bigint>",
            Map.of("id", 1L),
            "array<int>",
            "secret",
            "struct<id:bigint>");
    for (Map.Entry<Object, String> each : types.entrySet()) {
      Path file = write(columns, each.getKey());

      assertThatThrownBy(Scan.of(file).schema("v " + each.getValue())::rows)
          .hasMessageContainingAll(file.toString(), "column v", "Declare")
          .hasMessageNotContaining("secret");
    }
  }

  @Test
  void twoSpellingsOfOneFieldAreAnError() throws IOException {
    Scan scan = Scan.of(write(ENCODED, Map.of("id", 1L, "ID", 2L)));

    assertThat(scan.schema("v map<string,int>").text()).isEqualTo("[{ID=2, id=1}]");
    assertThatThrownBy(scan.schema("v struct<id:int>")::rows)
        .hasMessageContaining("two members named id");
  }

  @Test
  void theStoredGroupReadsAsAStruct() throws IOException {
    Scan scan = Scan.of(write(ENCODED, true)).schema("v struct<metadata:binary,value:binary>");

    assertThat(scan.text()).isEqualTo("[[010000, 04]]");
    assertThat(
            scan.with("inlay.columns", "v.value")
                .with("inlay.filter", "v.value IS NOT NULL")
                .text())
        .isEqualTo("[[04]]");
  }

  @Test
  void onlyTheUsedMemberOfTheTextIsRead() throws IOException {
    Path file =
        write(
            SHREDDED,
            Map.of("id", 1L, "text", "a", "o", Map.of("p", 1L, "q", 2L)),
            List.of(Map.of("id", 2L, "x", 3L), 4L));

    assertThat(Scan.of(file).with("inlay.columns", "v[$]['id'],v[$]['o']['q']").text())
        .isEqualTo("[{\"id\":1,\"o\":{\"q\":2}}] [[{\"id\":2},4]]");
  }

  @Test
  void nestingHasALimit() throws IOException {
    assertThat(Scan.of(writeBytes(RawFile.bytes(1, 0, 0), arrays(1000))).text())
        .hasSize(2 * 1000 + 6);
    Files.delete(directory.resolve("bytes"));
    Path deeper = writeBytes(RawFile.bytes(1, 0, 0), arrays(50_000));

    assertThatThrownBy(Scan.of(deeper)::rows)
        .hasMessageContainingAll(deeper.toString(), "column v", "limit of 1000 levels");
  }

  /** Arrays of one element, one inside another, around a null. */
  private static byte[] arrays(int depth) {
    ByteBuffer bytes = ByteBuffer.allocate(10 * depth + 1).order(ByteOrder.LITTLE_ENDIAN);
    for (int left = depth - 1; left >= 0; left--) {
      bytes.put((byte) 0x0f).put((byte) 1).putInt(0).putInt(10 * left + 1);
    }
    return bytes.array();
  }

  /** Both members of each object are the same bytes, so that the text would double 60 times. */
  @Test
  @Timeout(60)
  void membersThatShareTheirBytesReachTheLimitOfARow() throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(10 * 60 + 1).order(ByteOrder.LITTLE_ENDIAN);
    for (int left = 59; left >= 0; left--) {
      bytes.put(RawFile.bytes(0x06, 2, 0, 1, 0, 0, 0, 0)).putShort((short) (10 * left + 1));
    }
    Path file = writeBytes(RawFile.bytes(1, 2, 0, 1, 2, 'a', 'b'), bytes.array());

    assertThatThrownBy(Scan.of(file)::rows).hasMessageContainingAll("column v", "The limit is");
  }
}

package dev.inlay.internal.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.InlayException;
import dev.inlay.testing.ParquetJava;
import dev.inlay.testing.RawFile;
import dev.inlay.testing.Scan;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each stored type, as its own Hive type and as the others that it converts to. */
class TypesTest {
  @TempDir Path directory;

  /** The value at the top, and in a struct in a list. */
  private Path write(String stored, String value) throws IOException {
    String field = "optional " + stored.replaceFirst("( |$)", " v ") + ";";
    return ParquetJava.write(
        directory.resolve("t.parquet"),
        field + " repeated group deep {" + field + "}",
        row -> {
          add(row, stored, value);
          row.addGroup("deep");
          add(row.addGroup("deep"), stored, value);
        });
  }

  private static void add(Group group, String stored, String value) {
    switch (stored.split("[ (]", -1)[0]) {
      case "boolean" -> group.add("v", Boolean.parseBoolean(value));
      case "int32" -> group.add("v", Integer.parseInt(value));
      case "int64" -> group.add("v", Long.parseLong(value));
      case "float" -> group.add("v", Float.parseFloat(value));
      case "double" -> group.add("v", Double.parseDouble(value));
      default ->
          group.add(
              "v",
              value.startsWith("0x")
                  ? Binary.fromConstantByteArray(
                      java.util.HexFormat.of().parseHex(value.substring(2)))
                  : Binary.fromString(value));
    }
  }

  private static Scan declaring(Path file, String type) {
    return Scan.of(file).schema("v " + type + ", deep array<struct<v:" + type + ">>");
  }

  private static String bothPlaces(String value) {
    return "[" + value + ", [[null], [" + value + "]]]";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      int32 (INTEGER(8,true))   | -128 | tinyint | -128
      int32 (INT_16)            | -32768 | smallint | -32768
      int32 (UINT_8)            | 255 | smallint | 255
      int32 (INTEGER(16,false)) | 65535 | int | 65535
      int32 (UINT_32)           | -1 | bigint | 4294967295
      int64 (UINT_64)           | -1 | decimal(20,0) | 18446744073709551615
      fixed_len_byte_array(2) (FLOAT16) | 0x00c1 | float | -2.5
      fixed_len_byte_array(2) (FLOAT16) | 0x0100 | float | 5.9604645E-8
      fixed_len_byte_array(2) (FLOAT16) | 0x00fc | float | -Infinity
      int32 (DECIMAL(5,2))      | -5 | decimal(5,2) | -0.05
      int64 (DECIMAL(18,18))    | 999999999999999999 | decimal(18,18) | 0.999999999999999999
      binary (DECIMAL(4,1))     | 0xffffffffffffffffff85 | decimal(4,1) | -12.3
      binary (DECIMAL(19,0))    | 0x8000000000000000 | decimal(19,0) | -9223372036854775808
      binary (DECIMAL(38,38))   | 0x01 | decimal(38,38) | 1E-38
      fixed_len_byte_array(16) (DECIMAL(38,0)) | 0x4b3b4ca85a86c47a098a223fffffffff | decimal(38,0) | 99999999999999999999999999999999999999
      binary (DECIMAL(50,1))    | 0x010000000000000000000000000000000000 | string | 8711228593176024664662389950253266213273.6
      int32 (DATE)              | -719162 | date | 0001-01-01
      int32 (TIME(MILLIS,true)) | 25200250 | string | 07:00:00.25
      int64 (TIME(NANOS,false)) | 1 | string | 00:00:00.000000001
      int64 (TIMESTAMP(MILLIS,false)) | -1 | timestamp | 1969-12-31T23:59:59.999
      int64 (TIMESTAMP(MICROS,false)) | -1 | timestamp | 1969-12-31T23:59:59.999999
      int64 (TIMESTAMP(NANOS,false))  | -9223372036854775808 | timestamp | 1677-09-21T00:12:43.145224192
      binary (ENUM)             | RED | string | RED
      binary (JSON)             | {} | string | {}
      binary (BSON)             | 0x0500000000 | binary | 0500000000
      fixed_len_byte_array(12) (INTERVAL) | 0x010000000200000003000000 | binary | 010000000200000003000000
      fixed_len_byte_array(16) (UUID) | 0x00112233445566778899aabbccddeeff | string | 00112233-4455-6677-8899-aabbccddeeff
      """)
  void inferredType(String stored, String value, String type, String expected) throws IOException {
    Scan scan = Scan.of(write(stored, value));

    assertThat(scan.columns().child(0)).hasToString(type);
    assertThat(scan.text()).isEqualTo(bothPlaces(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      int32                  | 16777217 | double | 1.6777217E7
      int32                  | 7 | decimal(5,2) | 7.00
      int32                  | 7 | decimal(30,2) | 7.00
      int32                  | 1 | date | 1970-01-02
      int64                  | -128 | tinyint | -128
      int64                  | 3 | float | 3.0
      int64                  | -3 | string | -3
      int32 (UINT_32)        | -1 | string | 4294967295
      int64 (UINT_64)        | 5 | int | 5
      int64 (UINT_64)        | -1 | double | 1.8446744073709552E19
      int64 (UINT_64)        | -1 | decimal(25,2) | 18446744073709551615.00
      float                  | 1.5 | double | 1.5
      float                  | 0.1 | string | 0.1
      double                 | 0.1 | float | 0.1
      double                 | 2e9 | int | 2000000000
      double                 | 1.005 | decimal(4,2) | 1.01
      boolean                | true | string | true
      int32 (DECIMAL(5,2))   | 12345 | decimal(12,4) | 123.4500
      int32 (DECIMAL(5,2))   | -12345 | decimal(4,1) | -123.5
      int32 (DECIMAL(5,2))   | 12345 | decimal(38,2) | 123.45
      int32 (DECIMAL(5,2))   | 12300 | smallint | 123
      int32 (DECIMAL(5,2))   | 12340 | double | 123.4
      int32 (DECIMAL(5,2))   | 12340 | varchar(4) | 123.
      binary (DECIMAL(30,2)) | 0x3039 | decimal(6,3) | 123.450
      binary (DECIMAL(30,2)) | 0x3039 | decimal(25,1) | 123.5
      binary (DECIMAL(30,2)) | 0x3039 | string | 123.45
      binary                 | abc | string | abc
      binary (STRING)        | abc | binary | 616263
      binary (STRING)        | é😀cd | varchar(2) | é😀
      binary (STRING)        | 'a   b' | char(3) | a
      int32 (DATE)           | 1 | string | 1970-01-02
      int32 (DATE)           | 1 | bigint | 1
      int32 (TIME(MILLIS,true))       | 1500 | int | 1500
      int64 (TIMESTAMP(MILLIS,false)) | 1500 | bigint | 1500
      int64 (TIMESTAMP(MILLIS,false)) | 1500 | string | 1970-01-01 00:00:01.5
      """)
  void conversion(String stored, String value, String type, String expected) throws IOException {
    assertThat(declaring(write(stored, value), type).text()).isEqualTo(bothPlaces(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      int32                  | 128 | tinyint
      int32                  | 1000 | decimal(5,2)
      int64                  | 2147483648 | int
      int64                  | 9223372036854775807 | decimal(19,1)
      int32 (UINT_32)        | -1 | int
      int64 (UINT_64)        | -1 | bigint
      double                 | 1.5 | bigint
      double                 | NaN | decimal(9,2)
      double                 | 1e300 | float
      int32 (DECIMAL(5,2))   | 99999 | decimal(4,1)
      int32 (DECIMAL(5,2))   | 150 | int
      binary (DECIMAL(38,0)) | 0x4b3b4ca85a86c47a098a223fffffffff | decimal(37,0)
      binary (DECIMAL(38,0)) | 0x010000000000000000 | decimal(18,0)
      """)
  void valueThatDoesNotFit(String stored, String value, String type) throws IOException {
    Path file = write(stored, value);

    assertThatThrownBy(declaring(file, type)::rows)
        .isInstanceOf(InlayException.class)
        .hasMessageContainingAll(file.toString(), "column ", "does not fit the type " + type);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      binary (STRING) | 1 | string | int
      boolean         | true | boolean | int
      int64           | 1 | bigint | timestamp
      int32           | 1 | int | binary
      int32           | 1 | int | array<int>
      int32 (DATE)    | 1 | date | double
      """)
  void impossibleConversion(String stored, String value, String own, String type)
      throws IOException {
    Path file = write(stored, value);

    assertThatThrownBy(declaring(file, type)::rows)
        .isInstanceOf(InlayException.class)
        .hasMessageContainingAll(
            file.toString(), "column v is " + own + " in the file", "read as " + type);
  }

  @Test
  void columnOfNullsReadsAsAnyType() throws IOException {
    Path file =
        ParquetJava.write(directory.resolve("t.parquet"), "optional int32 v (UNKNOWN);", row -> {});

    assertThat(Scan.of(file).columns()).hasToString("struct<v:string>");
    assertThat(Scan.of(file).schema("v map<int,date>").text()).isEqualTo("[null]");
  }

  @Test
  void unknownAnnotationReadsAsThePhysicalType() throws IOException {
    Path file =
        RawFile.editFooter(
            write("binary", "abc"),
            footer ->
                footer
                    .schema
                    .get(1)
                    .setLogicalType(
                        LogicalType.GEOMETRY(new org.apache.parquet.format.GeometryType())));

    assertThat(Scan.of(file).text()).isEqualTo(bothPlaces("616263"));
  }
}

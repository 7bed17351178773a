package dev.inlay.internal.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.testing.ParquetJava;
import dev.inlay.testing.RawFile;
import dev.inlay.testing.Scan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.parquet.example.data.Group;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files whose fields differ from the table's. */
class EvolutionTest {
  @TempDir Path table;

  private Path writeNested() throws IOException {
    String struct = "{ optional int32 A; optional binary b (STRING); }";
    Consumer<Group> fill = group -> group.append("A", 1).append("b", "x");
    return ParquetJava.write(
        table.resolve("nested.parquet"),
        "optional group S "
            + struct
            + " optional group l (LIST) { repeated group list { optional group element "
            + struct
            + " } }"
            + " optional group m (MAP) { repeated group key_value { required int32 key; optional group value "
            + struct
            + " } }",
        row -> {
          fill.accept(row.addGroup("S"));
          Group list = row.addGroup("l");
          fill.accept(list.addGroup("list").addGroup("element"));
          list.addGroup("list");
          fill.accept(row.addGroup("m").addGroup("key_value").append("key", 9).addGroup("value"));
        },
        row -> {});
  }

  private static String everywhere(String struct) {
    return "m map<bigint,X>, added array<X>, s X, l array<X>".replace("X", struct);
  }

  @Test
  void fieldsMatchByNameAtEveryDepth() throws IOException {
    assertThat(
            Scan.of(writeNested())
                .schema(everywhere("struct<b:string,c:array<int>,a:bigint>"))
                .rowsFromBatches(5))
        .hasToString(
            "[[{9=[x, null, 1]}, null, [x, null, 1], [[x, null, 1], null]], [null, null, null, null]]");
  }

  @Test
  void structWithNoneOfItsFieldsKeepsItsNullness() throws IOException {
    assertThat(Scan.of(writeNested()).schema(everywhere("struct<c:int>")).text())
        .isEqualTo("[{9=[null]}, null, [null], [[null], null]] [null, null, null, null]");
  }

  @Test
  void columnsChooseAndOrderFields() throws IOException {
    Scan scan = Scan.of(writeNested()).with("inlay.columns", "L.b, s.b, `s`.a");

    assertThat(scan.columns())
        .hasToString("struct<l:array<struct<b:string>>,s:struct<b:string,a:int>>");
    assertThat(scan.text()).isEqualTo("[[[x], null], [x, 1]] [null, null]");
    assertThatThrownBy(scan.with("inlay.columns", "s.z")::rows)
        .hasMessageContainingAll("no column s.z", "a, b");
  }

  @Test
  void unprojectedFieldsAreNotRead() throws IOException {
    Path file =
        RawFile.editFooter(
            writeNested(),
            footer -> footer.row_groups.get(0).columns.get(0).meta_data.setData_page_offset(1));

    assertThatThrownBy(Scan.of(file)::rows).hasMessageContaining("column S.A");
    assertThat(Scan.of(file).with("inlay.columns", "s.b").text()).isEqualTo("[[x]] [null]");
  }

  @Test
  void columnsByPosition() throws IOException {
    ParquetJava.write(
        table.resolve("dt=1/f.parquet"),
        "required int32 x; required int32 y;",
        row -> row.append("x", 1).append("y", 2));
    Scan scan =
        Scan.of(table)
            .schema("y int, dt string, z int, more int")
            .with("parquet.column.index.access", true);

    assertThat(scan.text()).isEqualTo("[1, 1, 2, null]");
    assertThat(scan.with("inlay.columns", "z").text()).isEqualTo("[2]");
  }

  @Test
  void ambiguousNameMattersOnlyIfItIsRead() throws IOException {
    Path file =
        ParquetJava.write(
            table.resolve("f.parquet"),
            "required int32 id; optional int32 a; optional double A;",
            row -> row.add("id", 1));

    assertThat(Scan.of(file).schema("id int").text()).isEqualTo("[1]");
    assertThatThrownBy(Scan.of(file).schema("a int")::rows)
        .hasMessageContainingAll(file.toString(), "ambiguous", "a int and A double");
    assertThatThrownBy(Scan.of(file)::rows).hasMessageContaining("ambiguous");
  }

  @Test
  void inferenceMindsAnAmbiguousNameOnlyIfItIsRead() throws IOException {
    ParquetJava.write(
        table.resolve("dt=1/f.parquet"),
        "optional int32 a; optional binary A; optional int32 dt; optional int32 DT; required int32 id;"
            + " repeated group s { required int32 x; optional int32 y; optional int32 Y; }",
        row -> row.append("id", 1).addGroup("s").add("x", 2));
    Scan scan = Scan.of(table).with("inlay.columns", "id, s.x, dt");

    assertThat(scan.with("inlay.filter", "id = 1").text()).isEqualTo("[1, [[2]], 1]");
    assertThatThrownBy(scan.with("inlay.filter", "a = 1")::rows).hasMessageContaining("ambiguous");
    for (String columns : new String[] {"a", "s", "s[0].y"}) {
      assertThatThrownBy(Scan.of(table).with("inlay.columns", columns)::splits)
          .hasMessageContainingAll("f.parquet", "ambiguous");
    }
    assertThatThrownBy(
            Scan.of(table).with("inlay.columns", "id").with("parquet.column.index.access", true)
                ::splits)
        .hasMessageContaining("ambiguous");
  }

  @Test
  void fieldWithNoRepetitionIsRequired() throws IOException {
    Path file =
        ParquetJava.write(
            table.resolve("f.parquet"),
            "required int32 id; required group s { optional int32 x; required int32 y; }",
            row -> row.append("id", 1).addGroup("s").add("y", 2));
    RawFile.editFooter(
        file,
        footer ->
            footer.schema.stream()
                .filter(field -> !field.name.equals("x"))
                .forEach(field -> field.unsetRepetition_type()));

    assertThat(Scan.of(file).text()).isEqualTo("[1, [null, 2]]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      int32 v;                 | int64 V;                 | bigint
      float v;                 | int32 v;                 | double
      int32 v (DECIMAL(5,2));  | int64 v (DECIMAL(12,0)); | decimal(14,2)
      int64 v;                 | int64 v (UINT_64);       | decimal(20,0)
      int32 v (UNKNOWN);       | int32 v (DATE);          | date
      group v { repeated group a { optional int32 x; } } | group v { repeated group a { optional float y; optional int64 x; } } | struct<a:array<struct<x:bigint,y:float>>>
      """)
  void inferenceMerges(String first, String second, String type) throws IOException {
    ParquetJava.write(table.resolve("1.parquet"), "optional " + first, row -> {});
    ParquetJava.write(table.resolve("2.parquet"), "optional " + second, row -> {});

    assertThat(Scan.of(table).columns().child(0)).hasToString(type);
    assertThat(Scan.of(table).text()).isEqualTo("[null] [null]");
  }

  @Test
  void inferenceRefusesTypesThatDoNotMerge() throws IOException {
    ParquetJava.write(table.resolve("1.parquet"), "optional group s { optional int64 v; }");
    ParquetJava.write(table.resolve("2.parquet"), "optional group s { optional double v; }");

    assertThatThrownBy(Scan.of(table)::rows)
        .hasMessageContainingAll("2.parquet", "column s.v is double", "bigint");
  }

  @Test
  void declaredTypeSettlesAnAmbiguousList() throws IOException {
    Path file =
        ParquetJava.write(
            table.resolve("f.parquet"),
            "required group a (LIST) { repeated group array { optional int32 x; } } required group b (LIST) { repeated group item { optional int32 x; } }",
            row -> {
              row.addGroup("a").addGroup("array").add("x", 1);
              row.addGroup("b").addGroup("item").add("x", 2);
            });

    assertThat(Scan.of(file).text()).isEqualTo("[[[1]], [2]]");
    assertThat(Scan.of(file).schema("a array<int>, b array<struct<x:int>>").text())
        .isEqualTo("[[1], [[2]]]");
  }

  @Test
  void mapWithNestedKeysIsAListOfEntries() throws IOException {
    Path file =
        ParquetJava.write(
            table.resolve("f.parquet"),
            "required group m (MAP) { repeated group key_value { required group key { required int32 k; } optional int32 value; } }",
            row ->
                row.addGroup("m")
                    .addGroup("key_value")
                    .append("value", 2)
                    .addGroup("key")
                    .add("k", 1));

    assertThat(Scan.of(file).columns())
        .hasToString("struct<m:array<struct<key:struct<k:int>,value:int>>>");
    assertThat(Scan.of(file).text()).isEqualTo("[[[[1], 2]]]");
  }
}

package dev.inlay.internal.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.DuckDb;
import dev.inlay.testing.Outline;
import dev.inlay.testing.Outline.Kind;
import dev.inlay.testing.ParquetJava;
import dev.inlay.testing.RandomTable;
import dev.inlay.testing.Scan;
import dev.inlay.testing.Variants;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.example.data.Group;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random documents read the same, as text and as types, however they are shredded. */
class RandomVariantsTest {
  private static final int ROWS = 1300;

  @TempDir Path directory;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 20));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void byParquetJavaAtAnyDepth(int seed) throws IOException {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    Outline outline = Outline.of(seed % 4 == 0 ? Kind.LIST : Kind.STRUCT, 3, random);
    List<Object> documents = new ArrayList<>();
    for (int file = 0; file < 2; file++) {
      List<Consumer<Group>> rows = new ArrayList<>();
      for (int row = 0; row < ROWS; row++) {
        rows.add(filler(documents.size(), outline.document(random), documents));
      }
      String fields =
          """
          required int32 id; optional group v (VARIANT(1)) { %s }
          optional group l (LIST) { repeated group list { optional group element (VARIANT(1)) { %s } } }
          optional group m (MAP) { repeated group key_value {
            required binary key (STRING); optional group value (VARIANT(1)) { %s } } }
          """
              .formatted(
                  Stream.generate(() -> Variants.randomShredding(outline, random))
                      .limit(3)
                      .toArray());
      ParquetJava.write(
          directory.resolve(file + ".parquet"),
          fields,
          builder -> RandomTable.randomize(builder, random),
          rows);
    }
    String typed = "id int, v %1$s, l array<%1$s>, m map<string,%1$s>".formatted(outline.type());

    assertRows(Scan.of(directory), expected(documents, Outline::json, id -> true));
    assertRows(Scan.of(directory).schema(typed), expected(documents, outline::typed, id -> true));
    assertRows(
        Scan.of(directory).schema(typed).with("inlay.filter", "id IN (7, 1290) OR id > 2400"),
        expected(documents, outline::typed, id -> id == 7 || id == 1290 || id > 2400));
    assertRows(
        Scan.of(directory).schema(typed).with("inlay.columns", "id,v,l[0],m['k']"),
        expected(documents, outline::typed, id -> true, 1));
  }

  /** Every ninth row's VARIANTs are NULL. */
  private static Consumer<Group> filler(int id, Object document, List<Object> documents) {
    documents.add(document);
    return row -> {
      Group list = row.append("id", id).addGroup("l");
      Group entry = row.addGroup("m").addGroup("key_value").append("key", "k");
      for (int i = 0; i < id % 3; i++) {
        Group element = list.addGroup("list");
        if (id % 9 != 4) {
          Variants.fill(element.addGroup("element"), document);
        }
      }
      if (id % 9 != 4) {
        Variants.fill(row.addGroup("v"), document);
        Variants.fill(entry.addGroup("value"), document);
      }
    };
  }

  private static List<Object> expected(
      List<Object> documents, UnaryOperator<Object> read, IntPredicate kept) {
    return expected(documents, read, kept, Integer.MAX_VALUE);
  }

  private static List<Object> expected(
      List<Object> documents, UnaryOperator<Object> read, IntPredicate kept, int elements) {
    return IntStream.range(0, documents.size())
        .filter(kept)
        .<Object>mapToObj(
            id -> {
              Object value = id % 9 == 4 ? null : read.apply(documents.get(id));
              return Arrays.asList(
                  (long) id,
                  value,
                  Collections.nCopies(Math.min(elements, id % 3), value),
                  Collections.singletonMap("k", value));
            })
        .toList();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void filtersKeepTheRowsThatMatch(int seed) throws IOException {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    Outline number = new Outline(Kind.INTEGER, Map.of());
    Outline outline = new Outline(Kind.STRUCT, Map.of("a", number, "userId", number));
    List<Consumer<Group>> rows = new ArrayList<>();
    List<Object> ids = new ArrayList<>();
    for (long id = 0; id < ROWS; id++) {
      // Now and then a value lies outside its typed column, or under another spelling.
      long value = random.nextInt(400) == 0 ? 5 : id;
      String name = value == 5 && seed % 2 == 0 ? "USERID" : "userId";
      Object document =
          new TreeMap<>(
              Map.of(
                  name, value == 5 && seed % 3 == 0 ? new BigDecimal("5.0") : value, "extra", 1L));
      long rowId = id;
      rows.add(row -> Variants.fill(row.append("id", rowId).addGroup("v"), document));
      if (value == 5) {
        ids.add(List.of(id));
      }
    }
    String fields = "required int64 id; optional group v (VARIANT(1)) { %s }";
    Path file =
        ParquetJava.write(
            directory.resolve("t"),
            fields.formatted(Variants.randomShredding(outline, random)),
            builder -> RandomTable.randomize(builder, random),
            rows);

    assertThat(
            Scan.of(file)
                .schema("id bigint, v " + outline.type())
                .with("inlay.filter", "v.userid = 5")
                .with("inlay.columns", "id")
                .rows())
        .isEqualTo(ids);
  }

  /** DuckDB chooses its own shredding. */
  @ParameterizedTest
  @MethodSource("seeds")
  void byDuckDb(int seed) throws Exception {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    Outline outline = Outline.ofPlainJson(random);
    List<Object> documents =
        Stream.generate(() -> outline.document(random))
            .filter(document -> document != null && Outline.suitsDuckDb(document))
            .limit(300)
            .toList();
    Path lines =
        Files.write(directory.resolve("_json"), documents.stream().map(Outline::json).toList());
    Path file = directory.resolve("t.parquet");
    try (DuckDb duckDb = new DuckDb()) {
      duckDb.execute(
          "COPY (SELECT json::VARIANT v FROM read_ndjson_objects('%s')) TO '%s'"
              .formatted(lines, file));
    }

    assertRows(
        Scan.of(file),
        documents.stream().<Object>map(each -> List.of(Outline.json(each))).toList());
    assertRows(
        Scan.of(file).schema("v " + outline.type()),
        documents.stream().<Object>map(each -> List.of(outline.typed(each))).toList());
  }

  private static void assertRows(Scan scan, List<Object> expected) throws IOException {
    List<Object> rows = scan.rowsFromBatches(1024);
    for (int row = 0; row < Math.min(rows.size(), expected.size()); row++) {
      assertThat(rows.get(row)).isEqualTo(expected.get(row));
    }
    assertThat(rows.size()).isEqualTo(expected.size());
  }
}

package dev.inlay.internal.parquet.skip;

import dev.inlay.testing.ParquetJava;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;

/** One row group of 1,000 rows in pages of 100, with no dictionary unless the settings ask. */
final class PagedTable {
  static final String PARQUET_JAVA = "parquet-mr version 1.16.0 (build 0)";
  static final String LIST =
      "optional group l (LIST) { repeated group list { optional int32 element; } }";

  private PagedTable() {}

  static Path write(Path directory, String fields, ObjIntConsumer<Group> fill) throws IOException {
    return write(directory, fields, builder -> builder, fill);
  }

  static Path write(
      Path directory,
      String fields,
      UnaryOperator<ExampleParquetWriter.Builder> settings,
      ObjIntConsumer<Group> fill)
      throws IOException {
    return ParquetJava.write(
        directory.resolve("t.parquet"),
        fields,
        builder ->
            settings.apply(
                builder
                    .withDictionaryEncoding(false)
                    .withPageRowCountLimit(100)
                    .withMinRowCountForPageSizeCheck(1)
                    .withMaxRowCountForPageSizeCheck(1)),
        IntStream.range(0, 1000)
            .<Consumer<Group>>mapToObj(id -> row -> fill.accept(row, id))
            .toList());
  }
}

package dev.inlay.internal.parquet;

import dev.inlay.InlayException;
import dev.inlay.internal.parquet.page.Prefetch;
import dev.inlay.internal.schema.Binding;
import dev.inlay.internal.schema.FileField;
import dev.inlay.internal.schema.Inference;
import dev.inlay.internal.schema.Projection;
import dev.inlay.internal.schema.SchemaException;
import dev.inlay.internal.schema.Shredding;
import dev.inlay.internal.vector.Vectors;
import dev.inlay.testing.VectorValues;
import dev.inlay.type.DataType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;

/** Decodes every column of a file that is in memory. It is also the target for Jazzer. */
public final class WholeFile {
  /** A few bytes can honestly describe billions of nulls. */
  private static final int MAX_BATCHES = 50;

  private WholeFile() {}

  public static void fuzzerTestOneInput(byte[] file) throws IOException {
    isReadable(file);
  }

  /** Returns false if Inlay refuses the file. Any other failure is a fault. */
  static boolean isReadable(byte[] bytes) throws IOException {
    isReadable(bytes, true);
    return isReadable(bytes, false);
  }

  /**
   * With {@code asShredded}, only a file with VARIANTs is read, and those by their shredded types.
   */
  private static boolean isReadable(byte[] bytes, boolean asShredded) throws IOException {
    try (Workspace workspace = new Workspace();
        ParquetFile file =
            ParquetFile.open(
                new Path("file:/fuzz"),
                bytes.length,
                () -> new FSDataInputStream(new ArrayStream(bytes)))) {
      FileField root = file.schema().root();
      Map<String, DataType> columns = Inference.typeOf(root).fields();
      List<FileField> variants = root.children().stream().filter(FileField::isVariant).toList();
      if (asShredded && variants.isEmpty()) {
        return false;
      }
      for (FileField variant : asShredded ? variants : List.<FileField>of()) {
        columns.put(variant.name().toLowerCase(Locale.ROOT), Shredding.typeOf(variant));
      }
      DataType type = Inference.finish(DataType.struct(columns));
      RowGroupReader reader =
          new RowGroupReader(
              file, Binding.of("", type, root, Projection.ALL).children(), workspace);
      StructColumnVector batch = (StructColumnVector) Vectors.create(type, 64);
      int batches = 0;
      for (int group : file.rowGroupsIn(0, bytes.length)) {
        reader.start(group, Prefetch.Mode.ALL);
        // Odd files also skip rows, by whatever index they have.
        reader.wanted().add(bytes.length % 2 * (file.rowCount(group) / 2), file.rowCount(group));
        for (; reader.wanted().rows() > 0 && batches < MAX_BATCHES; batches++) {
          batch.reset();
          int rows = reader.read(batch.fields, 64);
          for (int row = 0; row < rows; row++) {
            VectorValues.struct(batch.fields, type, row, false);
          }
        }
      }
      return true;
    } catch (InlayException | SchemaException refusal) {
      return false;
    }
  }

  private static final class ArrayStream extends FSInputStream {
    private final ByteBuffer bytes;

    ArrayStream(byte[] bytes) {
      this.bytes = ByteBuffer.wrap(bytes);
    }

    @Override
    public void seek(long position) {
      bytes.position(Math.toIntExact(position));
    }

    @Override
    public long getPos() {
      return bytes.position();
    }

    @Override
    public boolean seekToNewSource(long position) {
      return false;
    }

    @Override
    public int read() {
      return bytes.hasRemaining() ? bytes.get() & 0xff : -1;
    }

    /** Throws if the reader asks for bytes past the end, which it should know not to do. */
    @Override
    public int read(byte[] out, int at, int count) {
      bytes.get(out, at, count);
      return count;
    }
  }
}

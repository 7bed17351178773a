package dev.inlay.internal.parquet;

import dev.inlay.internal.parquet.decode.DecodeException;
import dev.inlay.internal.parquet.decode.Limits;
import dev.inlay.internal.parquet.decode.Memory;
import dev.inlay.internal.parquet.page.FileBytes;
import dev.inlay.internal.parquet.page.FloatFields;
import dev.inlay.internal.parquet.page.Thrift;
import java.io.IOException;
import org.apache.parquet.format.FileMetaData;

/** Finds and parses a file's footer, or says why the file has none that can be read. */
final class Footer {
  private static final int MAGIC = 0x31524150; // PAR1
  private static final int ENCRYPTED_MAGIC = 0x45524150; // PARE

  /** The footer's length and the magic number. */
  private static final int TRAILER = 8;

  /** A parsed footer is several times the size of its bytes. */
  private static final int MAX_FOOTER = Limits.MAX_BYTES / 4;

  private Footer() {}

  static FileMetaData read(FileBytes file, FloatFields floats, Decryption decryption)
      throws IOException {
    long length = file.length();
    file.holdTail();
    byte[] trailer = new byte[TRAILER];
    if (length >= Integer.BYTES + TRAILER) {
      file.read(length - TRAILER, trailer, 0, TRAILER);
    }
    int magic = Memory.getInt(trailer, Integer.BYTES);
    if (magic != MAGIC && magic != ENCRYPTED_MAGIC) {
      throw notParquet(file);
    }
    int size = Memory.getInt(trailer, 0);
    if (size < 0 || size > length - Integer.BYTES - TRAILER) {
      throw DecodeException.corrupt("the footer is longer than the file");
    }
    if (size > MAX_FOOTER) {
      throw new DecodeException(
          "the footer has "
              + size
              + " bytes. The limit is a sixteenth of the heap, up to 256 MiB: "
              + MAX_FOOTER
              + " bytes here. Raise the heap, or rewrite the file with fewer row groups.");
    }
    byte[] encoded = new byte[size];
    file.read(length - TRAILER - size, encoded, 0, size);
    FileMetaData footer = new FileMetaData();
    byte[] plain = magic == MAGIC ? encoded : decryption.footerIn(encoded);
    int used = Thrift.read(footer, floats, plain, 0, plain.length, "the footer");
    if (used == Thrift.INCOMPLETE) {
      throw DecodeException.corrupt("the footer is malformed");
    }
    if (magic == MAGIC) {
      decryption.verify(footer, plain, used);
    }
    return footer;
  }

  private static DecodeException notParquet(FileBytes file) throws IOException {
    byte[] head = new byte[Integer.BYTES];
    file.read(0, head, 0, (int) Math.min(head.length, file.length()));
    return new DecodeException(
        Memory.getInt(head, 0) == MAGIC || Memory.getInt(head, 0) == ENCRYPTED_MAGIC
            ? "it has no Parquet footer, so it is truncated or still being written. Restore it, or move it out of the table."
            : "it is not a Parquet file. Move it out of the table, or start its name with _ or a dot.");
  }
}

package dev.inlay.internal.parquet.page;

import dev.inlay.internal.parquet.crypto.Cipher;
import dev.inlay.internal.parquet.decode.Limits;
import dev.inlay.internal.parquet.decode.Memory;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.parquet.format.ColumnMetaData;

/** Decrypts the modules of one column chunk. */
public final class EncryptedChunk {
  private static final int DICTIONARY = -1;

  private final Cipher cipher;
  private final int rowGroup;
  private final int column;

  /**
   * A page's number is part of what is authenticated. These are known, by where their headers are.
   */
  private final Map<Long, Integer> pageNumbers = new HashMap<>();

  public EncryptedChunk(Cipher cipher, int rowGroup, int column, ColumnMetaData chunk) {
    this.cipher = cipher;
    this.rowGroup = rowGroup;
    this.column = column;
    long start = PageReader.startOf(chunk);
    pageNumbers.put(start, start == chunk.dictionary_page_offset ? DICTIONARY : 0);
  }

  void numberPage(long position, int number) {
    pageNumbers.put(position, number);
  }

  int numberOfPageAt(long position) {
    Integer number = pageNumbers.get(position);
    if (number == null) {
      throw Cipher.changed();
    }
    return number;
  }

  byte[] header(int page, byte[] bytes, int from, int to) {
    return page == DICTIONARY
        ? cipher.decrypt(Cipher.Part.DICTIONARY_PAGE_HEADER, bytes, from, to, rowGroup, column)
        : cipher.decrypt(Cipher.Part.DATA_PAGE_HEADER, bytes, from, to, rowGroup, column, page);
  }

  /**
   * parquet-java leaves the levels of a version 2 page plain, and Arrow encrypts them with the
   * rest.
   */
  byte[] body(int page, byte[] bytes, int from, int to, int levels) {
    int values = from + levels;
    boolean levelsArePlain =
        to - values >= Integer.BYTES && Memory.getInt(bytes, values) == to - values - Integer.BYTES;
    int plain = levelsArePlain ? levels : 0;
    byte[] rest =
        page == DICTIONARY
            ? cipher.decrypt(Cipher.Part.DICTIONARY_PAGE, bytes, from, to, rowGroup, column)
            : cipher.decrypt(
                Cipher.Part.DATA_PAGE, bytes, from + plain, to, rowGroup, column, page);
    if (plain == 0) {
      return rest;
    }
    byte[] whole = Arrays.copyOfRange(bytes, from, values + rest.length);
    System.arraycopy(rest, 0, whole, plain, rest.length);
    return whole;
  }

  /** Reads a module that is not a page. */
  public byte[] read(Cipher.Part module, FileBytes file, long position) throws IOException {
    byte[] bytes = new byte[sizeAt(file, position)];
    file.read(position, bytes, 0, bytes.length);
    return cipher.decrypt(module, bytes, 0, bytes.length, rowGroup, column);
  }

  /** How many bytes the module at a position takes in the file. */
  public static int sizeAt(FileBytes file, long position) throws IOException {
    byte[] length = new byte[Integer.BYTES];
    if (position < 0 || position > file.length() - length.length) {
      throw Cipher.changed();
    }
    file.read(position, length, 0, length.length);
    return checkedSize(Memory.getInt(length, 0), file.length() - position);
  }

  static int checkedSize(int length, long available) {
    if (length < 0 || length > available - Integer.BYTES) {
      throw Cipher.changed();
    }
    return Limits.check((long) length + Integer.BYTES, "an encrypted module");
  }
}

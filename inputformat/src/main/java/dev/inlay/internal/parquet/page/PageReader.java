package dev.inlay.internal.parquet.page;

import dev.inlay.internal.parquet.decode.DecodeException;
import dev.inlay.internal.parquet.decode.Limits;
import dev.inlay.internal.parquet.decode.Memory;
import java.io.IOException;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** Reads the pages of one column chunk after another, holding little more than one header. */
public final class PageReader {
  private static final int USUAL_HEADER = 512;

  private static final int REMOTE_WALK_AHEAD = 1 << 20;

  /** Statistics in a header can hold two whole values. */
  private static final int MAX_HEADER = 100 << 20;

  private final FileBytes file;
  private final Decompressor decompressor;
  private int readAhead;
  private boolean shares;
  private final CRC32 crc = new CRC32();

  private CompressionCodec codec = CompressionCodec.UNCOMPRESSED;
  private long chunkEnd;
  private @Nullable EncryptedChunk encryption;

  /** In an encrypted chunk, the number of the page whose header was read last. */
  private int pageNumber;

  /** The file position of {@code buffer[next]}. */
  private long position;

  private byte[] buffer = {};
  private int next;
  private int filled;

  public PageReader(FileBytes file, Decompressor decompressor) {
    this.file = file;
    this.decompressor = decompressor;
  }

  /**
   * Says how to read the current chunk.
   *
   * @param readAheadBytes the least that each read of the file fetches, if the chunk has that much
   * @param sharePages whether another reader may be about to need the same pages
   */
  public void configure(int readAheadBytes, boolean sharePages) {
    readAhead = readAheadBytes;
    shares = sharePages;
  }

  /** Where a chunk's first page is. Some writers give a dictionary offset of 0 for "none". */
  public static long startOf(ColumnMetaData chunk) {
    long dictionary = chunk.dictionary_page_offset;
    boolean first =
        dictionary > 0 && (dictionary < chunk.data_page_offset || chunk.data_page_offset == 0);
    return first ? dictionary : chunk.data_page_offset;
  }

  /** How many entries a data page has. Any other page has none. */
  public static int entriesOf(PageHeader header) {
    if (header.type == PageType.DATA_PAGE && header.data_page_header != null) {
      return header.data_page_header.num_values;
    }
    return header.type == PageType.DATA_PAGE_V2 && header.data_page_header_v2 != null
        ? header.data_page_header_v2.num_values
        : 0;
  }

  /** Whether the page is a dictionary in the only encoding that the format has for one. */
  public static boolean isPlainDictionary(PageHeader header) {
    DictionaryPageHeader details = header.dictionary_page_header;
    return header.type == PageType.DICTIONARY_PAGE
        && details != null
        && (details.encoding == Encoding.PLAIN || details.encoding == Encoding.PLAIN_DICTIONARY);
  }

  /** Prepares for a walk over headers, in which one request may serve many small pages. */
  public void expectHeadersOnly() {
    readAhead = file.isRemote() ? REMOTE_WALK_AHEAD : 0;
  }

  /** A reader with which to look at a header elsewhere, while this one keeps its buffer. */
  public PageReader another() {
    PageReader other = new PageReader(file, decompressor);
    other.encryption = encryption;
    return other;
  }

  public void start(ColumnMetaData chunk) {
    codec = chunk.codec;
    encryption = file.encryptionOf(chunk);
    long start = startOf(chunk);
    // Only a hint: early parquet-mr left the dictionary's header out of the size.
    chunkEnd = start + chunk.total_compressed_size;
    next = 0;
    filled = 0;
    seek(start);
  }

  public FileBytes file() {
    return file;
  }

  public long position() {
    return position;
  }

  /** Moves to the header of any page of the chunk. */
  public void seek(long target) {
    if (target < 0 || target > file.length()) {
      throw DecodeException.corrupt("a page lies outside the file");
    }
    long distance = target - position;
    next = distance >= 0 && distance <= filled - next ? next + (int) distance : filled;
    position = target;
  }

  /** Reads a header. Its page must then be passed to {@link #readBody} or {@link #skipBody}. */
  public PageHeader readHeader() throws IOException {
    PageHeader header = encryption == null ? readPlainHeader() : readEncryptedHeader(encryption);
    if (header.uncompressed_page_size < 0
        || header.compressed_page_size < 0
        || header.compressed_page_size > file.length() - position) {
      throw DecodeException.corrupt("a page has an impossible size");
    }
    return header;
  }

  private PageHeader readEncryptedHeader(EncryptedChunk chunk) throws IOException {
    pageNumber = chunk.numberOfPageAt(position);
    long inFile = file.length() - position;
    fill((int) Math.min(USUAL_HEADER, inFile));
    int size =
        EncryptedChunk.checkedSize(
            inFile < Integer.BYTES ? -1 : Memory.getInt(buffer, next), inFile);
    fill(size);
    byte[] plain = chunk.header(pageNumber, buffer, next, next + size);
    PageHeader header = new PageHeader();
    if (Thrift.read(header, null, plain, 0, plain.length, "a page header") == Thrift.INCOMPLETE) {
      throw DecodeException.corrupt("a page header does not end");
    }
    seek(position + size);
    chunk.numberPage(position + header.compressed_page_size, pageNumber + 1);
    return header;
  }

  private PageHeader readPlainHeader() throws IOException {
    long expected = chunkEnd > position ? chunkEnd - position : USUAL_HEADER;
    for (long wanted = Math.min(USUAL_HEADER, expected);
        ;
        wanted = 4L * Math.max(USUAL_HEADER, filled - next)) {
      long inFile = file.length() - position;
      fill(Limits.check(Math.min(wanted, inFile), "a page header"));
      PageHeader header = new PageHeader();
      int size = Thrift.read(header, null, buffer, next, filled, "a page header");
      if (size != Thrift.INCOMPLETE) {
        seek(position + size);
        return header;
      }
      if (wanted >= Math.min(inFile, MAX_HEADER)) {
        throw DecodeException.corrupt("a page header does not end");
      }
    }
  }

  public void skipBody(PageHeader header) {
    seek(position + header.compressed_page_size);
  }

  /** Verifies and decompresses a page into the given buffer or a larger one, and returns that. */
  public byte[] readBody(PageHeader header, byte[] reusable) throws IOException {
    int stored = Limits.check(header.compressed_page_size, "a page");
    int size = header.uncompressed_page_size;
    // The levels of a version 2 page are never compressed, and its values need not be.
    long levels = 0;
    CompressionCodec valueCodec = codec;
    if (header.type == PageType.DATA_PAGE_V2 && header.data_page_header_v2 != null) {
      levels =
          Integer.toUnsignedLong(header.data_page_header_v2.repetition_levels_byte_length)
              + Integer.toUnsignedLong(header.data_page_header_v2.definition_levels_byte_length);
      valueCodec = header.data_page_header_v2.is_compressed ? codec : CompressionCodec.UNCOMPRESSED;
    }
    if (levels > Math.min(stored, size)
        || (encryption == null
            && !Decompressor.canExpand(valueCodec, stored - levels, size - levels))) {
      throw DecodeException.corrupt("a page has an impossible size");
    }
    Limits.check(size, "a page");

    byte[] out = Memory.reuse(reusable, size);
    long body = position;
    if (decompressor.shared().copy(file, body, out, size)) {
      skipBody(header);
      return out;
    }
    byte[] in;
    int from = 0;
    if (stored <= readAhead || stored <= filled - next) {
      fill(stored);
      in = buffer;
      from = next;
    } else {
      in = decompressor.inputBuffer(stored);
      takeInto(in, stored);
    }
    skipBody(header);
    verify(header, in, from);

    int plain = (int) levels;
    if (encryption != null) {
      in = encryption.body(pageNumber, in, from, from + stored, plain);
      from = 0;
      stored = in.length;
      if (stored < plain || !Decompressor.canExpand(valueCodec, stored - levels, size - levels)) {
        throw DecodeException.corrupt("a page has an impossible size");
      }
    }
    System.arraycopy(in, from, out, 0, plain);
    decompressor.decompress(valueCodec, in, from + plain, stored - plain, out, plain, size - plain);
    if (shares) {
      decompressor.shared().offer(file, body, out, size);
    }
    return out;
  }

  private void verify(PageHeader header, byte[] in, int from) {
    if (header.isSetCrc()) {
      crc.reset();
      crc.update(in, from, header.compressed_page_size);
      if ((int) crc.getValue() != header.crc) {
        throw DecodeException.corrupt("a page does not match its checksum");
      }
    }
  }

  /** Buffers at least this many bytes from the position, all of which are in the file. */
  private void fill(int wanted) throws IOException {
    if (filled - next < wanted) {
      long ahead = Math.min(readAhead, Math.min(chunkEnd, file.length()) - position);
      int size = (int) Math.max(wanted, ahead);
      byte[] target = Memory.reuse(buffer, size);
      takeInto(target, size);
      buffer = target;
      next = 0;
      filled = size;
    }
  }

  /** Copies what is buffered to the start of the array, and reads the rest from the file. */
  private void takeInto(byte[] target, int size) throws IOException {
    int buffered = filled - next;
    System.arraycopy(buffer, next, target, 0, buffered);
    file.read(position + buffered, target, buffered, size - buffered);
  }
}

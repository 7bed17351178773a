package dev.inlay.internal.parquet.page;

import dev.inlay.internal.parquet.crypto.Cipher;
import dev.inlay.internal.parquet.decode.DecodeException;
import dev.inlay.internal.parquet.decode.Limits;
import java.io.IOException;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.protocol.TProtocolUtil;
import shaded.parquet.org.apache.thrift.transport.TTransport;
import shaded.parquet.org.apache.thrift.transport.TTransportException;

/** Reads the format's structures from an array. No length in them can exceed the array's. */
public final class Thrift {
  /** What {@link #read} returns if the structure goes on past the given bytes. */
  public static final int INCOMPLETE = -1;

  private static final TConfiguration CONFIGURATION = new TConfiguration();

  static {
    // Skipping an unknown field recurses.
    TProtocolUtil.setMaxSkipDepth(64);
  }

  private Thrift() {}

  /**
   * Fills the structure from {@code bytes[from, to)}, and returns how many bytes it took.
   *
   * @param floats gets the fields of a footer or column index that the structure has no place for
   */
  public static int read(
      TBase<?, ?> structure,
      @Nullable FloatFields floats,
      byte[] bytes,
      int from,
      int to,
      String what) {
    ArrayTransport transport = new ArrayTransport(bytes, from, to);
    try {
      // The transport bounds strings. A list of structures needs a bound of its own.
      structure.read(
          floats == null
              ? new TCompactProtocol(transport, Integer.MAX_VALUE, to - from)
              : floats.watching(transport, to - from));
      return transport.position - from;
    } catch (TTransportException pastTheEnd) {
      return INCOMPLETE;
    } catch (DecodeException unknownEncoding) {
      throw unknownEncoding;
    } catch (TException | RuntimeException e) {
      if (floats == null && structure instanceof PageHeader) {
        // Only the slower reading notices an encoding that the generated classes lack.
        return read(new PageHeader(), new FloatFields(), bytes, from, to, what);
      }
      // Thrift's message may quote the structure, with values from its statistics.
      throw DecodeException.corrupt(what + " is malformed, or uses a codec newer than Inlay");
    }
  }

  /** Reads a chunk's offset index or column index; false if it is absent or malformed. */
  public static boolean readIndex(
      TBase<?, ?> structure, @Nullable FloatFields floats, FileBytes file, ColumnChunk chunk)
      throws IOException {
    boolean ofOffsets = structure instanceof OffsetIndex;
    long position = ofOffsets ? chunk.offset_index_offset : chunk.column_index_offset;
    int size = ofOffsets ? chunk.offset_index_length : chunk.column_index_length;
    if (position <= 0
        || size <= 0
        || size > Math.min(Limits.MAX_BYTES / 4, file.length() - position)) {
      return false;
    }
    EncryptedChunk encryption = file.encryptionOf(chunk.meta_data);
    byte[] bytes = new byte[size];
    if (encryption == null) {
      file.read(position, bytes, 0, size);
    } else {
      bytes =
          encryption.read(
              ofOffsets ? Cipher.Part.OFFSET_INDEX : Cipher.Part.COLUMN_INDEX, file, position);
    }
    try {
      return read(structure, floats, bytes, 0, bytes.length, "an index") != INCOMPLETE;
    } catch (DecodeException malformed) {
      return false;
    }
  }

  private static final class ArrayTransport extends TTransport {
    private final byte[] bytes;
    private final int end;
    private int position;

    ArrayTransport(byte[] bytes, int from, int to) {
      this.bytes = bytes;
      this.position = from;
      this.end = to;
    }

    @Override
    public int read(byte[] out, int at, int count) throws TTransportException {
      checkReadBytesAvailable(count);
      System.arraycopy(bytes, position, out, at, count);
      position += count;
      return count;
    }

    @Override
    public void checkReadBytesAvailable(long count) throws TTransportException {
      if (count < 0 || count > end - position) {
        throw new TTransportException(TTransportException.END_OF_FILE);
      }
    }

    @Override
    public byte[] getBuffer() {
      return bytes;
    }

    @Override
    public int getBufferPosition() {
      return position;
    }

    @Override
    public int getBytesRemainingInBuffer() {
      return end - position;
    }

    @Override
    public void consumeBuffer(int count) {
      position += count;
    }

    @Override
    public TConfiguration getConfiguration() {
      return CONFIGURATION;
    }

    @Override
    public boolean isOpen() {
      return true;
    }

    @Override
    public void write(byte[] in, int at, int count) {
      throw new UnsupportedOperationException("read-only");
    }

    @Override
    public void updateKnownMessageSize(long size) {}

    @Override
    public void open() {}

    @Override
    public void close() {}
  }
}

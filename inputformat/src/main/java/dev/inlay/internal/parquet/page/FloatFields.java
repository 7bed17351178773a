package dev.inlay.internal.parquet.page;

import dev.inlay.internal.parquet.decode.DecodeException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.Encoding;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.protocol.TField;
import shaded.parquet.org.apache.thrift.protocol.TList;
import shaded.parquet.org.apache.thrift.protocol.TProtocol;
import shaded.parquet.org.apache.thrift.protocol.TProtocolException;
import shaded.parquet.org.apache.thrift.protocol.TStruct;
import shaded.parquet.org.apache.thrift.transport.TTransport;

/**
 * The IEEE 754 total order and the NaN counts of one footer or column index. They are newer than
 * the format's generated classes for Java 8, so they are picked out as those classes read. So are
 * newer encodings.
 */
public final class FloatFields {
  public static final long UNCOUNTED = -1;

  // The way to a structure or field: the id of each field that leads to it, a byte each.
  private static final long ROW_GROUP = 0x04;
  private static final long CHUNK = 0x04_01;
  private static final long CHUNK_NAN_COUNT = 0x04_01_03_0c_09L;
  private static final long COLUMN_ORDER = 0x07;
  private static final long TOTAL_ORDER = 0x07_02;
  private static final long PAGE_NAN_COUNTS = 0x08;
  private static final long CHUNK_ENCODINGS = 0x04_01_03_02;
  private static final long COUNTED_ENCODING = 0x04_01_03_0d_02L;
  private static final long V1_PAGE_ENCODING = 0x05_02;
  private static final long V2_PAGE_ENCODING = 0x08_04;

  private static final int ALP = 10;

  // Thrift's types. The format's jar leaves out the class that names them.
  private static final byte STOP = 0;
  private static final byte I64 = 10;
  private static final byte LIST = 15;

  /** No wanted field lies deeper. */
  private static final int MAX_DEPTH = 5;

  private final BitSet totalOrders = new BitSet();
  private final Map<Long, Long> chunkNanCounts = new HashMap<>();
  private final List<Long> pageNanCounts = new ArrayList<>();

  public boolean hasTotalOrder(int column) {
    return totalOrders.get(column);
  }

  /** The NaNs in a chunk, or {@link #UNCOUNTED}. */
  public long nanCount(int rowGroup, int column) {
    return chunkNanCounts.getOrDefault(chunkKey(rowGroup, column), UNCOUNTED);
  }

  /** The NaNs in each page of a column index. Empty if it does not count them. */
  public List<Long> pageNanCounts() {
    return pageNanCounts;
  }

  private static long chunkKey(int rowGroup, int column) {
    return (long) rowGroup << Integer.SIZE | column;
  }

  TProtocol watching(TTransport transport, int containerLimit) {
    return new Watcher(transport, containerLimit);
  }

  private final class Watcher extends TCompactProtocol {
    /** The way to the current field. */
    private long path;

    private int depth;
    private int rowGroup = -1;
    private int column = -1;
    private int order = -1;

    Watcher(TTransport transport, int containerLimit) {
      super(transport, Integer.MAX_VALUE, containerLimit);
    }

    @Override
    public TStruct readStructBegin() throws TException {
      if (path == ROW_GROUP) {
        rowGroup++;
        column = -1;
      }
      column += path == CHUNK ? 1 : 0;
      order += path == COLUMN_ORDER ? 1 : 0;
      path <<= ++depth <= MAX_DEPTH ? Byte.SIZE : 0;
      return super.readStructBegin();
    }

    @Override
    public void readStructEnd() throws TException {
      path >>>= depth-- <= MAX_DEPTH ? Byte.SIZE : 0;
      super.readStructEnd();
    }

    @Override
    public TField readFieldBegin() throws TException {
      TField field = super.readFieldBegin();
      while (depth <= MAX_DEPTH && field.type != STOP && take(field)) {
        field = super.readFieldBegin();
      }
      return field;
    }

    /** In a footer, an unknown encoding counts as PLAIN, so that the other columns can be read. */
    @Override
    public int readI32() throws TException {
      int number = super.readI32();
      boolean ofPage = path == V1_PAGE_ENCODING || path == V2_PAGE_ENCODING;
      boolean ofChunk = path == CHUNK_ENCODINGS || path == COUNTED_ENCODING;
      if (!(ofPage || ofChunk) || Encoding.findByValue(number) != null) {
        return number;
      }
      if (ofPage) {
        throw new DecodeException(
            "it uses the encoding "
                + (number == ALP ? "ALP" : "number " + number)
                + ", which Inlay does not read. Rewrite the file with another encoding.");
      }
      return Encoding.PLAIN.getValue();
    }

    /** Notes the field, and returns whether that used up its value. */
    private boolean take(TField field) throws TException {
      path = path & ~0xffL | (field.id > 0 && field.id < 0xff ? field.id : 0xff);
      if (path == CHUNK_NAN_COUNT && field.type == I64) {
        chunkNanCounts.put(chunkKey(rowGroup, column), readI64());
        return true;
      }
      if (path == PAGE_NAN_COUNTS && field.type == LIST) {
        TList list = readListBegin();
        if (list.elemType != I64) {
          throw new TProtocolException(TProtocolException.INVALID_DATA);
        }
        for (int i = 0; i < list.size; i++) {
          pageNanCounts.add(readI64());
        }
        return true;
      }
      if (path == TOTAL_ORDER) {
        totalOrders.set(order);
      }
      return false;
    }
  }
}

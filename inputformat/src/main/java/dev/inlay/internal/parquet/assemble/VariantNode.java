package dev.inlay.internal.parquet.assemble;

import dev.inlay.internal.parquet.decode.DecodeException;
import dev.inlay.internal.parquet.variant.KeyDictionary;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.jspecify.annotations.Nullable;

/** A whole VARIANT: its metadata, whether it is NULL, and the tree of its parts. */
final class VariantNode implements Node {
  /** Most files have a few dictionaries, and some have one for each row. */
  private static final int MAX_REMEMBERED_BYTES = 64 << 10;

  private final String name;
  private final Node presence;
  private final EncodedColumn metadata;
  private final DeclaredPart whole;
  private final StructColumnVector present = new StructColumnVector(1);
  private final Map<ByteBuffer, KeyDictionary> remembered = new HashMap<>();
  private int rememberedBytes;

  /** The dictionary of a slot of this batch. */
  private @Nullable KeyDictionary last;

  private int lastSlot;

  VariantNode(String name, Node presence, EncodedColumn metadata, DeclaredPart whole) {
    this.name = name;
    this.presence = presence;
    this.metadata = metadata;
    this.whole = whole;
  }

  @Override
  public void begin(ColumnVector target) {
    present.reset();
    presence.begin(present);
    metadata.begin();
    whole.begin(target);
    last = null;
  }

  @Override
  public void finish(int slots) throws ColumnException {
    presence.finish(slots);
    metadata.finish(slots);
    whole.finish(slots);
    try {
      whole.fillIn(present, this::dictionaryAt);
    } catch (EncodedColumn.Unreadable e) {
      throw e.reason;
    } catch (DecodeException e) {
      throw new ColumnException(name, e);
    }
  }

  private KeyDictionary dictionaryAt(int slot) {
    BytesColumnVector bytes = metadata.values();
    if (bytes.isNull[slot]) {
      throw DecodeException.corrupt("a VARIANT has no metadata");
    }
    int start = bytes.start[slot];
    boolean isLast =
        bytes.vector[slot] == bytes.vector[lastSlot]
            && start == bytes.start[lastSlot]
            && bytes.length[slot] == bytes.length[lastSlot];
    if (last == null || !isLast) {
      last = dictionaryOf(bytes.vector[slot], start, bytes.length[slot]);
      lastSlot = slot;
    }
    return last;
  }

  private KeyDictionary dictionaryOf(byte[] bytes, int start, int length) {
    KeyDictionary dictionary = remembered.get(ByteBuffer.wrap(bytes, start, length));
    if (dictionary == null) {
      if (rememberedBytes > MAX_REMEMBERED_BYTES) {
        remembered.clear();
        rememberedBytes = 0;
      }
      byte[] copy = Arrays.copyOfRange(bytes, start, start + length);
      dictionary = new KeyDictionary(copy);
      remembered.put(ByteBuffer.wrap(copy), dictionary);
      rememberedBytes += length;
    }
    return dictionary;
  }
}

package dev.inlay.internal.vector;

import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;

/**
 * Hive's vector of bytes takes a buffer of 16 KB at each first reset. Readers only point at their
 * own bytes, so this one takes it when a value is first copied in.
 */
class LeanBytesVector extends BytesColumnVector {
  private boolean buffered;

  LeanBytesVector(int size) {
    super(size);
  }

  @Override
  public void initBuffer(int estimatedValueSize) {
    buffered |= estimatedValueSize > 0;
    if (buffered) {
      super.initBuffer(estimatedValueSize);
    }
  }

  private void needBuffer() {
    if (!buffered) {
      buffered = true;
      super.initBuffer(0);
    }
  }

  @Override
  public void ensureValPreallocated(int length) {
    needBuffer();
    super.ensureValPreallocated(length);
  }

  @Override
  public void setVal(int slot, byte[] source, int from, int length) {
    needBuffer();
    super.setVal(slot, source, from, length);
  }

  @Override
  public void setConcat(
      int slot,
      byte[] left,
      int leftFrom,
      int leftLength,
      byte[] right,
      int rightFrom,
      int rightLength) {
    needBuffer();
    super.setConcat(slot, left, leftFrom, leftLength, right, rightFrom, rightLength);
  }
}

package dev.inlay.filter;

import dev.inlay.type.Dictionaries;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/**
 * Tests each entry of a dictionary of strings once, when the first row has it. Past the first few
 * tests of one dictionary, it tests each row instead.
 */
final class OncePerEntry implements ValueSet.SlotTest {
  private static final byte UNTESTED = 0;
  private static final byte PASSES = 1;
  private static final byte FAILS = 2;

  private final ValueSet.SlotTest test;
  private final Dictionaries dictionaries;
  private Dictionaries.Text dictionary = new Dictionaries.Text(new byte[0]);

  private boolean remembers;

  /** By the byte at which an entry starts. */
  private byte[] verdicts = {};

  OncePerEntry(ValueSet.SlotTest test, Dictionaries dictionaries) {
    this.test = test;
    this.dictionaries = dictionaries;
  }

  /** The test for the batch that is now in the vector. */
  ValueSet.SlotTest on(ColumnVector vector) {
    Dictionaries.Text current = test.readsValues() ? dictionaries.of(vector) : null;
    if (current == null) {
      return test;
    }
    if (current != dictionary) {
      dictionary = current;
      remembers = current.reserveArray();
      if (!remembers) {
        verdicts = new byte[0];
      } else if (verdicts.length < current.bytes.length) {
        verdicts = new byte[current.bytes.length];
      } else {
        Arrays.fill(verdicts, UNTESTED);
      }
    }
    return remembers ? this : test;
  }

  @Override
  public boolean contains(ColumnVector vector, int slot) {
    BytesColumnVector text = (BytesColumnVector) vector;
    if (text.vector[slot] != dictionary.bytes || text.length[slot] == 0) {
      return test.contains(vector, slot);
    }
    int entry = text.start[slot];
    if (verdicts[entry] == UNTESTED) {
      verdicts[entry] = test.contains(vector, slot) ? PASSES : FAILS;
    }
    return verdicts[entry] == PASSES;
  }
}

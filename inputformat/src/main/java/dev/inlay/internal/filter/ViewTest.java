package dev.inlay.internal.filter;

import dev.inlay.internal.vector.SlotTest;
import dev.inlay.internal.vector.View;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Tests every position of a view. What it says of the NULL ones means nothing. */
interface ViewTest {
  void test(View view, boolean[] matches);

  static void oneByOne(SlotTest test, View view, boolean[] matches) {
    ColumnVector base = view.base;
    int[] slots = view.slots;
    boolean[] isNull = view.isNull;
    for (int i = 0, count = view.size; i < count; i++) {
      matches[i] = !isNull[i] && test.passes(base, slots[i]);
    }
  }
}

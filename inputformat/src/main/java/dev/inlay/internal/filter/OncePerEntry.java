package dev.inlay.internal.filter;

import dev.inlay.internal.vector.Dictionary;
import dev.inlay.internal.vector.SlotTest;
import dev.inlay.internal.vector.View;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Tests each id of a dictionary once, when the first row has it, and other values one by one. */
final class OncePerEntry implements ViewTest {
  private static final byte UNTESTED = 0;
  private static final byte PASSES = 1;
  private static final byte FAILS = 2;

  private final SlotTest test;
  private final Allowance allowance;
  private @Nullable Dictionary tested;

  /** For each id of {@link #tested}. */
  private byte[] verdicts = {};

  OncePerEntry(SlotTest test, Allowance allowance) {
    this.test = test;
    this.allowance = allowance;
  }

  @Override
  public void test(View view, boolean[] matches) {
    Dictionary dictionary = view.dictionary;
    if (dictionary == null || !makeRoomFor(dictionary)) {
      ViewTest.oneByOne(test, view, matches);
      return;
    }
    byte[] known = verdicts;
    int[] ids = view.slots;
    for (int i = 0, count = view.size; i < count; i++) {
      int id = ids[i];
      if (known[id] == UNTESTED) {
        known[id] = test.passes(dictionary.entries, id) ? PASSES : FAILS;
      }
      matches[i] = known[id] == PASSES;
    }
  }

  private boolean makeRoomFor(Dictionary dictionary) {
    if (verdicts.length < dictionary.size) {
      if (!allowance.take((long) dictionary.size - verdicts.length)) {
        return false;
      }
      verdicts = Arrays.copyOf(verdicts, dictionary.size);
    }
    if (dictionary != tested) {
      tested = dictionary;
      Arrays.fill(verdicts, UNTESTED);
      // Id 0 is NULL, which has no value to test.
      verdicts[0] = FAILS;
    }
    return true;
  }
}

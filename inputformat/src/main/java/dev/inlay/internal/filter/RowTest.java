package dev.inlay.internal.filter;

/** A part of a {@link RowFilter}, bound to the views of its fields. */
interface RowTest {
  /** Sets, for each of the batch's rows, whether the condition is TRUE. */
  void test(int rows, boolean[] matches);
}

package dev.inlay.internal.parquet.assemble;

import dev.inlay.internal.parquet.variant.KeyDictionary;
import java.util.function.IntFunction;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** A part of a VARIANT, read as its declared type. */
interface DeclaredPart extends Node {
  /**
   * After {@link #finish}, stores the values that no typed column gave.
   *
   * @param outer is NULL in the slots in which this part cannot exist; null if there are none
   * @param dictionaries gives the metadata for each of this part's slots
   */
  void fillIn(@Nullable ColumnVector outer, IntFunction<KeyDictionary> dictionaries)
      throws ColumnException;
}

package dev.inlay.internal.parquet.assemble;

import dev.inlay.internal.schema.FileField;

/** The lists around a field. */
final class Nesting {
  static final Nesting TOP = new Nesting(0, 0);

  private final int repetitionLevel;
  private final int elementLevel;

  private Nesting(int repetitionLevel, int elementLevel) {
    this.repetitionLevel = repetitionLevel;
    this.elementLevel = elementLevel;
  }

  /** The nesting of the elements of a list or map that lies here. */
  Nesting inside(FileField list) {
    return new Nesting(repetitionLevel + 1, list.definitionLevel() + 1);
  }

  /** How many lists there are. */
  int repetitionLevel() {
    return repetitionLevel;
  }

  /** The definition level from which the innermost list has an element. */
  int elementLevel() {
    return elementLevel;
  }
}

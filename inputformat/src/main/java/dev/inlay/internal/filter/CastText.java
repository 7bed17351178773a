package dev.inlay.internal.filter;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.type.Scalars;
import dev.inlay.internal.vector.SlotTest;
import dev.inlay.internal.vector.Vectors;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;

/**
 * The strings that spell a number or a time in some ranges. One that spells none is NULL, so it is
 * in neither this set nor its complement.
 */
final class CastText implements ValueSet {
  final Kind kind;
  final Ranges ranges;

  CastText(Kind kind, Ranges ranges) {
    this.kind = kind;
    this.ranges = ranges;
  }

  @Override
  public boolean contains(Object text) {
    // A file's bounds come as bytes.
    Object value = Coercion.cast(Scalars.format(text), kind);
    return value != null && ranges.contains(value);
  }

  /** Text does not sort like the numbers or dates that it spells. */
  @Override
  public boolean mayOverlap(Object min, Object max) {
    return true;
  }

  @Override
  public ValueSet complement() {
    return new CastText(kind, ranges.complement());
  }

  @Override
  public boolean isSelective(DataType type) {
    return ranges.isSelective(DataType.of(kind));
  }

  @Override
  public SlotTest bind(DataType type) {
    return (vector, slot) -> contains(requireNonNull(Vectors.scalar(vector, type, slot)));
  }
}

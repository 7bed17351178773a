package dev.inlay.internal.filter;

import java.util.Arrays;

/** The operators that order two values. */
public enum Comparison {
  EQUAL(false, true, false),
  NOT_EQUAL(true, false, true),
  LESS(true, false, false),
  AT_MOST(true, true, false),
  GREATER(false, false, true),
  AT_LEAST(false, true, true);

  final boolean below;
  final boolean equal;
  final boolean above;

  Comparison(boolean below, boolean equal, boolean above) {
    this.below = below;
    this.equal = equal;
    this.above = above;
  }

  /** Takes the sign of the left side compared with the right. */
  public boolean holds(int sign) {
    return sign < 0 ? below : sign == 0 ? equal : above;
  }

  /** The operator with its sides swapped. */
  public Comparison mirror() {
    return Arrays.stream(values())
        .filter(other -> other.below == above && other.above == below && other.equal == equal)
        .findAny()
        .orElse(this);
  }
}

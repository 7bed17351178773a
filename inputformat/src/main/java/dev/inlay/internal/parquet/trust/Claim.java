package dev.inlay.internal.parquet.trust;

/** A kind of metadata that a full scan does not need, and so does not check. */
public enum Claim {
  BOUNDS,
  NULL_COUNTS,
  NAN_COUNTS,

  /** The offset index, and the column index as far as its bounds and counts are believed. */
  PAGE_INDEX,
  BLOOM_FILTER,

  /** How many pages have each encoding. */
  ENCODING_COUNTS
}

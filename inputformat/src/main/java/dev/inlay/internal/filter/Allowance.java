package dev.inlay.internal.filter;

/**
 * The memory that the terms of one filter may spend on tables for dictionaries. A term that is
 * refused tests each value instead, so that memory does not grow with terms times entries.
 */
final class Allowance {
  static final int BYTES = 8 << 20;

  private long left = BYTES;

  /** Whether the caller may keep this many more bytes, for as long as the filter lasts. */
  boolean take(long bytes) {
    if (bytes > left) {
      return false;
    }
    left -= bytes;
    return true;
  }
}

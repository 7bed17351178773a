package dev.inlay.internal.parquet.decode;

/** Working arrays that the columns of a reader share, so that they stay in the nearest cache. */
public final class Scratch {
  final byte[] levels = new byte[Levels.WINDOW + LevelRuns.OVERRUN];
  final long[][] planes = new long[Byte.SIZE][Levels.WORDS];
  final long[] tooHigh = new long[Levels.WORDS];
  final ByteSink decoded = new ByteSink();
  final long[] lengths = new long[Levels.WINDOW];

  /** The values of a piece. */
  public final Values values = new Values();

  /** The dictionary ids of a piece. */
  public final int[] ids = new int[Levels.WINDOW];

  /** The slot of each value, counted from the piece's first. Eight are written at a time. */
  public final char[] places = new char[Levels.WINDOW + 8];

  /** Whether each slot of a piece is NULL. */
  public final boolean[] nulls = new boolean[Levels.WINDOW + 8];

  /** Which values of a piece are wanted, when not all are. */
  public final char[] picks = new char[Levels.WINDOW];

  public Scratch() {
    values.reserve(Levels.WINDOW);
  }
}

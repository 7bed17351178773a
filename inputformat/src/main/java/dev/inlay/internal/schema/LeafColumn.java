package dev.inlay.internal.schema;

/** One of a file's physical columns. */
public final class LeafColumn {
  private final int index;
  private final String path;
  private final StoredType type;
  private final int maxDefinition;
  private final int maxRepetition;
  private final boolean hasOwnKey;

  LeafColumn(
      int index,
      String path,
      StoredType type,
      int maxDefinition,
      int maxRepetition,
      boolean hasOwnKey) {
    this.index = index;
    this.path = path;
    this.type = type;
    this.maxDefinition = maxDefinition;
    this.maxRepetition = maxRepetition;
    this.hasOwnKey = hasOwnKey;
  }

  /** The position of this column's chunk in each row group. */
  public int index() {
    return index;
  }

  /** The dotted path in the file's schema. */
  public String path() {
    return path;
  }

  public StoredType type() {
    return type;
  }

  /** Whether it is encrypted with a key that the reader may lack. */
  boolean hasOwnKey() {
    return hasOwnKey;
  }

  public int maxDefinition() {
    return maxDefinition;
  }

  public int maxRepetition() {
    return maxRepetition;
  }
}

package dev.inlay.internal.schema;

/** One of a file's physical columns. */
public final class LeafColumn {
  private final int index;
  private final String path;
  private final StoredType type;
  private final int maxDefinition;
  private final int maxRepetition;

  LeafColumn(int index, String path, StoredType type, int maxDefinition, int maxRepetition) {
    this.index = index;
    this.path = path;
    this.type = type;
    this.maxDefinition = maxDefinition;
    this.maxRepetition = maxRepetition;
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

  public int maxDefinition() {
    return maxDefinition;
  }

  public int maxRepetition() {
    return maxRepetition;
  }
}

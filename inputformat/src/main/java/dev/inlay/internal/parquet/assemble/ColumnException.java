package dev.inlay.internal.parquet.assemble;

/** A failure in one column. Whoever knows the file and the row group adds them. */
public final class ColumnException extends Exception {
  private static final long serialVersionUID = 1L;

  private final String column;
  private final Exception reason;

  public ColumnException(String column, Exception reason) {
    super(reason);
    this.column = column;
    this.reason = reason;
  }

  public String column() {
    return column;
  }

  public Exception reason() {
    return reason;
  }
}

package dev.inlay;

/** The options of a table or a job. Table definitions store these keys, so they never change. */
public enum InlayOption {
  /** The table root: the input or one of its ancestors. */
  ROOT("inlay.root"),
  /** Names for unlabelled directories below the root: <code>{year}/{month}</code>. */
  LAYOUT("inlay.layout"),
  /** A pattern below a Hive table's location. */
  GLOB("inlay.glob"),
  /** {@code true} refuses a scan that nothing confines to some partitions. */
  REQUIRE_PARTITION_FILTER("inlay.require.partition.filter"),
  /** Hive only: {@code true} gives up path fields and allows INSERT. */
  WRITABLE("inlay.writable"),
  /** MapReduce only: the table's columns, as in DDL. */
  SCHEMA("inlay.schema"),
  /** MapReduce only: the columns and dotted struct fields to read. */
  COLUMNS("inlay.columns"),
  /** MapReduce only: a SQL condition that rows must meet. */
  FILTER("inlay.filter"),
  /** {@code false} decodes every row group, page and list element, whatever the query needs. */
  SKIPPING("inlay.skipping"),
  /** {@code true} matches top-level columns to the file's by position. */
  COLUMNS_BY_POSITION("parquet.column.index.access");

  /** Where options are set. */
  public enum Place {
    /** A MapReduce job's settings, or {@code -D} on the command line. */
    JOB,
    /** A Hive table's properties. */
    TABLE
  }

  private final String key;

  InlayOption(String key) {
    this.key = key;
  }

  /** The name of the table property or job setting. */
  public String key() {
    return key;
  }

  /** Whether the option has an effect when it is set there. */
  public boolean appliesTo(Place place) {
    return place == Place.JOB
        ? this != GLOB && this != WRITABLE
        : this != SCHEMA && this != COLUMNS && this != FILTER;
  }

  /** Whether the value is {@code true} or {@code false}. */
  public boolean isSwitch() {
    return this == REQUIRE_PARTITION_FILTER
        || this == WRITABLE
        || this == SKIPPING
        || this == COLUMNS_BY_POSITION;
  }
}

package dev.inlay.internal.parquet.trust;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A writer of which something is believed, and the exact form of its {@code created_by}. */
enum Writer {
  /** Velox has called itself "parquet-mr version 2.6.0", a release that does not exist. */
  PARQUET_JAVA("parquet-mr version (?=1\\.)", " \\(build .*\\)"),

  /** Up to Arrow 3, it gave the last version of parquet-cpp, 1.5.1. */
  ARROW_CPP("parquet-cpp(?:-arrow)? version ", ""),
  ARROW_RS("parquet-rs version ", "(?: \\(build .*\\))?"),
  DUCKDB("DuckDB version v", " \\(build .*\\)"),
  IMPALA("impala version ", " \\(build .*\\)"),
  TRINO("parquet-mr-trino version ", "(?: \\(build .*\\))?");

  /** Below every release. */
  static final long SOME_OTHER_WRITER = -1;

  private final Pattern createdBy;

  Writer(String before, String after) {
    createdBy =
        Pattern.compile(before + "(\\d{1,4})(?:\\.(\\d{1,3}))?(\\.0-SNAPSHOT)?\\S{0,99}" + after);
  }

  /** A number by which versions sort. */
  static long release(int major, int minor) {
    return 2 * (1000L * major + minor);
  }

  /** The version that the text names. A snapshot comes just before its {@link #release}. */
  long versionIn(String text) {
    Matcher match = createdBy.matcher(text);
    if (!match.matches()) {
      return SOME_OTHER_WRITER;
    }
    int minor = match.group(2) == null ? 0 : Integer.parseInt(match.group(2));
    return release(Integer.parseInt(match.group(1)), minor) - (match.group(3) == null ? 0 : 1);
  }
}

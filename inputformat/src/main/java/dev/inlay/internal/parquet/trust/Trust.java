package dev.inlay.internal.parquet.trust;

import static dev.inlay.internal.parquet.trust.Claim.BLOOM_FILTER;
import static dev.inlay.internal.parquet.trust.Claim.BOUNDS;
import static dev.inlay.internal.parquet.trust.Claim.ENCODING_COUNTS;
import static dev.inlay.internal.parquet.trust.Claim.NAN_COUNTS;
import static dev.inlay.internal.parquet.trust.Claim.NULL_COUNTS;
import static dev.inlay.internal.parquet.trust.Claim.PAGE_INDEX;
import static dev.inlay.internal.parquet.trust.ColumnKind.BYTES;
import static dev.inlay.internal.parquet.trust.ColumnKind.FIXED_DECIMAL;
import static dev.inlay.internal.parquet.trust.ColumnKind.FLOATING;
import static dev.inlay.internal.parquet.trust.ColumnKind.SIGNED;
import static dev.inlay.internal.parquet.trust.ColumnKind.UNSIGNED;
import static dev.inlay.internal.parquet.trust.ColumnKind.VARIABLE_DECIMAL;
import static dev.inlay.internal.parquet.trust.Writer.ARROW_CPP;
import static dev.inlay.internal.parquet.trust.Writer.ARROW_RS;
import static dev.inlay.internal.parquet.trust.Writer.DUCKDB;
import static dev.inlay.internal.parquet.trust.Writer.IMPALA;
import static dev.inlay.internal.parquet.trust.Writer.PARQUET_JAVA;
import static dev.inlay.internal.parquet.trust.Writer.TRINO;

import dev.inlay.internal.schema.LeafColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;

/**
 * Which of a file's metadata is believed: what the table below lists for its writer, and nothing
 * else. docs/skipping.md shows the same table, with links to the evidence.
 */
public final class Trust {
  /** Each row: from this version of this writer, this claim holds for these columns, or for all. */
  private static final Rule[] TABLE = {
    // Before 1.10, bytes compared as signed, and a NaN could hide other values from the bounds.
    new Rule(PARQUET_JAVA, 1, 0, BOUNDS, SIGNED),
    new Rule(PARQUET_JAVA, 1, 10, BOUNDS),
    new Rule(PARQUET_JAVA, 1, 0, NULL_COUNTS),
    new Rule(PARQUET_JAVA, 1, 10, NAN_COUNTS),
    new Rule(PARQUET_JAVA, 1, 8, ENCODING_COUNTS),
    new Rule(PARQUET_JAVA, 1, 11, PAGE_INDEX),
    new Rule(PARQUET_JAVA, 1, 12, BLOOM_FILTER),

    // Before 4, decimals compared wrongly (apache/arrow#42906). Before 11, dictionary arrays of
    // bytes had wrong null counts (ARROW-12513) or their first chunk's bounds (apache/arrow#15042).
    new Rule(ARROW_CPP, 1, 3, BOUNDS, SIGNED),
    new Rule(ARROW_CPP, 4, 0, BOUNDS, UNSIGNED, FLOATING, FIXED_DECIMAL),
    new Rule(ARROW_CPP, 11, 0, BOUNDS, BYTES),
    new Rule(ARROW_CPP, 4, 0, NULL_COUNTS, SIGNED, UNSIGNED, FLOATING, FIXED_DECIMAL),
    new Rule(ARROW_CPP, 11, 0, NULL_COUNTS),
    new Rule(ARROW_CPP, 4, 0, ENCODING_COUNTS),
    new Rule(ARROW_CPP, 12, 0, PAGE_INDEX),
    new Rule(ARROW_CPP, 12, 0, BLOOM_FILTER),

    // Its statistics were mended in 2022 (apache/arrow-rs#1621, #2022), and its offset index after
    // 42 (#4459). It truncated the bounds of decimals and half floats until 50 (#5154), and still
    // misorders decimals of variable length (#11073).
    new Rule(ARROW_RS, 20, 0, BOUNDS, SIGNED, UNSIGNED, BYTES),
    new Rule(ARROW_RS, 50, 0, BOUNDS, FLOATING, FIXED_DECIMAL),
    new Rule(ARROW_RS, 20, 0, NULL_COUNTS),
    new Rule(ARROW_RS, 43, 0, ENCODING_COUNTS),
    new Rule(ARROW_RS, 43, 0, PAGE_INDEX),
    new Rule(ARROW_RS, 43, 0, BLOOM_FILTER),

    // parquet_write_stats.hpp. It writes no page index, and no counts of encodings.
    new Rule(DUCKDB, 1, 0, BOUNDS, SIGNED, UNSIGNED, FLOATING, BYTES, FIXED_DECIMAL),
    new Rule(DUCKDB, 1, 0, NULL_COUNTS),
    new Rule(DUCKDB, 1, 2, BLOOM_FILTER),

    // parquet-column-stats.inline.h compares values in their own types.
    new Rule(IMPALA, 3, 0, BOUNDS, SIGNED, BYTES, FIXED_DECIMAL),
    new Rule(IMPALA, 3, 0, NULL_COUNTS),
    new Rule(IMPALA, 3, 0, PAGE_INDEX),

    // PrimitiveColumnWriter uses parquet-java's statistics. Its bloom filters lacked the values of
    // the pages before a fall back from the dictionary (trinodb/trino#23604).
    new Rule(TRINO, 0, 0, BOUNDS, SIGNED, FLOATING, BYTES, FIXED_DECIMAL, VARIABLE_DECIMAL),
    new Rule(TRINO, 0, 0, NULL_COUNTS),
    new Rule(TRINO, 0, 0, ENCODING_COUNTS),
    new Rule(TRINO, 461, 0, BLOOM_FILTER),

    // Polars has no row. Its bounds, null counts and column indexes have each been wrong
    // (pola-rs/polars#29347, #29321), and it does not say which version wrote a file.
  };

  /** parquet-java's rewriter copies chunks with their metadata, and lists their writers here. */
  private static final String ORIGINAL_WRITERS = "original.created.by";

  /** parquet-java before 1.8, which at times gave no version or no name. */
  private static final Pattern CARRIES_PREFIXES =
      Pattern.compile("|parquet-mr( version 1\\.[0-7]\\..*| \\(.*)?");

  /** For each writer that had a hand in the file, the rules that hold of it. */
  private final List<List<Rule>> rulesByWriter = new ArrayList<>();

  private final boolean pagesStandAlone;

  public Trust(FileMetaData footer) {
    List<String> writers = new ArrayList<>();
    writers.add(footer.created_by == null ? "" : footer.created_by);
    if (footer.key_value_metadata != null) {
      for (KeyValue pair : footer.key_value_metadata) {
        if (pair.key.equals(ORIGINAL_WRITERS) && pair.value != null) {
          writers.addAll(Arrays.asList(pair.value.split("\n", -1)));
        }
      }
    }
    writers.stream().distinct().forEach(writer -> rulesByWriter.add(rulesOf(writer)));
    pagesStandAlone =
        writers.stream().noneMatch(writer -> CARRIES_PREFIXES.matcher(writer).matches())
            || footer.row_groups.stream()
                .flatMap(group -> group.columns.stream())
                .noneMatch(
                    chunk ->
                        chunk.meta_data != null
                            && chunk.meta_data.encodings.contains(Encoding.DELTA_BYTE_ARRAY));
  }

  private static List<Rule> rulesOf(String createdBy) {
    Map<Writer, Long> versions = new EnumMap<>(Writer.class);
    return Arrays.stream(TABLE)
        .filter(
            rule ->
                versions.computeIfAbsent(rule.writer, writer -> writer.versionIn(createdBy))
                    >= rule.since)
        .collect(Collectors.toList());
  }

  public boolean believes(Claim claim, LeafColumn column) {
    ColumnKind kind = ColumnKind.of(column.type());
    return rulesByWriter.stream()
        .allMatch(rules -> rules.stream().anyMatch(rule -> rule.covers(claim, kind)));
  }

  /** False if a DELTA_BYTE_ARRAY page may start with a prefix of the page before it. */
  public boolean pagesStandAlone() {
    return pagesStandAlone;
  }

  private static final class Rule {
    final Writer writer;
    final long since;
    private final Claim claim;
    private final List<ColumnKind> kinds;

    Rule(Writer writer, int major, int minor, Claim claim, ColumnKind... kinds) {
      this.writer = writer;
      this.since = Writer.release(major, minor);
      this.claim = claim;
      this.kinds = Arrays.asList(kinds);
    }

    boolean covers(Claim asked, ColumnKind kind) {
      return claim == asked && (kinds.isEmpty() || kinds.contains(kind));
    }
  }
}

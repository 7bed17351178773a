package dev.inlay.internal.table;

import dev.inlay.InlayException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Refuses directories of table formats, whose files alone would give stale or doubled rows. */
final class TableFormats {
  private static final String HUDI = "a Hudi table";
  private static final String ICEBERG = "an Iceberg table";
  private static final String PAIMON = "a Paimon table";
  private static final String ACID = "a transactional Hive table";

  private static final Map<String, String> LOGS = new LinkedHashMap<>();

  static {
    LOGS.put("_delta_log", "a Delta Lake table");
    LOGS.put(".hoodie", HUDI);
    LOGS.put("_spark_metadata", "the output of a Spark streaming job");
  }

  private static final Pattern ACID_DIRECTORY =
      Pattern.compile("(?:base|delta|delete_delta)_\\d+(?:_v?\\d+)*");

  /** A table may be called delta_2020. Hive pads its own numbers to seven digits. */
  private static final Pattern ACID_ROOT =
      Pattern.compile("(?:base|delta|delete_delta)_0\\d{6}(?:_v?\\d+)*");

  private static final Pattern PAIMON_BUCKET = Pattern.compile("bucket-(?:\\d+|postpone)");
  private static final Pattern PAIMON_METADATA = Pattern.compile("(snapshot|schema)-\\d+");

  private TableFormats() {}

  /** Checks a name in a directory's listing, whether or not it will be read. */
  static void checkListed(FileStatus listed) throws InlayException {
    Path entry = listed.getPath();
    String name = entry.getName();
    if (LOGS.containsKey(name)) {
      throw refusal(entry, LOGS.get(name));
    }
    if (name.startsWith(".hoodie_partition_metadata")) {
      throw refusal(entry, HUDI);
    }
    if (isIcebergMetadata(entry) && entry.getParent().getName().equals("metadata")) {
      throw refusal(entry, ICEBERG);
    }
    if (isPaimonMetadata(listed)) {
      throw refusal(entry, PAIMON);
    }
  }

  /** The root above a directory that is named like one of Paimon's buckets; otherwise null. */
  static @Nullable Path rootAboveBucket(Path directory) {
    return PAIMON_BUCKET.matcher(directory.getName()).matches()
        ? PathNames.climb(directory.getParent())
        : null;
  }

  /**
   * Paimon keeps every data file in a bucket, so no other table pays for these calls. Its metadata
   * lies in the root or, if the table gives its data a directory of their own, beside it.
   */
  static void checkBucketRoot(Path root, FileSystem fs) throws IOException {
    for (Path table : root.isRoot() ? new Path[] {root} : new Path[] {root, root.getParent()}) {
      for (Path metadata : new Path[] {new Path(table, "schema"), new Path(table, "snapshot")}) {
        if (isPresent(
            () ->
                Arrays.stream(fs.listStatus(metadata)).anyMatch(TableFormats::isPaimonMetadata))) {
          throw refusal(metadata, PAIMON);
        }
      }
    }
  }

  /** Such as schema/schema-0 and snapshot/snapshot-1. */
  private static boolean isPaimonMetadata(FileStatus entry) {
    Matcher name = PAIMON_METADATA.matcher(entry.getPath().getName());
    return entry.isFile()
        && name.matches()
        && entry.getPath().getParent().getName().equals(name.group(1));
  }

  /** Checks a directory below the root that is about to be read. */
  static void checkEntered(Path directory) throws InlayException {
    if (ACID_DIRECTORY.matcher(directory.getName()).matches()) {
      throw refusal(directory, ACID);
    }
  }

  /** Checks what lies at and around a root. A root that is listed needs no probe for logs. */
  static void checkRoot(Path root, boolean listed, FileSystem fs) throws IOException {
    if (ACID_ROOT.matcher(root.getName()).matches()) {
      throw refusal(root, ACID);
    }
    for (Map.Entry<String, String> log : LOGS.entrySet()) {
      Path marker = new Path(root, log.getKey());
      if (!listed && isPresent(() -> fs.exists(marker))) {
        throw refusal(marker, log.getValue());
      }
    }
    if (root.getName().equals("data")) {
      Path metadata = new Path(root.getParent(), "metadata");
      if (isPresent(() -> fs.listStatus(metadata, TableFormats::isIcebergMetadata).length > 0)) {
        throw refusal(metadata, ICEBERG);
      }
    }
  }

  private static boolean isIcebergMetadata(Path file) {
    return file.getName().endsWith(".metadata.json")
        || file.getName().endsWith(".metadata.json.gz");
  }

  private interface Probe {
    boolean finds() throws IOException;
  }

  /** A user may read a leaf without any right to what lies above it. */
  private static boolean isPresent(Probe probe) throws IOException {
    try {
      return probe.finds();
    } catch (FileNotFoundException
        | java.nio.file.AccessDeniedException
        | org.apache.hadoop.security.AccessControlException absent) {
      return false;
    }
  }

  private static InlayException refusal(Path evidence, @Nullable String format) {
    return new InlayException(
        evidence
            + " shows that this is "
            + format
            + ". Its files alone would give stale or doubled rows. Use that format's own reader.");
  }
}

package dev.inlay.internal.time;

import dev.inlay.internal.time.WallClock.History;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.stream.Stream;

/** What a file's footer says about its dates and timestamps. The rules are in docs/types.md. */
public final class TimeRules {
  private static final String HIVE_ZONE = "writer.time.zone";
  private static final String HIVE_PROLEPTIC = "writer.date.proleptic";
  private static final String HIVE_LEGACY = "writer.zone.conversion.legacy";
  private static final String SPARK_VERSION = "org.apache.spark.version";
  private static final String SPARK_SCHEMA = "org.apache.spark.sql.parquet.row.metadata";
  private static final String SPARK_ZONE = "org.apache.spark.timeZone";

  private final Map<String, String> footer;
  private final boolean byParquetJava;
  private final boolean hiveSchema;
  private final ZoneId readerZone;
  private final Map<String, String> footerAsStored;
  private final boolean everyInt96IsInstant;

  /**
   * Takes the footer's key-value pairs, its {@code created_by}, the name of its message, and the
   * zone in which instants are shown.
   */
  public TimeRules(
      Map<String, String> footer, String createdBy, String messageName, ZoneId readerZone) {
    this(footer, createdBy, messageName, readerZone, false);
  }

  /** The last argument shifts INT96 values from every writer, and not only from parquet-java. */
  public TimeRules(
      Map<String, String> footer,
      String createdBy,
      String messageName,
      ZoneId readerZone,
      boolean everyInt96IsInstant) {
    this.everyInt96IsInstant = everyInt96IsInstant;
    this.byParquetJava = createdBy.startsWith("parquet-mr");
    this.footer = footer;
    this.hiveSchema = messageName.equals("hive_schema");
    this.readerZone = readerZone;
    this.footerAsStored = footer;
  }

  /** Whether DATE values count days in the hybrid calendar. */
  public boolean hasHybridDates() {
    if (footer.containsKey(HIVE_PROLEPTIC)) {
      return !Boolean.parseBoolean(footer.get(HIVE_PROLEPTIC));
    }
    return isOldHive() || isLegacySpark();
  }

  /** Whether Spark wrote the file. It overflows a long for INT96 times past the year 287,000. */
  public boolean isSpark() {
    // Arrow copies the schema's key from a file that it has read into one that it writes.
    return footer.containsKey(SPARK_VERSION) || (byParquetJava && footer.containsKey(SPARK_SCHEMA));
  }

  /**
   * The clock of INT96 values. Throws {@link DateTimeException} if the footer's zone is unknown.
   */
  public WallClock int96Clock() {
    ZoneId zone = byParquetJava || everyInt96IsInstant ? zone(HIVE_ZONE) : ZoneOffset.UTC;
    if (isOldHive() || Boolean.parseBoolean(footer.get(HIVE_LEGACY))) {
      return new WallClock(History.JAVA_SQL, zone, zone);
    }
    if (footer.containsKey(HIVE_LEGACY) || footer.containsKey(HIVE_PROLEPTIC)) {
      return new WallClock(History.HYBRID_DAY_NUMBERS, zone, zone);
    }
    if (isSparkBefore("3.1") || footer.containsKey("org.apache.spark.legacyINT96")) {
      return new WallClock(History.JAVA_SQL, zone(SPARK_ZONE), zone);
    }
    return new WallClock(History.PROLEPTIC, zone, zone);
  }

  /** The clock of INT64 values, which are instants or already wall-clock times. */
  public WallClock int64Clock(boolean instants) {
    if (instants && isLegacySpark()) {
      return new WallClock(History.JAVA_SQL, zone(SPARK_ZONE), readerZone);
    }
    ZoneId zone = instants ? readerZone : ZoneOffset.UTC;
    return new WallClock(History.PROLEPTIC, zone, zone);
  }

  private boolean isOldHive() {
    return hiveSchema
        && byParquetJava
        && !isSpark()
        && Stream.of(HIVE_ZONE, HIVE_PROLEPTIC, HIVE_LEGACY).noneMatch(footer::containsKey);
  }

  private boolean isLegacySpark() {
    return isSparkBefore("3.0") || footer.containsKey("org.apache.spark.legacyDateTime");
  }

  private boolean isSparkBefore(String release) {
    String version = footer.get(SPARK_VERSION);
    if (version == null) {
      // Spark has written its version since 2.4.6.
      return isSpark();
    }
    // Releases before 3.1 have one digit in each place.
    return version.matches("[0-3]\\.\\d(\\D.*)?") && version.compareTo(release) < 0;
  }

  private ZoneId zone(String key) {
    String name = footerAsStored.get(key);
    return name == null ? readerZone : ZoneId.of(name, ZoneId.SHORT_IDS);
  }
}

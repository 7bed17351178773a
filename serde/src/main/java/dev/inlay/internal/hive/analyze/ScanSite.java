package dev.inlay.internal.hive.analyze;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.compute.row.Inspectors;
import dev.inlay.internal.hive.compat.HiveVersions;
import dev.inlay.internal.hive.table.TableDefinition;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.plan.FetchWork;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.jspecify.annotations.Nullable;

/** One table scan of a compiled statement, in any format, and where in the plan it stands. */
public final class ScanSite {
  public final TableScanOperator scan;
  public final TableDesc table;

  /** The locations that it reads. */
  public final List<Path> paths;

  /** The map stage that runs it, with the scan's name there. Null if it is fetched. */
  public final @Nullable MapWork stage;

  public final String alias;

  /** Null if it is fetched, or if only its own stage is known. */
  public final Plan.@Nullable Job job;

  /** Null unless a FetchOperator runs it, which sees only its JobConf. */
  public final @Nullable FetchWork fetch;

  private ScanSite(
      TableScanOperator scan,
      TableDesc table,
      List<Path> paths,
      @Nullable MapWork stage,
      String alias,
      Plan.@Nullable Job job,
      @Nullable FetchWork fetch) {
    this.scan = scan;
    this.table = table;
    this.paths = paths;
    this.stage = stage;
    this.alias = alias;
    this.job = job;
    this.fetch = fetch;
  }

  static ScanSite of(TableScanOperator scan, FetchWork fetch) {
    return new ScanSite(scan, fetch.getTblDesc(), fetch.getPathLists(), null, "", null, fetch);
  }

  public static List<ScanSite> allOf(MapWork stage, Plan.@Nullable Job job) {
    Map<Path, PartitionDesc> partitions = HiveVersions.pathToPartition(stage);
    List<ScanSite> sites = new ArrayList<>();
    HiveVersions.aliasToOperator(stage)
        .forEach(
            (alias, root) -> {
              List<Path> paths = pathsOf(stage, alias);
              PartitionDesc partition =
                  HiveVersions.aliasToPartition(stage)
                      .getOrDefault(alias, paths.isEmpty() ? null : partitions.get(paths.get(0)));
              paths.removeIf(path -> isNullScan(partitions.get(path)));
              if (root instanceof TableScanOperator && partition != null) {
                sites.add(
                    new ScanSite(
                        (TableScanOperator) root,
                        partition.getTableDesc(),
                        paths,
                        stage,
                        alias,
                        job,
                        null));
              }
            });
    return sites;
  }

  private static List<Path> pathsOf(MapWork stage, String alias) {
    return HiveVersions.pathToAliases(stage).entrySet().stream()
        .filter(each -> each.getValue().contains(alias))
        .map(Map.Entry::getKey)
        .collect(Collectors.toList());
  }

  /** Hive swaps in these formats where it knows that no row is needed. */
  private static boolean isNullScan(@Nullable PartitionDesc partition) {
    return partition == null
        || partition
            .getInputFileFormatClassName()
            .matches(".*\\.(OneNullRow|NullRows|ZeroRows)InputFormat");
  }

  public String tableName() {
    return String.valueOf(table.getTableName());
  }

  /** Whether the table has Inlay's format. Its partitions may have others. */
  public boolean isInlay() {
    return table.getInputFileFormatClassName().equals(TableDefinition.INPUT_FORMAT);
  }

  /** What a map stage reads for this scan: one for each partition, or one for the table. */
  private Stream<PartitionDesc> partitions() {
    if (stage == null) {
      return HiveVersions.partitions(requireNonNull(fetch)).stream();
    }
    return pathsOf(stage, alias).stream()
        .map(HiveVersions.pathToPartition(stage)::get)
        .filter(Objects::nonNull);
  }

  private static boolean isInlay(PartitionDesc partition) {
    return partition.getInputFileFormatClassName().equals(TableDefinition.INPUT_FORMAT);
  }

  /** Whether Inlay may read any of it. */
  public boolean touchesInlay() {
    return stage == null
        ? isInlay() || partitions().anyMatch(ScanSite::isInlay)
        : partitions().anyMatch(ScanSite::isInlay);
  }

  /** Whether the table and all that is read of it have Inlay's format and SerDe. */
  public boolean isWhollyInlay() {
    return isInlay()
        && TableDefinition.SERDE.equals(table.getSerdeClassName())
        && partitions()
            .allMatch(
                each ->
                    isInlay(each) && TableDefinition.SERDE.equals(each.getDeserializerClassName()));
  }

  /** The metastore's partition columns. A type that Inlay does not read is VOID. */
  public DataType partitionColumns() {
    String names = table.getProperties().getProperty("partition_columns", "");
    String[] types =
        table.getProperties().getProperty("partition_columns.types", "").split(":", -1);
    Map<String, DataType> columns = new LinkedHashMap<>();
    for (String name : names.isEmpty() ? new String[0] : names.split("/", -1)) {
      DataType type =
          columns.size() < types.length ? Inspectors.typeOf(types[columns.size()]) : null;
      columns.put(name.toLowerCase(Locale.ROOT), type == null ? DataType.of(Kind.VOID) : type);
    }
    return DataType.struct(columns);
  }
}

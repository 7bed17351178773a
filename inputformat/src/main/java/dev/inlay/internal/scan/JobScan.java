package dev.inlay.internal.scan;

import dev.inlay.InlayException;
import dev.inlay.InlayOption;
import dev.inlay.internal.Options;
import dev.inlay.internal.Parallel;
import dev.inlay.internal.filter.Condition;
import dev.inlay.internal.filter.SqlCondition;
import dev.inlay.internal.parquet.FileSummary;
import dev.inlay.internal.parquet.ParquetFile;
import dev.inlay.internal.parquet.Workspace;
import dev.inlay.internal.parquet.assemble.RowQueue;
import dev.inlay.internal.schema.Projection;
import dev.inlay.internal.table.LeafDirectory;
import dev.inlay.internal.table.OptionCheck;
import dev.inlay.internal.table.Partition;
import dev.inlay.internal.table.PartitionFilter;
import dev.inlay.internal.table.PathRules;
import dev.inlay.internal.table.ScanPlan;
import dev.inlay.internal.table.Table;
import dev.inlay.internal.table.TableInput;
import dev.inlay.internal.type.TypeParser;
import dev.inlay.internal.type.Use;
import dev.inlay.type.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** A MapReduce job's scan, as its settings describe it. Both APIs share it. */
public final class JobScan {
  private static final int SAMPLED_FILES = 32;

  private final Configuration conf;
  private final Options options;

  public JobScan(Configuration conf) {
    this.conf = conf;
    // Raw, because Hadoop would expand ${...} in a user's text.
    this.options = Options.from(conf::getRaw);
  }

  /** The job's inputs. Every plan starts here, so this also checks the job's settings. */
  public Table table() throws IOException {
    OptionCheck.check(conf, InlayOption.Place.JOB);
    JobConf job = conf instanceof JobConf ? (JobConf) conf : new JobConf(conf);
    Path[] paths = FileInputFormat.getInputPaths(job);
    if (paths.length == 0) {
      throw new InlayException("The job has no input. Call FileInputFormat.addInputPath.");
    }
    List<TableInput> inputs = new ArrayList<>();
    for (Path path : paths) {
      inputs.addAll(TableInput.ofJob(path, conf));
    }
    PathRules rules = PathRules.from(options, conf);
    // Both APIs keep the filter's class under one key.
    PathFilter admitted = FileInputFormat.getInputPathFilter(job);
    return new Table(inputs, admitted == null ? rules : rules.admitting(admitted), conf);
  }

  /** The job's filter, as far as it bears on directories. Undeclared path fields are strings. */
  public PartitionFilter partitionFilter() throws InlayException {
    String text = options.get(InlayOption.FILTER);
    DataType declared = declaredColumns();
    DataType known = declared == null ? DataType.struct(Collections.emptyMap()) : declared;
    return new PartitionFilter(
        keys ->
            text == null
                ? Condition.TRUE
                : SqlCondition.parsePartly(text, TableSchema.withPathFields(known, keys)));
  }

  /** The job's filter over all of its columns. */
  public Condition filter(DataType columns) throws InlayException {
    String text = options.get(InlayOption.FILTER);
    return text == null ? Condition.TRUE : SqlCondition.parse(text, columns);
  }

  /** The declared or inferred columns, and any path field that is not among them. */
  public DataType columns(ScanPlan plan) throws IOException {
    DataType declared = declaredColumns();
    return declared == null
        ? TableSchema.infer(plan, conf, chosenFields())
        : TableSchema.withPathFields(declared, plan.keys());
  }

  /**
   * A type for each shredded VARIANT that is inferred as text, by a few files spread over a plan.
   */
  public Map<String, DataType> shreddedTypes(ScanPlan plan) throws IOException {
    List<FileStatus> files = declaredColumns() == null ? plan.files() : Collections.emptyList();
    int count = Math.min(files.size(), SAMPLED_FILES);
    return TableSchema.shreddedTypes(
        IntStream.range(0, count)
            .mapToObj(i -> files.get((int) ((long) i * files.size() / count)))
            .collect(Collectors.toList()),
        conf);
  }

  /** Whether the job's choice of columns takes in any part of a field. */
  private Predicate<List<String>> chosenFields() throws InlayException {
    String chosen = options.get(InlayOption.COLUMNS);
    // By position, two columns that were inferred as one would shift those after them.
    if (chosen == null || options.isOn(InlayOption.COLUMNS_BY_POSITION)) {
      return path -> true;
    }
    List<Use> uses = TypeParser.parseUses(chosen);
    return path -> uses.stream().anyMatch(use -> overlaps(use, path));
  }

  private static boolean overlaps(Use use, List<String> path) {
    List<Object> names =
        use.steps().stream().filter(String.class::isInstance).collect(Collectors.toList());
    int shared = Math.min(names.size(), path.size());
    return names.subList(0, shared).equals(path.subList(0, shared));
  }

  /** The job's splits. On a secured cluster this also gets the tasks their tokens. */
  public List<InlaySplit> splits(org.apache.hadoop.security.Credentials credentials)
      throws IOException {
    Table table = table();
    PartitionFilter filter = partitionFilter();
    if (options.isOn(InlayOption.REQUIRE_PARTITION_FILTER)) {
      table.requireConfined(
          conf.get(org.apache.hadoop.mapreduce.lib.input.FileInputFormat.INPUT_DIR), filter, "");
    }
    ScanPlan plan = table.list(filter).requireOneLayout();
    Path[] roots =
        plan.leaves().stream().map(leaf -> leaf.partition().root()).distinct().toArray(Path[]::new);
    org.apache.hadoop.mapreduce.security.TokenCache.obtainTokensForNamenodes(
        credentials, roots, conf);
    DataType columns = columns(plan);
    if (!plan.leaves().isEmpty()) {
      // A bad option should fail the job once, not each task four times.
      request(columns);
    }
    return SplitPlanner.plan(plan, columns, columns.toString(), /* joinsFiles= */ true, conf);
  }

  /** Opens one of {@link #splits}. */
  public JobReader open(Object split) throws InlayException {
    if (!(split instanceof InlaySplit)) {
      throw new InlayException(
          "Inlay cannot read the split "
              + split
              + ", which another input format made. Let Inlay's format make the splits.");
    }
    ReadRequest request = request(TypeParser.parseType(((InlaySplit) split).scan()));
    return new JobReader(new SplitReader((InlaySplit) split, request, conf), request);
  }

  /** What a leaf's files hold and what the job's filter would skip, with no data page read. */
  public List<FileSummary> summarize(LeafDirectory leaf, DataType columns) throws IOException {
    ReadRequest request = request(columns);
    return Parallel.map(leaf.files(), file -> summarize(file, leaf.partition(), request));
  }

  private FileSummary summarize(FileStatus status, Partition partition, ReadRequest request)
      throws IOException {
    try (ParquetFile file = ParquetFile.open(status.getPath(), status.getLen(), conf);
        Workspace workspace = new Workspace()) {
      if (request.skipsRows()) {
        FileColumns fields = new FileColumns(file.schema().root(), request, partition.keys());
        return new FileSummary(
            file, new Prefilter(file, fields, request, partition, workspace)::start);
      }
      return new FileSummary(
          file,
          rowGroup -> {
            RowQueue all = new RowQueue();
            all.add(0, file.rowCount(rowGroup));
            return all;
          });
    }
  }

  private ReadRequest request(DataType table) throws InlayException {
    String chosen = options.get(InlayOption.COLUMNS);
    DataType declared = declaredColumns();
    Projection used =
        chosen == null ? Projection.ALL : ReadRequest.project(table, TypeParser.parseUses(chosen));
    return ReadRequest.exact(
        table,
        chosen == null && declared != null ? declared : used.prune(table),
        used,
        filter(table),
        options);
  }

  private @Nullable DataType declaredColumns() throws InlayException {
    String declared = options.get(InlayOption.SCHEMA);
    return declared == null ? null : TypeParser.parseColumns(declared);
  }
}

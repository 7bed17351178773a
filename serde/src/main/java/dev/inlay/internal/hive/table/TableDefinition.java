package dev.inlay.internal.hive.table;

import dev.inlay.InlayException;
import dev.inlay.InlayOption;
import dev.inlay.internal.Options;
import dev.inlay.internal.compute.row.Inspectors;
import dev.inlay.internal.hive.compat.HiveDefaults;
import dev.inlay.internal.table.DirectoryFilter;
import dev.inlay.internal.table.PathRules;
import dev.inlay.internal.table.ScanPlan;
import dev.inlay.internal.table.Table;
import dev.inlay.internal.table.TableInput;
import dev.inlay.internal.type.TypeParser;
import dev.inlay.type.DataType;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringEscapeUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/** What a table's own properties say. */
public final class TableDefinition {
  public static final String INPUT_FORMAT = "dev.inlay.hive.InlayInputFormat";
  public static final String SERDE = "dev.inlay.hive.InlaySerDe";
  static final String OUTPUT_FORMAT = "dev.inlay.hive.InlayOutputFormat";

  private static final String NAMES = "columns";
  private static final String TYPES = "columns.types";
  private static final String DELIMITER = "column.name.delimiter";

  /** LOAD DATA finds each row's partition by reading the files as a bare copy of the table. */
  private static final String LOAD_SOURCE = "__temp_table_for_load_data__";

  /** The properties that matter, apart from Inlay's options. */
  private static final List<String> HIVE_KEYS =
      Arrays.asList(
          "name",
          NAMES,
          TYPES,
          DELIMITER,
          "partition_columns",
          "bucket_count",
          "transactional",
          "EXTERNAL",
          "file.outputformat");

  /** These would have the server load a class, or send a user's token somewhere. */
  private static final List<String> KEY_SETTINGS =
      Arrays.asList(
          "parquet.crypto.factory.class",
          "parquet.encryption.kms.client.class",
          "parquet.encryption.kms.instance.url");

  private final Properties properties = new Properties();
  private final Options options;
  private final DataType columns;
  private final boolean hasPathFields;

  private TableDefinition(Function<String, @Nullable String> source) throws InlayException {
    Stream.of(
            HIVE_KEYS.stream(),
            KEY_SETTINGS.stream(),
            Arrays.stream(InlayOption.values()).map(InlayOption::key))
        .flatMap(keys -> keys)
        .forEach(
            key ->
                Optional.ofNullable(source.apply(key))
                    .ifPresent(value -> properties.setProperty(key, value)));
    options = Options.from(properties::getProperty);
    columns = parseColumns(properties);
    hasPathFields =
        partitionColumns().isEmpty()
            && !name().toLowerCase(Locale.ROOT).endsWith(LOAD_SOURCE)
            && !options.isOn(InlayOption.WRITABLE);
  }

  public static TableDefinition of(Properties table) throws InlayException {
    return new TableDefinition(table::getProperty);
  }

  public static TableDefinition of(Function<String, @Nullable String> source)
      throws InlayException {
    return new TableDefinition(source);
  }

  private static DataType parseColumns(Properties table) throws InlayException {
    Map<String, DataType> columns = new LinkedHashMap<>();
    String joined = table.getProperty(NAMES, "");
    if (!joined.isEmpty()) {
      String[] names = joined.split(Pattern.quote(table.getProperty(DELIMITER, ",")), -1);
      List<TypeInfo> types = TypeInfoUtils.getTypeInfosFromTypeString(table.getProperty(TYPES, ""));
      for (int i = 0; i < names.length; i++) {
        try {
          columns.put(
              names[i].toLowerCase(Locale.ROOT), TypeParser.parseType(types.get(i).getTypeName()));
        } catch (InlayException e) {
          throw new InlayException(
              "Column "
                  + names[i]
                  + " of table "
                  + table.getProperty("name")
                  + " has the type "
                  + types.get(i)
                  + ", which Inlay does not read. Declare another type, or leave the column out.",
              e);
        }
      }
    }
    return DataType.struct(columns);
  }

  /** This table with the columns that were inferred for it. */
  TableDefinition withColumns(DataType inferred) throws InlayException {
    Properties changed = (Properties) properties.clone();
    changed.setProperty(DELIMITER, "\0");
    changed.setProperty(NAMES, String.join("\0", inferred.names()));
    changed.setProperty(
        TYPES,
        inferred.children().stream().map(Inspectors::hiveName).collect(Collectors.joining(":")));
    return of(changed);
  }

  /** Refuses tables whose files mean more to Hive than their rows. */
  public void checkReadable() throws InlayException {
    if (Boolean.parseBoolean(properties.getProperty("transactional"))) {
      throw new InlayException(
          "Table "
              + name()
              + " is transactional, which Inlay does not read. Keep Hive's own format for it.");
    }
    if (isBucketed() && hasPathFields) {
      throw new InlayException(
          "Table "
              + name()
              + " is bucketed, so it cannot have path fields. Set its property "
              + InlayOption.WRITABLE.key()
              + "=true, or run ALTER TABLE ... NOT CLUSTERED.");
    }
  }

  /** Hive would answer a managed table's queries from statistics, and drop its files with it. */
  public void checkExternal() throws InlayException {
    // CLUSTERED BY asks for the columns before EXTERNAL is set, and is refused when it is read.
    if (hasPathFields
        && !isBucketed()
        && !Boolean.parseBoolean(properties.getProperty("EXTERNAL"))) {
      throw new InlayException(
          "Table "
              + name()
              + " has path fields, so it must be EXTERNAL. Use CREATE EXTERNAL TABLE, or set the table property "
              + InlayOption.WRITABLE.key()
              + "=true to give them up.");
    }
  }

  public boolean isBucketed() {
    return Integer.parseInt(properties.getProperty("bucket_count", "0")) > 0;
  }

  public String name() {
    return properties.getProperty("name", "");
  }

  public boolean hasColumns() {
    return !columns.names().isEmpty();
  }

  /** The columns and path fields, without the metastore's partition columns. */
  public DataType columns() {
    return columns;
  }

  public Options options() {
    return options;
  }

  /**
   * The options of a reader in the given job. A table without path fields stands in for a stock
   * Parquet table, so it follows the settings that Hive's own reader follows.
   */
  public Options options(Configuration job) throws InlayException {
    if (hasPathFields) {
      return options;
    }
    String byPosition = InlayOption.COLUMNS_BY_POSITION.key();
    return Options.from(
            key ->
                key.equals(byPosition)
                    ? job.get(key, properties.getProperty(key))
                    : properties.getProperty(key))
        .likeHivesReader(HiveDefaults.skipsTimestampConversion(job));
  }

  /** A job's settings without those for keys that Hive may have copied there from this table. */
  public Configuration withoutOwnKeySettings(Configuration job) {
    List<String> own =
        KEY_SETTINGS.stream().filter(properties::containsKey).collect(Collectors.toList());
    if (own.isEmpty()) {
      return job;
    }
    Configuration cleaned = new Configuration(job);
    for (String key : own) {
      String value = StringEscapeUtils.unescapeJava(job.getRaw(key));
      if (properties.getProperty(key).equals(value)
          || properties.getProperty(key).equals(job.getRaw(key))) {
        cleaned.unset(key);
      }
    }
    return cleaned;
  }

  public boolean hasPathFields() {
    return hasPathFields;
  }

  public boolean isWritable() {
    return !hasPathFields && !OUTPUT_FORMAT.equals(properties.getProperty("file.outputformat"));
  }

  public String readOnlyMessage() {
    return "Table "
        + name()
        + " is read-only, because "
        + (hasPathFields
            ? "it takes path fields from its directories"
            : "InlayOutputFormat never writes")
        + ". Write its files with another tool. To write through Hive, use a table that is PARTITIONED BY or has "
        + InlayOption.WRITABLE.key()
        + "=true, with Hive's own Parquet OUTPUTFORMAT.";
  }

  public List<String> partitionColumns() {
    String names = properties.getProperty("partition_columns", "");
    return names.isEmpty() ? Collections.emptyList() : Arrays.asList(names.split("/", -1));
  }

  ScanPlan list(List<Path> locations, Configuration conf) throws IOException {
    return at(locations, conf).list(DirectoryFilter.ALL);
  }

  /** This table, at the paths that Hive gave for it. */
  public Table at(List<Path> locations, Configuration conf) throws IOException {
    checkReadable();
    List<TableInput> inputs = new ArrayList<>();
    for (Path location : locations) {
      inputs.addAll(TableInput.ofLocation(location, options.get(InlayOption.GLOB)));
    }
    return new Table(
        inputs, hasPathFields ? PathRules.from(options, conf) : PathRules.withoutFields(), conf);
  }

  public String encode() throws IOException {
    StringWriter text = new StringWriter();
    properties.store(text, null);
    return text.toString();
  }

  public static TableDefinition decode(String text) throws IOException {
    Properties properties = new Properties();
    properties.load(new StringReader(text));
    return of(properties);
  }
}

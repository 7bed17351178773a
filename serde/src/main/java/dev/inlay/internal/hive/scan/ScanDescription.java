package dev.inlay.internal.hive.scan;

import static java.util.Objects.requireNonNull;

import dev.inlay.InlayException;
import dev.inlay.internal.filter.Condition;
import dev.inlay.internal.hive.analyze.ScanAnalysis;
import dev.inlay.internal.hive.analyze.ScanFilters;
import dev.inlay.internal.hive.analyze.ScanSite;
import dev.inlay.internal.hive.compat.HiveVersions;
import dev.inlay.internal.hive.table.TableDefinition;
import dev.inlay.internal.type.TypeParser;
import dev.inlay.internal.type.Use;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/**
 * All that Inlay needs to split and read one scan. It is immutable, and each split carries it, so a
 * reader looks at nothing else.
 */
public final class ScanDescription {
  /** The job property of a scan's own TableDesc in which the hook leaves its description. */
  static final String KEY = "inlay.internal.scan";

  /** How the scan stands in its statement. */
  public enum Trait {
    /** A pipeline follows it, which takes whole batches. */
    BATCHES,
    /** The hook guards it. */
    GUARDED,
    /** A FetchOperator runs it, on the connection's own thread. */
    FETCHED,
    /** The statement may have a filter that Hive did not show. */
    FILTER_HIDDEN,
    /** Its MR stage reads tables whose locations overlap. */
    SHARES_LOCATIONS
  }

  private final TableDefinition table;
  private final List<Use> uses;

  /** The names that a map stage has for it, and the filter of each; null where there is none. */
  private final List<String> aliases;

  private final List<@Nullable ExprNodeDesc> filters;
  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);

  ScanDescription(
      TableDefinition table,
      List<Use> uses,
      List<String> aliases,
      List<@Nullable ExprNodeDesc> filters,
      Collection<Trait> traits) {
    this.table = table;
    this.uses = uses;
    this.aliases = aliases;
    this.filters = filters;
    this.traits.addAll(traits);
  }

  public static ScanDescription of(ScanAnalysis analysis) {
    return new ScanDescription(
        analysis.table,
        analysis.uses(),
        Collections.singletonList(analysis.site.alias),
        Collections.singletonList(analysis.filter),
        analysis.site.fetch == null ? Collections.emptySet() : EnumSet.of(Trait.FETCHED));
  }

  public ScanDescription with(Trait trait) {
    ScanDescription copy = new ScanDescription(table, uses, aliases, filters, traits);
    copy.traits.add(trait);
    return copy;
  }

  /** On MR, one read feeds every scan of a table in its stage. The hook treats those alike. */
  ScanDescription and(ScanDescription other) {
    return new ScanDescription(
        table,
        concat(uses, other.uses),
        concat(aliases, other.aliases),
        concat(filters, other.filters),
        traits);
  }

  private static <T extends @Nullable Object> List<T> concat(List<T> first, List<T> second) {
    List<T> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }

  /** Gives the scan a TableDesc of its own, since Hive may share one among a table's aliases. */
  public void attachTo(ScanSite site) throws IOException {
    TableDesc own = (TableDesc) site.table.clone();
    addTo(own);
    if (site.fetch != null) {
      site.fetch.setTblDesc(own);
      HiveVersions.partitions(site.fetch).replaceAll(partition -> withTable(partition, own));
    } else {
      Map<String, PartitionDesc> partitions =
          HiveVersions.aliasToPartition(requireNonNull(site.stage));
      PartitionDesc partition = partitions.get(site.alias);
      if (partition == null) {
        throw new InlayException("Hive's plan does not describe the table of " + site.alias + ".");
      }
      partitions.put(site.alias, withTable(partition, own));
    }
  }

  private static PartitionDesc withTable(PartitionDesc partition, TableDesc table) {
    PartitionDesc copy = partition.clone();
    copy.setTableDesc(table);
    return copy;
  }

  /** For a TableDesc that only this scan has. A fetch task holds on to its own from the start. */
  public void addTo(TableDesc table) throws IOException {
    Map<String, String> properties = new LinkedHashMap<>();
    Optional.ofNullable(table.getJobProperties()).ifPresent(properties::putAll);
    properties.put(KEY, encode());
    table.setJobProperties(properties);
  }

  /** The description that the hook left with a scan, or null. */
  public static @Nullable ScanDescription attachedTo(ScanSite site) throws IOException {
    String encoded =
        site.table.getJobProperties() == null ? null : site.table.getJobProperties().get(KEY);
    return encoded == null ? null : decode(encoded);
  }

  public TableDefinition table() {
    return table;
  }

  List<Use> uses() {
    return uses;
  }

  List<String> aliases() {
    return aliases;
  }

  /** The filter of a description that has one scan, or null. */
  public @Nullable ExprNodeDesc filter() {
    return filters.get(0);
  }

  boolean is(Trait trait) {
    return traits.contains(trait);
  }

  /** What a row must meet to be of use to each scan. Hive or the pipeline tests it again. */
  List<Condition> conditions(JobConf job) {
    return filters.stream()
        .map(
            filter ->
                ScanFilters.conditionOf(filter, table.columns(), is(Trait.FETCHED) ? null : job))
        .collect(Collectors.toList());
  }

  String encode() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(new DeflaterOutputStream(bytes))) {
      Text.writeString(out, table.encode());
      Text.writeString(out, uses.stream().map(Use::toString).collect(Collectors.joining(",")));
      for (Trait trait : Trait.values()) {
        out.writeBoolean(is(trait));
      }
      out.writeInt(aliases.size());
      for (int i = 0; i < aliases.size(); i++) {
        ExprNodeDesc filter = filters.get(i);
        Text.writeString(out, aliases.get(i));
        Text.writeString(
            out,
            filter == null
                ? ""
                : SerializationUtilities.serializeExpression(ScanFilters.asCall(filter)));
      }
    }
    return Base64.getEncoder().encodeToString(bytes.toByteArray());
  }

  static ScanDescription decode(String encoded) throws IOException {
    try (DataInputStream in =
        new DataInputStream(
            new InflaterInputStream(
                new ByteArrayInputStream(Base64.getDecoder().decode(encoded))))) {
      TableDefinition table = TableDefinition.decode(Text.readString(in));
      String uses = Text.readString(in);
      List<Trait> traits = new ArrayList<>();
      for (Trait trait : Trait.values()) {
        if (in.readBoolean()) {
          traits.add(trait);
        }
      }
      List<String> aliases = new ArrayList<>();
      List<@Nullable ExprNodeDesc> filters = new ArrayList<>();
      for (int left = in.readInt(); left > 0; left--) {
        aliases.add(Text.readString(in));
        String filter = Text.readString(in);
        filters.add(
            filter.isEmpty()
                ? null
                : SerializationUtilities.deserializeExpression(filter).getChildren().get(0));
      }
      return new ScanDescription(
          table,
          uses.isEmpty() ? Collections.emptyList() : TypeParser.parseUses(uses),
          aliases,
          filters,
          traits);
    }
  }
}

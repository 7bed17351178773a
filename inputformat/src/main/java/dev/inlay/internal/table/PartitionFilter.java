package dev.inlay.internal.table;

import dev.inlay.InlayException;
import dev.inlay.internal.filter.Condition;
import dev.inlay.internal.filter.FieldPath;
import dev.inlay.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps the partitions in which a condition may hold. */
public final class PartitionFilter implements DirectoryFilter {
  /** Gives the condition once some path fields are known to exist. */
  public interface Source {
    Condition given(List<String> keys) throws InlayException;
  }

  private final Source source;
  private final Map<List<String>, Bound> byKeys = new HashMap<>();

  /** A condition, and the type of each top-level column that it uses. */
  private static final class Bound {
    final Condition condition;
    final Map<String, DataType> types = new HashMap<>();

    Bound(Condition condition) {
      this.condition = condition;
      List<FieldPath> fields = new ArrayList<>();
      condition.addFields(fields);
      fields.stream()
          .filter(FieldPath::isColumn)
          .forEach(field -> types.put(field.column(), field.type()));
    }
  }

  public PartitionFilter(Source source) {
    this.source = source;
  }

  /** The condition for a table with these path fields. */
  public Condition given(List<String> keys) throws InlayException {
    return bound(keys).condition;
  }

  private Bound bound(List<String> keys) throws InlayException {
    Bound bound = byKeys.get(keys);
    if (bound == null) {
      bound = new Bound(source.given(keys));
      byKeys.put(keys, bound);
    }
    return bound;
  }

  /** A key that was only climbed to takes no part: the reader must check it against the files. */
  @Override
  public boolean keeps(Partition partition) throws InlayException {
    return mayHold(partition, partition.climbedKeys());
  }

  /** Whether the condition may hold for a partition's rows, by all of its fields. */
  public boolean mayHoldIn(Partition partition) throws InlayException {
    return mayHold(partition, 0);
  }

  private boolean mayHold(Partition partition, int firstKey) throws InlayException {
    Bound bound = bound(partition.keys());
    Map<String, @Nullable Object> values = new HashMap<>();
    for (int i = firstKey; i < partition.keys().size(); i++) {
      DataType type = bound.types.get(partition.keys().get(i));
      if (type != null) {
        values.put(partition.keys().get(i), partition.value(i, type));
      }
    }
    return bound.condition.mayHold(() -> values);
  }

  @Override
  public boolean mayPruneBelow(Partition partition) throws InlayException {
    Condition condition = given(partition.keys());
    return condition.isOpen() || !partition.keys().containsAll(condition.columns());
  }
}

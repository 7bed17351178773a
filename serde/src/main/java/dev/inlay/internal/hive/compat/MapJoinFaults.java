package dev.inlay.internal.hive.compat;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector.Category;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * Hive 3's Vectorizer accepts map joins that its operators then fail on: those with nested columns,
 * and those with decimals if they spill.
 */
public final class MapJoinFaults {
  private MapJoinFaults() {}

  public static boolean needRowMode(MapWork work) {
    return HiveVersions.IS_HIVE_3
        && HiveVersions.aliasToOperator(work).values().stream()
            .anyMatch(MapJoinFaults::leadsToFault);
  }

  private static boolean leadsToFault(Operator<?> operator) {
    if (operator instanceof MapJoinOperator && wouldFail((MapJoinOperator) operator)) {
      return true;
    }
    List<? extends Operator<?>> children = operator.getChildOperators();
    return children != null && children.stream().anyMatch(MapJoinFaults::leadsToFault);
  }

  private static boolean wouldFail(MapJoinOperator join) {
    boolean canSpill = join.getConf().isHybridHashJoin();
    return Stream.<Operator<?>>concat(Stream.of(join), join.getParentOperators().stream())
        .filter(Objects::nonNull)
        .flatMap(MapJoinFaults::columnTypes)
        .anyMatch(
            type ->
                type.getCategory() != Category.PRIMITIVE
                    || (canSpill && type instanceof DecimalTypeInfo));
  }

  /** The placeholder for a join's small side has no schema. */
  private static Stream<TypeInfo> columnTypes(Operator<?> operator) {
    return operator.getSchema() == null
        ? Stream.empty()
        : operator.getSchema().getColumnNames().stream()
            .map(name -> operator.getSchema().getColumnInfo(name).getType());
  }
}

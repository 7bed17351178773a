package dev.inlay.internal.hive.policy;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.hooks.Entity;
import org.apache.hadoop.hive.ql.hooks.ReadEntity;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAuthorizer;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAuthzContext;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HivePrivilegeObject;
import org.apache.hadoop.hive.ql.session.SessionState;

/**
 * What a report may show of a statement's inputs.
 *
 * <p>The optimizer merges a view's or a policy's conditions with the user's, and carries them
 * across joins to other tables. So if there is either, no condition of any scan is shown.
 */
final class Visibility {
  private final Set<String> views = new TreeSet<>();
  private final Set<String> tables = new HashSet<>();
  private final boolean showsConditions;

  Visibility(Set<ReadEntity> inputs) {
    List<HivePrivilegeObject> objects = new ArrayList<>();
    boolean anyView = false;
    for (ReadEntity input : inputs) {
      if (input.getType() == Entity.Type.TABLE) {
        Table table = input.getTable();
        anyView |= table.isView() || table.isMaterializedView();
        if (input.isDirect()) {
          (table.isView() ? views : tables).add(table.getDbName() + "." + table.getTableName());
        }
        objects.add(
            new HivePrivilegeObject(
                table.getDbName(),
                table.getTableName(),
                table.getAllCols().stream()
                    .map(column -> column.getName())
                    .collect(Collectors.toList())));
      }
    }
    showsConditions = !anyView && !hasPolicy(objects);
  }

  private static boolean hasPolicy(List<HivePrivilegeObject> tables) {
    HiveAuthorizer authorizer = SessionState.get().getAuthorizerV2();
    if (authorizer == null || !authorizer.needTransform()) {
      return false;
    }
    HiveAuthzContext.Builder context = new HiveAuthzContext.Builder();
    context.setUserIpAddress(SessionState.get().getUserIpAddress());
    context.setForwardedAddresses(SessionState.get().getForwardedAddresses());
    try {
      List<HivePrivilegeObject> rewritten =
          authorizer.applyRowFilterAndColumnMasking(context.build(), tables);
      return rewritten != null && !rewritten.isEmpty();
    } catch (SemanticException unsure) {
      return true;
    }
  }

  /** The views that the statement itself names. */
  Set<String> views() {
    return views;
  }

  /** Whether the statement itself names a table, rather than reaching it through a view. */
  boolean showsTable(String name) {
    return tables.contains(name);
  }

  boolean showsConditions() {
    return showsConditions;
  }
}

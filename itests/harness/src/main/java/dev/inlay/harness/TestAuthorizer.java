package dev.inlay.harness;

import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.security.HiveAuthenticationProvider;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAccessControlException;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAuthorizer;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAuthorizerFactory;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAuthzSessionContext;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveMetastoreClientFactory;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveOperationType;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HivePrivilegeObject;
import org.jspecify.annotations.Nullable;

/**
 * A Hive authorizer that forbids reading table "denied", and guards table "filtered" as Ranger
 * would: with a row filter, and with masks on those of its columns that {@link #MASKS} names.
 */
public final class TestAuthorizer implements HiveAuthorizerFactory {
  /** The settings of a server that uses this class. */
  public static final Map<String, String> SETTINGS =
      Map.of(
          "hive.security.authorization.enabled",
          "true",
          "hive.security.authorization.manager",
          TestAuthorizer.class.getName());

  private static final String ROW_FILTER = "id > 2424 AND s.k > 1";

  /**
   * For each masked column, the expression that users see in its place. Hive masks only flat ones.
   */
  private static final Map<String, String> MASKS =
      Map.of(
          "price", "cast(if(id % 2 = 0, NULL, round(price, -1)) AS decimal(12,2))",
          "dt", "if(id % 5 = 0, 'hidden', dt)");

  @Override
  public HiveAuthorizer createHiveAuthorizer(
      HiveMetastoreClientFactory metastore,
      HiveConf conf,
      HiveAuthenticationProvider user,
      HiveAuthzSessionContext session) {
    return (HiveAuthorizer)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {HiveAuthorizer.class},
            (self, method, arguments) -> answer(method.getName(), arguments));
  }

  private static @Nullable Object answer(String method, Object[] arguments)
      throws HiveAccessControlException {
    if (method.equals("checkPrivileges")
        && arguments[0] == HiveOperationType.QUERY
        && !named("denied", arguments[1]).isEmpty()) {
      throw new HiveAccessControlException("Permission denied");
    }
    if (method.equals("applyRowFilterAndColumnMasking")) {
      List<HivePrivilegeObject> tables = named("filtered", arguments[1]);
      tables.forEach(TestAuthorizer::guard);
      return tables;
    }
    return method.equals("needTransform")
        ? (Object) true
        : method.equals("filterListCmdObjects") ? arguments[0] : null;
  }

  private static void guard(HivePrivilegeObject table) {
    table.setRowFilterExpression(ROW_FILTER);
    table.setCellValueTransformers(
        table.getColumns().stream().map(column -> MASKS.getOrDefault(column, column)).toList());
  }

  private static List<HivePrivilegeObject> named(String name, Object objects) {
    return ((List<?>) objects)
        .stream()
            .map(HivePrivilegeObject.class::cast)
            .filter(object -> name.equals(object.getObjectName()))
            .toList();
  }
}

package dev.inlay.internal.hive.compat;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.function.Consumer;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.jspecify.annotations.Nullable;

/**
 * Changes the tables that Hive gets from its metastore client while it analyses one statement.
 *
 * <p>The planner takes a table's size from those tables alone, and shows them to neither a hook nor
 * a SerDe. Nothing is written to the metastore.
 */
public final class MetastoreOverlay implements InvocationHandler {
  private final Hive hive;
  private final IMetaStoreClient client;
  private @Nullable Consumer<Table> change;

  private MetastoreOverlay(Hive hive, IMetaStoreClient client, Consumer<Table> change) {
    this.hive = hive;
    this.client = client;
    this.change = change;
  }

  /** Applies a change to a copy of each table, until {@link #remove} or the next statement. */
  public static void install(Hive hive, Consumer<Table> change) throws MetaException {
    MetastoreOverlay overlay = new MetastoreOverlay(hive, hive.getMSC(), change);
    overlay.giveHive(
        Proxy.newProxyInstance(
            IMetaStoreClient.class.getClassLoader(),
            new Class<?>[] {IMetaStoreClient.class},
            overlay));
  }

  public static void remove(Hive hive) throws MetaException {
    IMetaStoreClient current = hive.getMSC();
    if (Proxy.isProxyClass(current.getClass())
        && Proxy.getInvocationHandler(current) instanceof MetastoreOverlay) {
      ((MetastoreOverlay) Proxy.getInvocationHandler(current)).end();
    }
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, @Nullable Object[] arguments)
      throws Throwable {
    // Hive skips the end of the hook when analysis fails, and starts each statement with this call.
    if (method.getName().equals("flushCache")) {
      end();
    }
    Object result;
    try {
      result = method.invoke(client, arguments);
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    }
    if (change == null || !(result instanceof Table)) {
      return result;
    }
    Table copy = new Table((Table) result);
    change.accept(copy);
    return copy;
  }

  private void end() {
    if (change != null) {
      change = null;
      giveHive(client);
    }
  }

  /** Hive 3 has no setter. */
  private void giveHive(Object replacement) {
    try {
      Field field = Hive.class.getDeclaredField("metaStoreClient");
      field.setAccessible(true);
      field.set(hive, replacement);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Inlay does not support this version of Hive: " + e, e);
    }
  }
}

package dev.inlay.internal.hive.compat;

import java.lang.reflect.InvocationTargetException;
import org.apache.hadoop.hive.common.io.DataCache;
import org.apache.hadoop.hive.common.io.DiskRange;
import org.apache.hadoop.hive.common.io.encoded.MemoryBuffer;

/** LLAP's cache wants to know each buffer's table: Hive 3 by a string, and Hive 4 by a class. */
public final class LlapTags {
  private LlapTags() {}

  public static void put(
      DataCache cache, Object file, DiskRange[] ranges, MemoryBuffer[] buffers, String table) {
    try {
      Class<?> type =
          HiveVersions.IS_HIVE_3
              ? String.class
              : Class.forName("org.apache.hadoop.hive.common.io.CacheTag");
      Object tag =
          HiveVersions.IS_HIVE_3
              ? table
              : type.getMethod("build", String.class).invoke(null, table);
      DataCache.class
          .getMethod(
              "putFileData",
              Object.class,
              DiskRange[].class,
              MemoryBuffer[].class,
              long.class,
              type)
          .invoke(cache, file, ranges, buffers, 0L, tag);
    } catch (InvocationTargetException e) {
      throw new IllegalStateException("LLAP's cache refused a block", e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Inlay does not support this version of Hive: " + e, e);
    }
  }
}

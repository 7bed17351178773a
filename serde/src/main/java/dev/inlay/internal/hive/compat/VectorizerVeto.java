package dev.inlay.internal.hive.compat;

import java.util.Arrays;
import java.util.Collections;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.jspecify.annotations.Nullable;

/**
 * Keeps Hive's vectorizer away from Inlay's tables, since its expressions are wrong on nested data.
 *
 * <p>It passes over a format that came from ADD JAR. One on the server's class path it would take,
 * by copying rows into batches, and no interface lets a format decline. It does decline a table
 * whose SerDe reports other columns than the table has, and shows the first one's name in EXPLAIN.
 */
public final class VectorizerVeto {
  private VectorizerVeto() {}

  /** The inspector to give whoever is initializing the SerDe. */
  public static StructObjectInspector apply(
      StructObjectInspector inspector, @Nullable Configuration conf) {
    // Tasks and fetches pass a JobConf. No argument tells the planner's callers apart.
    boolean askedByVectorizer =
        conf instanceof HiveConf
            && Arrays.stream(new Throwable().getStackTrace())
                .anyMatch(frame -> frame.getClassName().endsWith(".optimizer.physical.Vectorizer"));
    return !askedByVectorizer
        ? inspector
        : ObjectInspectorFactory.getStandardStructObjectInspector(
            Collections.singletonList("'inlay runs batches only with its hook'"),
            Collections.singletonList(PrimitiveObjectInspectorFactory.writableIntObjectInspector));
  }
}

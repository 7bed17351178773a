package dev.inlay.udf;

import dev.inlay.internal.table.PathNames;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentTypeException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils.PrimitiveGrouping;
import org.jspecify.annotations.Nullable;

/** A function of a file's path, which it reads by the input format's rules. */
abstract class PathFunction extends GenericUDF {
  // Hive's pooled Kryo can reuse this class after its connection has closed its class loader.
  @SuppressWarnings("unused")
  private static final Class<?> LOADED_EARLY = PathNames.class;

  private transient PrimitiveObjectInspector[] inspectors = {};
  private transient String nullMarker = PathNames.DEFAULT_NULL_MARKER;

  /** The last path parsed. Every row of a file has the same. */
  private transient String path = "";

  private transient String root = "";
  private transient Map<String, @Nullable String> fields = new LinkedHashMap<>();

  /** Checks that there are this many arguments, all of them text. */
  final void takeText(ObjectInspector[] arguments, int count) throws UDFArgumentException {
    checkArgsSize(arguments, count, count);
    inspectors = new PrimitiveObjectInspector[count];
    for (int i = 0; i < count; i++) {
      checkArgPrimitive(arguments, i);
      inspectors[i] = (PrimitiveObjectInspector) arguments[i];
      PrimitiveGrouping group =
          PrimitiveObjectInspectorUtils.getPrimitiveGrouping(inspectors[i].getPrimitiveCategory());
      if (group != PrimitiveGrouping.STRING_GROUP && group != PrimitiveGrouping.VOID_GROUP) {
        throw new UDFArgumentTypeException(
            i, getFuncName() + " takes a string, not " + arguments[i].getTypeName());
      }
    }
    Configuration conf =
        MapredContext.get() != null
            ? MapredContext.get().getJobConf()
            : SessionState.getSessionConf();
    nullMarker = PathNames.nullMarker(conf);
    path = "";
  }

  final @Nullable String text(DeferredObject[] arguments, int index) throws HiveException {
    return PrimitiveObjectInspectorUtils.getString(arguments[index].get(), inspectors[index]);
  }

  /** Parses the first argument, or returns false if it is NULL or no path. */
  final boolean parse(DeferredObject[] arguments) throws HiveException {
    String text = text(arguments, 0);
    if (text == null || text.isEmpty()) {
      return false;
    }
    if (!text.equals(path)) {
      Path given;
      try {
        given = new Path(text);
      } catch (IllegalArgumentException notAPath) {
        return false;
      }
      boolean isDirectory =
          text.endsWith("/") || (PathNames.isField(given.getName()) && !text.endsWith(".parquet"));
      parse(isDirectory ? given : given.getParent());
      path = text;
    }
    return true;
  }

  private void parse(Path directory) {
    Path top = PathNames.climb(directory);
    Deque<String> names = new ArrayDeque<>();
    for (Path at = directory; !at.equals(top); at = at.getParent()) {
      names.push(at.getName());
    }
    root = top.toString();
    fields = new LinkedHashMap<>();
    for (String name : names) {
      fields.put(PathNames.key(name), PathNames.value(name, nullMarker));
    }
  }

  final String root() {
    return root;
  }

  final Map<String, @Nullable String> fields() {
    return fields;
  }

  @Override
  public final String getDisplayString(String[] children) {
    return getStandardDisplayString(getFuncName(), children);
  }
}

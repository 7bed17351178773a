package dev.inlay.internal.compute.row;

import dev.inlay.InlayException;
import dev.inlay.internal.type.TypeParser;
import dev.inlay.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.serde2.lazy.objectinspector.LazyListObjectInspector;
import org.apache.hadoop.hive.serde2.lazy.objectinspector.LazyObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * The inspectors of a table's rows.
 *
 * <p>They are Hive's own, and our views are what they inspect. Hive shares one instance for each
 * type, so it never converts or copies a row. Its inspector caches also outlive a connection, and
 * would keep a class of ours, with its whole ADD JAR, in the server.
 */
public final class Inspectors {
  private Inspectors() {}

  /** Takes the columns' comments as Hive stores them, separated by NUL. */
  public static StructObjectInspector forTable(DataType columns, String comments) {
    int count = columns.names().size();
    List<String> given = new ArrayList<>(Arrays.asList(comments.split("\0", -1)));
    given.addAll(Collections.nCopies(count, ""));
    return ObjectInspectorFactory.getStandardStructObjectInspector(
        new ArrayList<>(columns.names()),
        childrenOf(columns),
        new ArrayList<>(given.subList(0, count)));
  }

  public static ObjectInspector of(DataType type) {
    switch (type.kind()) {
      case ARRAY:
        return ofList(type);
      case MAP:
        return ObjectInspectorFactory.getStandardMapObjectInspector(
            of(type.child(0)), of(type.child(1)));
      case STRUCT:
        return ObjectInspectorFactory.getStandardStructObjectInspector(
            new ArrayList<>(type.names()), childrenOf(type));
      default:
        return TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(
            TypeInfoUtils.getTypeInfoFromTypeString(type.toString()));
    }
  }

  /** Unlike the standard inspector, this one asks the data. Its separators are never used. */
  @SuppressWarnings("deprecation")
  static LazyListObjectInspector ofList(DataType type) {
    return LazyObjectInspectorFactory.getLazySimpleListObjectInspector(
        of(type.child(0)), (byte) 0, new Text(), false, (byte) 0);
  }

  private static List<ObjectInspector> childrenOf(DataType type) {
    return type.children().stream().map(Inspectors::of).collect(Collectors.toList());
  }

  /** One of Hive's types as ours, or null if vectors cannot hold it. */
  public static @Nullable DataType typeOf(String hiveName) {
    try {
      return TypeParser.parseType(hiveName);
    } catch (InlayException unsupported) {
      return null;
    }
  }

  public static TypeInfo typeInfoOf(DataType type) {
    return TypeInfoUtils.getTypeInfoFromTypeString(hiveName(type));
  }

  /** The type as Hive stores it, with no quotes. */
  public static String hiveName(DataType type) {
    return type.toString(name -> name);
  }
}

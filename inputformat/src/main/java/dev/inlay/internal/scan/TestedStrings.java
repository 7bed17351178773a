package dev.inlay.internal.scan;

import dev.inlay.internal.vector.DictionaryStrings;
import dev.inlay.internal.vector.Vectors;
import dev.inlay.type.DataType;
import java.util.Arrays;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * The strings of a job's batch that its filter tests. They are read as dictionary ids, and become
 * ordinary strings before the job sees them.
 */
final class TestedStrings {
  private TestedStrings() {}

  /** An empty vector in which only the tested part, a pruned form of the type, may hold ids. */
  static ColumnVector create(DataType type, @Nullable DataType tested) {
    if (tested == null) {
      return Vectors.create(type, 1);
    }
    switch (type.kind()) {
      case ARRAY:
        return new ListColumnVector(1, create(type.child(0), tested.child(0)));
      case MAP:
        return new MapColumnVector(
            1, create(type.child(0), tested.child(0)), create(type.child(1), tested.child(1)));
      case STRUCT:
        Map<String, DataType> parts = tested.fields();
        ColumnVector[] fields = new ColumnVector[type.names().size()];
        Arrays.setAll(fields, i -> create(type.child(i), parts.get(type.names().get(i))));
        return new StructColumnVector(1, fields);
      default:
        return Vectors.createWithIds(type, 1);
    }
  }

  /**
   * Leaves ordinary strings, at every depth, in the given slots. Null stands for the first ones.
   */
  static void dropIds(ColumnVector vector, int @Nullable [] slots, int count) {
    if (vector instanceof DictionaryStrings && slots == null) {
      ((DictionaryStrings) vector).dropIds(count);
    } else if (vector instanceof DictionaryStrings && slots != null) {
      ((DictionaryStrings) vector).dropIds(slots, count);
    } else if (vector instanceof StructColumnVector) {
      for (ColumnVector field : ((StructColumnVector) vector).fields) {
        dropIds(field, slots, count);
      }
    } else if (vector instanceof ListColumnVector) {
      ListColumnVector lists = (ListColumnVector) vector;
      dropIds(lists.child, null, lists.childCount);
    } else if (vector instanceof MapColumnVector) {
      MapColumnVector maps = (MapColumnVector) vector;
      dropIds(maps.keys, null, maps.childCount);
      dropIds(maps.values, null, maps.childCount);
    }
  }
}

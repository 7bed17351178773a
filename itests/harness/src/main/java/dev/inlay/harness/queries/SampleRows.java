package dev.inlay.harness.queries;

import static java.util.stream.Collectors.joining;

import dev.inlay.harness.queries.Type.ListOf;
import dev.inlay.harness.queries.Type.MapOf;
import dev.inlay.harness.queries.Type.StructOf;
import java.util.List;

/** Makes up the sample tables' rows, in DuckDB's SQL. Each value depends only on its place. */
final class SampleRows {
  /** The second batch of the first file has no NULL, since code takes another path for those. */
  private static final String MAY_BE_NULL = "id NOT BETWEEN 1024 AND 2047";

  private SampleRows() {}

  static String query(List<Value> columns, int firstId, int endId) {
    return columns.stream()
        .map(column -> column(column) + " AS " + column.sql())
        .collect(
            joining(
                ", ",
                "(SELECT id::INT AS id, ",
                " FROM range(%d, %d) t(id) ORDER BY id)".formatted(firstId, endId)));
  }

  private static String column(Value column) {
    if (column.equals(SampleTables.LONG_LIST)) {
      return "[if(n % 9 = 0, NULL, n::INT % 50) FOR n IN range(if(id % 1100 = 7, 1300, id % 2))]";
    }
    // The rows of the first file's last batch are all alike, so that its vectors can repeat.
    return value(column.type(), "if(id BETWEEN 2048 AND 2199, 2048, id), '" + column.sql() + "'");
  }

  /** The place is a list of arguments for hash(), and grows with each level. */
  private static String value(Type type, String place) {
    return "if(%s AND %s = 0, NULL, %s)"
        .formatted(MAY_BE_NULL, roll(place, "null", 9), present(type, place));
  }

  private static String present(Type type, String place) {
    String step = "n" + place.length();
    String below = place + ", " + step;
    if (type instanceof ListOf list) {
      String element =
          list.equals(SampleTables.PAYMENTS)
              ? present(list.element(), below)
              : value(list.element(), below);
      return "[%s FOR %s IN range(%s)]".formatted(element, step, roll(place, "size", 5));
    }
    if (type instanceof MapOf map) {
      // Neighbours among the usual values, so that no key comes twice.
      List<String> usual = map.key().usualValues();
      String key = "(%s + %s) %% %d".formatted(roll(place, "first", 3), step, usual.size());
      String each = " FOR %s IN range(%s)]".formatted(step, roll(place, "size", 4));
      return "map([%s%s, [%s%s)"
          .formatted(pick(map.key(), usual, key), each, value(map.value(), below), each);
    }
    if (type instanceof StructOf struct) {
      return struct.fields().stream()
          .map(f -> f.sql() + ": " + value(f.type(), place + ", '" + f.sql() + "'"))
          .collect(joining(", ", "{", "}"));
    }
    Scalar scalar = (Scalar) type;
    return "if(%s = 0, %s, %s)"
        .formatted(
            roll(place, "extreme", 8),
            any(scalar, scalar.extremeValues(), place),
            any(scalar, scalar.usualValues(), place));
  }

  private static String any(Scalar type, List<String> values, String place) {
    return pick(type, values, roll(place, "value", values.size()));
  }

  private static String pick(Scalar type, List<String> values, String index) {
    String stored = type.kind() == Scalar.Kind.TEXT ? "varchar" : type.sql();
    return "['%s'][1 + %s]::%s".formatted(String.join("', '", values), index, stored);
  }

  /** A number below the bound. Hashing text mixes its parts, which a hash of several does not. */
  private static String roll(String place, String purpose, int bound) {
    return "(hash(concat_ws('/', %s, '%s')) %% %d)::INT".formatted(place, purpose, bound);
  }
}

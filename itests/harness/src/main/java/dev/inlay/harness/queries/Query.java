package dev.inlay.harness.queries;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A generated query. Its result's columns are named c0, c1 and so on.
 *
 * @param keys the first columns, which {@code rest} groups or sorts by
 * @param others the columns that could be left out
 * @param rest what follows the SELECT list
 * @param ordered whether the order of the rows is part of the answer
 */
record Query(List<Output> keys, List<Output> others, String rest, boolean ordered) {
  /** Stands for the database in a query's text. */
  static final String DATABASE = "$database";

  /** How closely two answers must agree in a column. */
  enum Match {
    EXACT,
    /** The result of adding floating-point numbers, in whatever order they came. */
    CLOSE,
    /** A least or greatest number. Of 0.0 and -0.0, Hive keeps whichever came first. */
    ANY_ZERO,
    /** A list of flat values, in any order. */
    ANY_ORDER
  }

  record Output(String sql, Match match) {
    static Output exact(String sql) {
      return new Output(sql, Match.EXACT);
    }
  }

  List<Output> outputs() {
    return Stream.concat(keys.stream(), others.stream()).toList();
  }

  Query with(List<Output> fewer) {
    return new Query(keys, fewer, rest, ordered);
  }

  String sql(String database) {
    List<Output> outputs = outputs();
    return IntStream.range(0, outputs.size())
        .mapToObj(column -> outputs.get(column).sql() + " AS c" + column)
        .collect(joining(",\n  ", "SELECT ", "\n" + rest))
        .replace(DATABASE, database);
  }
}

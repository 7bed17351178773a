package dev.inlay.harness.queries;

import java.util.List;

/**
 * A FROM clause, and what a query can use of it. No two of its columns have the same name, and one
 * is {@code id}.
 *
 * @param newest the columns that the last lateral view or join added
 * @param identity columns that tell all rows apart, or none if there are no such columns
 * @param growth how many times a step has multiplied the rows
 * @param joined whether it ends in a join, which a lateral view cannot follow
 */
record Source(
    String from,
    List<Value> columns,
    List<Value> newest,
    List<String> identity,
    int growth,
    boolean joined) {

  Expressions expressions(Dice dice) {
    return new Expressions(dice, columns, newest);
  }
}

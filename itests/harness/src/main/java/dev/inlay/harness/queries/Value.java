package dev.inlay.harness.queries;

/**
 * A column, a struct's field or an expression, with its type.
 *
 * <p>A nested type is exact. A computed scalar has the {@link Scalar.Kind} of its type, and Hive
 * decides its width.
 */
record Value(String sql, Type type) {}

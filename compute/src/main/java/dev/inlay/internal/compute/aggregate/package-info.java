/** Partial aggregates. Each keeps the state of all groups in arrays, and emits Hive's own form. */
@NullMarked
package dev.inlay.internal.compute.aggregate;

import org.jspecify.annotations.NullMarked;

/** Rows for Hive's row operators: lists and maps that read straight from the vectors. */
@NullMarked
package dev.inlay.internal.hive.inspect;

import org.jspecify.annotations.NullMarked;

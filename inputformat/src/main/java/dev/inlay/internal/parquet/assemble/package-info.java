/** From levels and values to Hive's nested vectors. */
@NullMarked
package dev.inlay.internal.parquet.assemble;

import org.jspecify.annotations.NullMarked;

/** A Parquet file's footer, and its row groups as batches of Hive vectors. */
@NullMarked
package dev.inlay.internal.parquet;

import org.jspecify.annotations.NullMarked;

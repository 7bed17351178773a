/** From a file's bytes to checked, decompressed pages. */
@NullMarked
package dev.inlay.internal.parquet.page;

import org.jspecify.annotations.NullMarked;

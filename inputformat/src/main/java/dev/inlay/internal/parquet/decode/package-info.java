/** Bulk decoders: a page's bytes to levels and values. */
@NullMarked
package dev.inlay.internal.parquet.decode;

import org.jspecify.annotations.NullMarked;

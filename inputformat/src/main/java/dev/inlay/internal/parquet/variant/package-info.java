/** The values of VARIANT columns: their binary encoding, and their JSON text. */
@NullMarked
package dev.inlay.internal.parquet.variant;

import org.jspecify.annotations.NullMarked;

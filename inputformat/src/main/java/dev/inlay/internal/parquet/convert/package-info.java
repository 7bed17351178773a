/** From stored values to the form that the table's type has in a vector. */
@NullMarked
package dev.inlay.internal.parquet.convert;

import org.jspecify.annotations.NullMarked;

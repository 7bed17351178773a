/** Splits and their readers, shared by the MapReduce formats and by Hive's. */
@NullMarked
package dev.inlay.internal.scan;

import org.jspecify.annotations.NullMarked;

/** Which writers' metadata is believed. */
@NullMarked
package dev.inlay.parquet.trust;

import org.jspecify.annotations.NullMarked;

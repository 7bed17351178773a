/** Which writers' metadata is believed. */
@NullMarked
package dev.inlay.internal.parquet.trust;

import org.jspecify.annotations.NullMarked;

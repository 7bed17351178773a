/** A scan's description, its splits and its readers. */
@NullMarked
package dev.inlay.internal.hive.scan;

import org.jspecify.annotations.NullMarked;

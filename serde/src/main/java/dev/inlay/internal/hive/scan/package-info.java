/** From Hive's plans and settings to Inlay's splits and readers. */
@NullMarked
package dev.inlay.internal.hive.scan;

import org.jspecify.annotations.NullMarked;

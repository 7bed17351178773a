/** From the filters in Hive's plan to Inlay's conditions. */
@NullMarked
package dev.inlay.internal.hive.analyze;

import org.jspecify.annotations.NullMarked;

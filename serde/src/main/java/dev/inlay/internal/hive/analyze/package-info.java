/** Reads Hive's plan into typed steps, uses and filters. Nothing here changes the plan. */
@NullMarked
package dev.inlay.internal.hive.analyze;

import org.jspecify.annotations.NullMarked;

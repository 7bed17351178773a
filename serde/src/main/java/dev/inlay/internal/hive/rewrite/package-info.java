/** Changes to Hive's plan. Each is made whole or not at all. */
@NullMarked
package dev.inlay.internal.hive.rewrite;

import org.jspecify.annotations.NullMarked;

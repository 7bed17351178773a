/** One tree for every condition, from SQL text or from Hive's plan. */
@NullMarked
package dev.inlay.internal.filter;

import org.jspecify.annotations.NullMarked;

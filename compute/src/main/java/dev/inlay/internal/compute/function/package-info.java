/** The functions that have kernels, one class each, and the way from Hive's expressions to them. */
@NullMarked
package dev.inlay.internal.compute.function;

import org.jspecify.annotations.NullMarked;

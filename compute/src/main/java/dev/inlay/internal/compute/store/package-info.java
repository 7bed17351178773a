/** Vectors that the pipeline owns and fills, and the tables that number distinct values. */
@NullMarked
package dev.inlay.internal.compute.store;

import org.jspecify.annotations.NullMarked;

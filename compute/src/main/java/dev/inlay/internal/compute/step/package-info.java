/** The steps of a pipeline: plain data that a task turns into a chain of {@code Stage}s. */
@NullMarked
package dev.inlay.internal.compute.step;

import org.jspecify.annotations.NullMarked;

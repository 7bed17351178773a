/** Inlay's options, counters and exception. */
@NullMarked
package dev.inlay;

import org.jspecify.annotations.NullMarked;

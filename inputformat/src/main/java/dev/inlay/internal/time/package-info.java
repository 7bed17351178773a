/** The calendar and zone that each writer used, and the wall-clock time that it meant. */
@NullMarked
package dev.inlay.internal.time;

import org.jspecify.annotations.NullMarked;

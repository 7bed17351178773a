/**
 * Generates whole queries from seeds, and compares the hook's answers with plain row mode's.
 *
 * <p>Every query has one right answer. Where row mode's own depends on the order of the rows, the
 * generator steers around it, and says so in that place.
 */
@NullMarked
package dev.inlay.harness.queries;

import org.jspecify.annotations.NullMarked;

/**
 * The one way to walk nested vectors, shared by a scan's filters and by the pipeline.
 *
 * <p>The contract of every vector that Inlay fills or reads:
 *
 * <ul>
 *   <li><b>Ownership.</b> A vector belongs to the reader or kernel that filled it. Nobody else
 *       writes to it, or to any array that it shares.
 *   <li><b>Lifetime.</b> It is valid until its owner is asked for the next batch. What must last
 *       longer is copied, with the bytes of its strings.
 *   <li><b>NULL.</b> {@code isNull} is true to the slot, and all false while {@code noNulls} is
 *       set. The value in a NULL slot means nothing, and neither does a NULL list's length. The
 *       fields of a NULL struct are NULL.
 *   <li><b>Repeating.</b> Only a flat column of a batch may repeat, and {@link
 *       dev.inlay.internal.vector.View#ofColumn} takes that away. No child and no view repeats.
 *   <li><b>Children.</b> {@code childCount} covers every entry of a list or a map. A child may be a
 *       view or hold dictionary ids, so it is read through a view.
 * </ul>
 */
@NullMarked
package dev.inlay.internal.vector;

import org.jspecify.annotations.NullMarked;

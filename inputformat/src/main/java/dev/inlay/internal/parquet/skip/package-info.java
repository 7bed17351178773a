/** What statistics, dictionaries, bloom filters and page indexes prove about a filter. */
@NullMarked
package dev.inlay.internal.parquet.skip;

import org.jspecify.annotations.NullMarked;

/** What a statement may do: the write guard, the partition guard and the scan report. */
@NullMarked
package dev.inlay.internal.hive.policy;

import org.jspecify.annotations.NullMarked;

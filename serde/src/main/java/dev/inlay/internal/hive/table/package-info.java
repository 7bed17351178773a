/** What a table's definition says, and the columns inferred for one that declares none. */
@NullMarked
package dev.inlay.internal.hive.table;

import org.jspecify.annotations.NullMarked;

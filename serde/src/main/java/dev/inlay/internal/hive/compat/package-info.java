/** What differs between Hive 3.1 and 4.2. */
@NullMarked
package dev.inlay.internal.hive.compat;

import org.jspecify.annotations.NullMarked;

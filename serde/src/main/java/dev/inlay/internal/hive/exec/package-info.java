/** {@code explode} and {@code posexplode} on batches. Hive has them only on rows. */
@NullMarked
package dev.inlay.internal.hive.exec;

import org.jspecify.annotations.NullMarked;

/** {@code explode} and {@code posexplode} on batches. Hive has them only on rows. */
@NullMarked
package dev.inlay.hive.explode;

import org.jspecify.annotations.NullMarked;

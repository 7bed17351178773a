/** The syntax of types, single values, and paths into nested values. */
@NullMarked
package dev.inlay.internal.type;

import org.jspecify.annotations.NullMarked;

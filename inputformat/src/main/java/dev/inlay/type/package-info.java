/** The types of a table's columns. */
@NullMarked
package dev.inlay.type;

import org.jspecify.annotations.NullMarked;

/**
 * From input paths to the files of a table, with their root and path fields. Knows no file format.
 */
@NullMarked
package dev.inlay.internal.table;

import org.jspecify.annotations.NullMarked;

/** From a file's schema and a table's schema to what is decoded, and as what. */
@NullMarked
package dev.inlay.internal.schema;

import org.jspecify.annotations.NullMarked;

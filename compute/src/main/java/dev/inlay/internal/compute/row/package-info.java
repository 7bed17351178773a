/** Between vectors and Hive's row objects: views of rows, their inspectors, and its evaluators. */
@NullMarked
package dev.inlay.internal.compute.row;

import org.jspecify.annotations.NullMarked;

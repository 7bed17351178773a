/** The one way in which tests and benchmarks start Hive and talk to it. */
@NullMarked
package dev.inlay.harness;

import org.jspecify.annotations.NullMarked;

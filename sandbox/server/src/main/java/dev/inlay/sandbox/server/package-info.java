/** What runs inside the embedded Hive's JVM, which may be Java 8. */
@NullMarked
package dev.inlay.sandbox.server;

import org.jspecify.annotations.NullMarked;

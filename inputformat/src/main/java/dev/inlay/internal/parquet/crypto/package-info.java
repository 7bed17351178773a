/** Parquet's modular encryption. The keys and the ciphers are parquet-java's. */
@NullMarked
package dev.inlay.internal.parquet.crypto;

import org.jspecify.annotations.NullMarked;

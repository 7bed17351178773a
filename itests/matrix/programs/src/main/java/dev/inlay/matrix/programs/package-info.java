/** Programs that the tests start in other JVMs. */
@NullMarked
package dev.inlay.matrix.programs;

import org.jspecify.annotations.NullMarked;

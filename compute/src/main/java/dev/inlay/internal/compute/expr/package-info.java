/** The typed expression tree, and the scopes in which its kernels run. */
@NullMarked
package dev.inlay.internal.compute.expr;

import org.jspecify.annotations.NullMarked;

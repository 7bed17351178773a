/** What the parts of Inlay share. Nothing in or below this package is for users' programs. */
@NullMarked
package dev.inlay.internal;

import org.jspecify.annotations.NullMarked;

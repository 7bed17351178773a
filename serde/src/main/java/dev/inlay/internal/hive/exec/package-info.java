/** The pipeline's operator, and what runs it in a task. Nothing here looks at Hive's plan. */
@NullMarked
package dev.inlay.internal.hive.exec;

import org.jspecify.annotations.NullMarked;

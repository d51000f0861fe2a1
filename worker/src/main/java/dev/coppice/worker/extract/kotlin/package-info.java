/** Kotlin. */
@NullMarked
package dev.coppice.worker.extract.kotlin;

import org.jspecify.annotations.NullMarked;

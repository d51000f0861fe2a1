/** Kotlin. */
@NullMarked
package dev.coppice.server.language.kotlin;

import org.jspecify.annotations.NullMarked;

/** The step of the build that follows the compiler. */
@NullMarked
package dev.coppice.worker.build;

import org.jspecify.annotations.NullMarked;

/** C and C++. */
@NullMarked
package dev.coppice.worker.extract.c;

import org.jspecify.annotations.NullMarked;

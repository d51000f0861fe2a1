/** Java. */
@NullMarked
package dev.coppice.worker.extract.java;

import org.jspecify.annotations.NullMarked;

/** Ruby. */
@NullMarked
package dev.coppice.worker.extract.ruby;

import org.jspecify.annotations.NullMarked;

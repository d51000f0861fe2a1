/** Python. */
@NullMarked
package dev.coppice.worker.extract.python;

import org.jspecify.annotations.NullMarked;

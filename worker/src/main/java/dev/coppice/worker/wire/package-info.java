/** Framing and the binary codec, for the pipe and the cache alike. */
@NullMarked
package dev.coppice.worker.wire;

import org.jspecify.annotations.NullMarked;

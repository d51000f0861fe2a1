/** A growing queue of opaque requests, and the forked workers that answer them. */
@NullMarked
package dev.coppice.server.pool;

import org.jspecify.annotations.NullMarked;

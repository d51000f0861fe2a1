/** Reads the archives that libraries come in, and writes their files into the cache. */
@NullMarked
package dev.coppice.server.archive;

import org.jspecify.annotations.NullMarked;

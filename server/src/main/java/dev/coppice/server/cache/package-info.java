/** Facts by content, in one SQLite store that all workspaces and processes share. */
@NullMarked
package dev.coppice.server.cache;

import org.jspecify.annotations.NullMarked;

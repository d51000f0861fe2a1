/** Renames a declaration exactly, or says why it cannot. */
@NullMarked
package dev.coppice.server.query.rename;

import org.jspecify.annotations.NullMarked;

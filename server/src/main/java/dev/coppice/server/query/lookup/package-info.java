/** Finds the file or the declaration that a person names. */
@NullMarked
package dev.coppice.server.query.lookup;

import org.jspecify.annotations.NullMarked;

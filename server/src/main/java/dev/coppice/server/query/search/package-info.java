/** Symbols by name. */
@NullMarked
package dev.coppice.server.query.search;

import org.jspecify.annotations.NullMarked;

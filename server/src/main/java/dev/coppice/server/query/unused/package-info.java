/** What nothing uses. */
@NullMarked
package dev.coppice.server.query.unused;

import org.jspecify.annotations.NullMarked;

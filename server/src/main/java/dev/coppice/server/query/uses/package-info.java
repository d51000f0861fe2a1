/** All ways in which one file may use another, beyond the edges. */
@NullMarked
package dev.coppice.server.query.uses;

import org.jspecify.annotations.NullMarked;

/** The edits that keep imports right when files move. */
@NullMarked
package dev.coppice.server.query.move;

import org.jspecify.annotations.NullMarked;

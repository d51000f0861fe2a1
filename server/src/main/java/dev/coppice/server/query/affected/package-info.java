/** What a change may affect, and what has changed since a Git revision. */
@NullMarked
package dev.coppice.server.query.affected;

import org.jspecify.annotations.NullMarked;

/** Help while reading and typing: hover, completion, signatures, folding and selection. */
@NullMarked
package dev.coppice.server.query.assist;

import org.jspecify.annotations.NullMarked;

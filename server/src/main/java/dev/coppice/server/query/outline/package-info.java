/** A file's declarations as a tree. */
@NullMarked
package dev.coppice.server.query.outline;

import org.jspecify.annotations.NullMarked;

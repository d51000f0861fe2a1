/** The only writer of the index, and the facade that every front end calls. */
@NullMarked
package dev.coppice.server.engine;

import org.jspecify.annotations.NullMarked;

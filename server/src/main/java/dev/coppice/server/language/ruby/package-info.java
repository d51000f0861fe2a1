/** Ruby. */
@NullMarked
package dev.coppice.server.language.ruby;

import org.jspecify.annotations.NullMarked;

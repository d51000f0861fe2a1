/** Python. */
@NullMarked
package dev.coppice.server.language.python;

import org.jspecify.annotations.NullMarked;

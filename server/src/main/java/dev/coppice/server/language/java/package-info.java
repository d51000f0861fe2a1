/** Java: types by their declared package. */
@NullMarked
package dev.coppice.server.language.java;

import org.jspecify.annotations.NullMarked;
